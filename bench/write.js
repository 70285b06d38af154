import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import nodePlop from 'node-plop';
import { generateTestbed } from '../dist/index.js';
import {
  getMedian,
  createTempPath,
  createSeed,
  measureAll,
  measureTime,
  writeBaseline,
} from './measure.js';
import { createTimeRow } from './table.js';

/** Reads the files that `write` created in `dir`, as input for the baseline. */
function readContents(dir) {
  const manifest = 'experiment/manifest.json';
  const read = (path) => readFileSync(join(dir, path), 'utf8');
  return [manifest, ...Object.keys(JSON.parse(read(manifest)))].map((path) => [path, read(path)]);
}

/** The first write also renders the solutions and variants, which generation defers. */
async function measureWrites(scale) {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const testbed = await generateTestbed({ scale, seed: createSeed(), git: false });
    const first = await measureTime(() => testbed.write(createTempPath()));
    const contents = readContents(first.result.dir);
    const baseline = await measureTime(() => writeBaseline(createTempPath(), contents));
    const again = await measureTime(() => testbed.write(createTempPath()));
    rounds.push([first.ms, again.ms, baseline.ms]);
  }
  return [0, 1, 2].map((side) => getMedian(rounds.map((round) => round[side])));
}

/** node-plop only substitutes the product's name into templates derived from a generated testbed. */
async function createPlopRunner({ files, answerKey }) {
  const { slug } = answerKey.product;
  const templates = createTempPath();
  const toTemplate = (text) => text.replaceAll('{{', '\\{{').replaceAll(slug, '{{slug}}');
  const sources = Array.from(files, ([path, text]) => [path, toTemplate(text)]);
  writeBaseline(templates, sources);
  const plop = await nodePlop();
  const generator = plop.setGenerator('repository', {
    prompts: [],
    actions: ({ out }) =>
      Array.from(files.keys(), (path) => ({
        type: 'add',
        path: join(out, path),
        templateFile: join(templates, path),
      })),
  });
  return async () => {
    const { failures } = await generator.runActions({ slug, out: createTempPath() });
    if (failures.length > 0) throw new Error(`node-plop failed: ${failures[0].error}`);
  };
}

export async function benchWrite() {
  const options = { scale: 'large', seed: createSeed(), git: false };
  const { ours, plop } = await measureAll(
    {
      ours: () => generateTestbed({ ...options, outDir: createTempPath() }),
      plop: await createPlopRunner(await generateTestbed(options)),
    },
    { rounds: 7, warmUps: 3 },
  );
  const [large, , largeBaseline] = await measureWrites('large');
  const [first, again, baseline] = await measureWrites(5000);
  return {
    about:
      'Time with no history, against a plain write of the same bytes. ' +
      'The first `write` of a testbed also renders its solutions and variants.',
    rows: [
      createTimeRow('5,000 files, first write', first, baseline, 1.5),
      createTimeRow('5,000 files, written again', again, baseline),
      createTimeRow('Large, first write', large, largeBaseline),
      createTimeRow('Large, generated and written, against node-plop', ours.ms, plop.ms),
    ],
  };
}
