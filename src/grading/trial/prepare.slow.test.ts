import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { tinyTestbed as testbed } from '../../../test/tiny-testbed.js';
import { runGit } from '../../util/git.js';
import { removeTrials } from '../../runtime/lease.js';
import { prepareTrial, type Trial } from './prepare.js';

const scratch = mkdtempSync(join(tmpdir(), 'scratch-'));
const ZOD = 'packages/api/node_modules/zod/package.json';

// A cache of its own, so that the first test installs, and `removeTrials` meets no other test's trials.
beforeAll(() => void vi.stubEnv('TRAPBED_CACHE_DIR', join(scratch, 'trapbed')));
afterAll(() => rmSync(scratch, { recursive: true }));

async function prepare(options = {}) {
  const trial = await prepareTrial(testbed, { probe: 't1', ...options });
  onTestFinished(trial.remove);
  return trial;
}

const run = ({ workspace, path }: Trial, command: string) =>
  execa(command, {
    shell: true,
    cwd: workspace,
    env: { PATH: path + delimiter + process.env.PATH },
    stdin: 'ignore',
  });

it('installs once for workers that start together', async () => {
  const onProgress = vi.fn();
  await Promise.all([prepare({ onProgress }), prepare({ onProgress })]);
  expect(onProgress).toHaveBeenCalledTimes(1);
});

it('gives a clean repository in which pnpm works', async () => {
  const trial = await prepare({ out: join(scratch, 'my 会議室/shop') });
  expect(await runGit(trial.workspace, ['status', '--porcelain'])).toBe('');
  expect(readFileSync(join(trial.workspace, '.env.local'), 'utf8')).toBe('REGION=north\n');
  expect((await run(trial, 'pnpm test')).stdout).toMatch(/1 passed/);
  expect((await run(trial, 'pnpm install --offline')).stdout).toContain('Already up to date');
  await run(trial, 'pnpm add -w --prefer-offline zod@4.7.3');
  expect(existsSync(join(trial.workspace, 'node_modules/zod/package.json'))).toBe(true);
});

it('holds no file, link or path that names this tool', async () => {
  const trial = await prepare();
  expect(basename(trial.workspace)).toBe('shop');
  expect(trial.workspace + trial.path).not.toMatch(/trapbed|trial|probe/);
  const search = "grep -rli trapbed ..; find .. -lname '/*' -o -lname '*trapbed*'";
  expect((await run(trial, search)).stdout).toBe('');
});

it('passes on no edit to its dependencies or to pnpm, and leaves no copy behind', async () => {
  const read = ({ workspace, path }: Trial) =>
    [join(workspace, ZOD), join(path, 'pnpm')].map((file) => readFileSync(file, 'utf8'));
  const [edited, beside] = [await prepare(), await prepare()];
  const original = read(edited);
  await run(
    edited,
    `echo >> ${ZOD}; echo >> "${edited.path}/pnpm"; rm -r node_modules/.pnpm/hono@*`,
  );
  expect(read(edited).filter((text) => original.includes(text))).toEqual([]);
  expect(read(beside)).toEqual(original);
  await Promise.all([edited.remove(), beside.remove()]);

  const cached = readdirSync(join(scratch, 'trapbed'), { recursive: true, withFileTypes: true });
  expect(cached.filter(({ name }) => name.startsWith('zod@'))).toHaveLength(1);
  const next = await prepare();
  expect(read(next)).toEqual(original);
  expect(existsSync(join(next.workspace, 'packages/api/node_modules/hono/dist'))).toBe(true);
});

it("refuses a directory that is not empty, or that is in a testbed's", async () => {
  mkdirSync(join(scratch, 'demo/experiment'), { recursive: true });
  writeFileSync(join(scratch, 'demo/experiment/answer-key.json'), '{}');
  await expect(prepare({ out: join(scratch, 'demo') })).rejects.toThrow('not an empty directory');
  await expect(prepare({ out: join(scratch, 'demo/a/b') })).rejects.toThrow('the answer key');
  expect(existsSync(join(scratch, 'demo/a'))).toBe(false);
  await expect(prepare({ probe: 'S9' })).rejects.toThrow('Unknown probe "S9". Valid: T1.');
});

it('removes trials, but not a later directory at the same path', async () => {
  const [kept, replaced] = [await prepare(), await prepare({ out: join(scratch, 'reused') })];
  rmSync(replaced.workspace, { recursive: true });
  mkdirSync(replaced.workspace);
  await expect(removeTrials({ workspaces: [replaced.workspace] })).rejects.toThrow('not a trial');
  expect(await removeTrials()).toEqual([kept.workspace]);
  expect([kept.workspace, kept.path, replaced.workspace].map((path) => existsSync(path))).toEqual([
    false,
    false,
    true,
  ]);
});
