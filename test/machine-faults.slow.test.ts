import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { toChanges } from '../src/grading/grade/changes.js';
import {
  doctor,
  generateTestbed,
  gradeChanges,
  openTrial,
  readResults,
  regradeResults,
  runExperiment,
  writeReport,
  type OpenTrial,
  type StoredTestbed,
} from '../src/index.js';
import { CLI, runCli } from './cli.js';
import { createScratchDirectory } from './testbeds.js';
import { PRICE, createPriceSource, tinyTestbed } from './tiny-testbed.js';

// A cache of its own, since these tests damage it.
const root = mkdtempSync(join(tmpdir(), 'faults-'));
const cache = join(root, 'cache');
const temporary = join(root, 'tmp');
const FIX = createPriceSource('items >= 10');
let testbed: StoredTestbed;
let solvedTrial: OpenTrial;

beforeAll(async () => {
  vi.stubEnv('TRAPBED_CACHE_DIR', cache);
  mkdirSync(temporary);
  testbed = await (await generateTestbed({ traps: ['S6'] })).write(join(root, 'bed'));
  solvedTrial = await openTrial(testbed, { probe: 'S6', out: join(root, 'trial') });
  solvedTrial.applySolution();
});

afterAll(async () => {
  await solvedTrial.remove();
  rmSync(root, { recursive: true });
});

const getGradeArguments = () => [
  'grade',
  testbed.dir,
  '--probe',
  'S6',
  '--workspace',
  solvedTrial.workspace,
  '--record',
];
const countLeases = () => readdirSync(join(cache, 'leases')).length;

/** Runs the CLI with extra mounts, since root ignores file modes and no test may fill a real disk. */
const runWithMounts = (mounts: string[], args: string[]) =>
  execa('bwrap', ['--dev-bind', '/', '/', ...mounts, process.execPath, CLI, ...args], {
    env: { TMPDIR: temporary },
    reject: false,
  });

async function expectCleanError(running, cause: RegExp) {
  const { exitCode, stderr } = await running;
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(exitCode).toBe(1);
  expect(existsSync(join(testbed.dir, 'results'))).toBe(false);
  expect(countLeases()).toBe(1);
}

const fixPrice = async ({ workspace }) => writeFileSync(join(workspace, PRICE), FIX);

function createExperiment(source = tinyTestbed) {
  const stored = { ...source, dir: createScratchDirectory() };
  const variants = join(stored.dir, 'ours.md');
  writeFileSync(variants, '# Ours\n');
  const run = (options) =>
    runExperiment(stored, { variants, repetitions: 1, loadCheck: false, ...options });
  return { stored, run };
}

describe('a fault of the machine is an error that names its cause, and stores no grade', () => {
  test.each([600_000, 300_000])('a temporary directory with %i bytes free', (size) =>
    expectCleanError(
      runWithMounts(['--size', String(size), '--tmpfs', temporary], getGradeArguments()),
      /The disk is full: .* kB/,
    ),
  );

  test('a timeout that the reference cannot meet', () =>
    expectCleanError(
      runCli([...getGradeArguments(), '--timeout', '0.2']),
      /reference solution of S6[^]*timeout of 0.2 s is too short/,
    ));

  test('a read-only testbed', () =>
    expectCleanError(
      runWithMounts(
        ['--ro-bind', testbed.dir, testbed.dir],
        ['run', testbed.dir, '--agent', 'hasty'],
      ),
      /Cannot store results.*read-only/,
    ));

  test('a read-only temporary directory', () =>
    expectCleanError(
      runWithMounts(['--ro-bind', temporary, temporary], ['prepare', testbed.dir, '--probe', 'S6']),
      /read-only.*Set TMPDIR/,
    ));

  test('a disk that fills up while a trial is prepared', () =>
    expectCleanError(
      runWithMounts(
        ['--size', '30000000', '--tmpfs', temporary],
        ['prepare', testbed.dir, '--probe', 'S6'],
      ),
      /no space left/i,
    ));
});

test('a cached install that lost a package is rebuilt', async () => {
  const [hono] = globSync(join(cache, 'installs/*/store/hono@*'));
  rmSync(hono!, { recursive: true });
  const onProgress = vi.fn();

  const { checks } = await doctor(testbed, { onProgress });

  expect(onProgress).toHaveBeenCalledWith({
    message: expect.stringContaining('Rebuilding the damaged install'),
  });
  expect(checks.at(-1)).toMatchObject({ name: 'control S6', ok: true });
  expect(existsSync(hono!)).toBe(true);
});

