import { generateTestbed } from '../dist/index.js';
import { runCli, createTempPath, createSeed, runNode, measureAll, measureSize } from './measure.js';
import { generatePeerTree, collectTexts } from './peer.js';
import * as table from './table.js';

const createRateRow = (label, ours, peer, checkTarget = table.formatRatio) => [
  label,
  table.formatFileRate(ours),
  table.formatFileRate(peer),
  ...checkTarget(table.getFileRate(ours) / table.getFileRate(peer)),
];
const checkDouble = (ratio) => table.checkMin(2, ratio);

export async function benchStartup() {
  const { bare, ...ours } = await measureAll(
    {
      bare: () => runNode('-e', '0'),
      '`trapbed --help`': () => runCli('--help'),
      '`trapbed list`': () => runCli('list'),
      "`import 'trapbed'`": () => runNode('--input-type=module', '-e', "import 'trapbed'"),
    },
    { rounds: 11 },
  );
  const rows = Object.entries(ours).map(([label, { ms }]) =>
    table.createTimeRow(label, ms, bare.ms, 2.5),
  );
  return { about: 'Time, against `node -e 0`.', rows };
}

export async function benchInMemory() {
  const createCandidate = (scale, withKit) => async () => {
    const testbed = await generateTestbed({ scale, seed: createSeed() });
    if (withKit && testbed.kit.size === 0) throw new Error('The kit is empty.');
    return measureSize([...testbed.files.values()]);
  };
  const { peer, large, small, withKit } = await measureAll(
    {
      peer: async () =>
        measureSize(collectTexts((await generatePeerTree(`app-${createSeed()}`)).root)),
      large: createCandidate('large'),
      small: createCandidate('small'),
      withKit: createCandidate('large', true),
    },
    { rounds: 21, warmUps: 20 },
  );
  const bytes = table.getByteRate(large) / table.getByteRate(peer);
  return {
    about: 'Speed, against the peer: warm, with all traps and the key, and a new seed each time.',
    rows: [
      createRateRow('Large, files a second', large, peer, checkDouble),
      [
        'Large, bytes a second',
        table.formatByteRate(large),
        table.formatByteRate(peer),
        ...checkDouble(bytes),
      ],
      createRateRow('Large, with its solutions and variants too', withKit, peer),
      createRateRow('Small', small, peer),
    ],
  };
}

export async function benchProcess() {
  const parseFileCount = ({ stdout }) => ({ files: JSON.parse(stdout).fileCount });
  const runGenerate = (...flags) =>
    runCli('generate', '--json', '--seed', createSeed(), '--out', createTempPath(), ...flags);
  const createCandidate =
    (scale, { git }) =>
    () =>
      runGenerate('--scale', scale, ...(git ? [] : ['--no-git'])).then(parseFileCount);
  const { peer, large, withHistory, small } = await measureAll(
    {
      peer: () => runNode('bench/peer.js', createTempPath()).then(parseFileCount),
      large: createCandidate('large', { git: false }),
      withHistory: createCandidate('large', { git: true }),
      small: createCandidate('small', { git: true }),
    },
    { rounds: 5 },
  );
  return {
    about:
      'Files a second, against the peer: a new process that writes to disk. ' +
      "Only the repository's files are counted, though the key, solutions and variants are written too.",
    rows: [
      createRateRow('Large, `--no-git`', large, peer, checkDouble),
      createRateRow('Large, with history', withHistory, peer),
      createRateRow('Small, with history', small, peer),
    ],
  };
}