describe('when the reference fails in this environment', () => {
  const [hiddenPath, hiddenTest] = [...tinyTestbed.kit].find(([path]) =>
    path.startsWith('hidden/'),
  )!;
  const broken = {
    ...tinyTestbed,
    kit: new Map([...tinyTestbed.kit, [hiddenPath, `${hiddenTest}missingGlobal();\n`]]),
  };
  const cause = /reference solution of T1 fails in this environment[^]*missingGlobal/;

  test('run stops before an agent starts, and doctor fails', async () => {
    const agent = vi.fn(fixPrice);
    await expect(createExperiment(broken).run({ agent })).rejects.toThrow(cause);
    expect(agent).not.toHaveBeenCalled();
    expect((await doctor(broken)).checks.at(-1)).toMatchObject({
      ok: false,
      detail: expect.stringMatching(cause),
    });
  });

  test('grade gives no verdict', () =>
    expect(
      gradeChanges(broken, { probe: 'T1', changes: toChanges([[PRICE, FIX]]) }),
    ).rejects.toThrow(cause));
});

test('a solution whose first evaluation is interrupted by the machine is evaluated again', async () => {
  // With no sandbox, the marker outlives the first evaluation.
  const marker = JSON.stringify(join(createScratchDirectory(), 'interrupted'));
  const source = `import { existsSync, writeFileSync } from 'node:fs';
if (!existsSync(${marker})) {
  writeFileSync(${marker}, '');
  throw new Error('ENOMEM: not enough memory');
}
${FIX}`;
  expect(
    await gradeChanges(tinyTestbed, {
      probe: 'T1',
      changes: toChanges([[PRICE, source]]),
      sandbox: false,
    }),
  ).toMatchObject({ solved: true });
});

test('a trial that could not be graded stays out of the results until regrade grades it', async () => {
  const { stored, run } = createExperiment();
  const original = tmpdir();
  onTestFinished(() => void vi.stubEnv('TMPDIR', original));
  const agent = (start) => (vi.stubEnv('TMPDIR', join(CLI, 'not-a-directory')), fixPrice(start));

  await expect(run({ agent })).rejects.toThrow(/could not be graded[^]*Set TMPDIR/);
  vi.stubEnv('TMPDIR', original);
  expect(await readResults(stored.dir)).toEqual([]);
  expect((await writeReport(stored)).notices.join()).toContain('1 trial could not be graded');

  await regradeResults(stored);
  expect(await readResults(stored.dir)).toMatchObject([{ grade: { solved: true } }]);
});

test('a damaged record is named and set aside, and the rest stay usable', async () => {
  const { stored, run } = createExperiment();
  const options = { agent: fixPrice, repetitions: 2 };
  const [first, second] = (await run(options)).records.map(({ id }) =>
    join(stored.dir, 'results', id),
  );
  truncateSync(join(first!, 'record.json'), 100);
  truncateSync(join(second!, 'changes.json'), 10);

  const report = await writeReport(stored);
  expect(report.trials).toHaveLength(1);
  expect(report.notices.join()).toContain(join(first!, 'record.json'));

  const onProgress = vi.fn();
  expect(await run({ ...options, onProgress })).toMatchObject({ ran: 1, records: { length: 2 } });
  expect(onProgress).toHaveBeenCalledWith({
    ok: false,
    message: expect.stringMatching(/record.json is damaged[^]*\.damaged/),
  });
  expect(
    readFileSync(globSync(join(stored.dir, 'results/.damaged/*/record.json'))[0]!),
  ).toHaveLength(100);
  expect(await regradeResults(stored)).toMatchObject({ skipped: { length: 1 }, changed: [] });
});

describe('after kill -9', () => {
  async function killWhen(isReady: () => boolean, args: string[]) {
    const running = runCli(args, { env: { TMPDIR: temporary } });
    await vi.waitUntil(isReady, { timeout: 120_000, interval: 5 });
    running.kill('SIGKILL');
    expect(await running).toMatchObject({ signal: 'SIGKILL' });
  }

  test('the next generate removes the partial directory', async () => {
    const outDir = createScratchDirectory();
    await killWhen(
      () => readdirSync(outDir).length > 0,
      ['generate', '--scale', '1000', '--out', outDir],
    );
    expect(readdirSync(outDir)).toEqual([expect.stringContaining('partial')]);

    await generateTestbed({ outDir });

    expect(readdirSync(outDir)).toEqual(['experiment', 'testbed']);
  });

  test("the next command removes the grader's lease, and keeps a trial that the user prepared", async () => {
    const { workspace } = JSON.parse(
      (await runCli(['prepare', testbed.dir, '--probe', 'S6', '--json'])).stdout,
    );
    renameSync(workspace, `${workspace}-renamed`);
    await killWhen(() => readdirSync(temporary).length > 0, getGradeArguments());
    expect(countLeases()).toBe(3);

    await gradeChanges(tinyTestbed, { probe: 'T1', changes: toChanges([[PRICE, FIX]]) });

    expect(readdirSync(temporary)).toEqual([]);
    expect(countLeases()).toBe(2);
    renameSync(`${workspace}-renamed`, workspace);
    expect((await runCli(['clean', workspace])).stdout).toBe(`Removed ${workspace}`);
  });
});
