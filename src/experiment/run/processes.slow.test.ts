import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { build } from 'vite';
import { beforeAll, expect, it, vi } from 'vitest';
import { runCli } from '../../../test/cli.js';
import { IS_SWEEP, createScratchDirectory } from '../../../test/testbeds.js';
import { generateTestbed } from '../../index.js';
import { readResults, getUngradedDir } from '../results/store.js';

// Inside node_modules, so that the bundle finds its dependencies.
const outDir = resolve('node_modules/.cache', `child-${process.pid}`);
const child = join(outDir, 'child.mjs');

const listProcesses = async () => (await execa('ps', ['-eww', '-o', 'args'])).stdout;

beforeAll(async () => {
  const rolldownOptions = {
    output: { entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' },
  };
  const options = { ssr: 'test/run/child.ts', target: 'node26', outDir, rolldownOptions };
  await build({ configFile: false, logLevel: 'error', build: options });
  return () => rmSync(outDir, { recursive: true });
});

const TRIAL_COUNT = IS_SWEEP ? 42 : 12;

it('stores each trial once, and leaves nothing behind, however often it is killed', async () => {
  const [dir, temporary] = [createScratchDirectory(), createScratchDirectory()];
  const variants = ['a', 'b'].map((name) => join(dir, `${name}.md`));
  for (const file of variants) writeFileSync(file, `# ${file}\n`);
  const mark = randomUUID();
  const agent = {
    command: ['sh', '-c', `sh -c 'sleep 600; : ${mark}' >/dev/null 2>&1 & sleep 0.2`],
  };
  const options = JSON.stringify({
    agent,
    variants,
    repetitions: TRIAL_COUNT / 2,
    concurrency: 2,
    loadCheck: false,
  });
  const start = () => execa('node', [child, 'run', dir, options], { env: { TMPDIR: temporary } });
  const startTimes = async () => {
    const records = [...(await readResults(getUngradedDir(dir))), ...(await readResults(dir))];
    return new Map(records.map(({ id, startedAt }) => [id, startedAt]));
  };

  const kept = new Map<string, string>();
  for (const pause of await fc.sample(fc.integer({ min: 0, max: 1500 }), { seed: 5, numRuns: 5 })) {
    const running = start();
    const ended = running.catch((error) => error);
    // Each life gets somewhere first, so that the kills fall all through the run.
    const hasAdvanced = async () => expect((await startTimes()).size).toBeGreaterThan(kept.size);
    await vi.waitFor(hasAdvanced, { timeout: 240_000, interval: 100 });
    await setTimeout(pause);
    running.kill('SIGKILL');
    expect(await ended).toMatchObject({ signal: 'SIGKILL' });
    for (const [id, time] of await startTimes()) if (!kept.has(id)) kept.set(id, time);
    if (kept.size > TRIAL_COUNT - 8) break;
  }
  await start();

  const records = await readResults(dir);
  expect(new Set(records.map(({ variant, repetition }) => variant + repetition)).size).toBe(
    TRIAL_COUNT,
  );
  expect(records.map(({ grade }) => grade?.solved)).toEqual(Array(TRIAL_COUNT).fill(false));
  expect(Object.fromEntries(await startTimes())).toMatchObject(Object.fromEntries(kept));
  expect(readdirSync(join(dir, 'results')).sort()).toEqual(records.map(({ id }) => id).sort());
  expect(readdirSync(temporary)).toEqual([]);
  expect(await listProcesses()).not.toContain(mark);
});

it('on Ctrl-C ends its agents, stores no half-run trial, and leaves no directory or lock', async () => {
  const [dir, temporary, mark] = [createScratchDirectory(), createScratchDirectory(), randomUUID()];
  await generateTestbed({ traps: ['S6'], outDir: dir });
  const agent = `sh -c 'sleep 600; :' ${mark}`;
  const words = ['run', dir, '--agent', agent, '--no-load-check', '--concurrency', '2'];
  const running = runCli(words, { env: { TMPDIR: temporary }, detached: true });
  const agents = async () =>
    (await listProcesses()).split('\n').filter((line) => line.includes(mark));
  const isAgentRunning = async () => (await agents()).some((line) => /^\S*\bsh -c/.test(line));
  await vi.waitUntil(isAgentRunning, { timeout: 240_000, interval: 100 });
  // A terminal signals the whole group.
  process.kill(-running.pid!, 'SIGINT');

  expect(await running).toMatchObject({
    exitCode: 130,
    stderr: expect.stringContaining('Interrupted'),
  });
  expect(await agents()).toEqual([]);
  expect(readdirSync(temporary)).toEqual([]);
  expect(readdirSync(dir).sort()).toEqual(['experiment', 'testbed']);
});

const jsonl = (...events: object[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

it.each([
  [2_000, 100_000],
  [100_000, 1_800],
])('reads a 200 MB log of %i calls in under 300 MB', async (calls, length) => {
  const file = join(createScratchDirectory(), 'agent.jsonl');
  const batch = 100;
  for (let first = 0; first < calls; first += batch) {
    const lines = Array.from({ length: batch }, (_, offset) => {
      const id = `call-${first + offset}`;
      const use = { type: 'tool_use', id, name: 'Bash', input: { command: `cat ${id}` } };
      const result = {
        type: 'tool_result',
        tool_use_id: id,
        content: `→${id}`.padEnd(length, ' and so on'),
      };
      const messages = { assistant: use, user: result };
      return jsonl(
        ...Object.entries(messages).map(([type, block]) => ({
          type,
          message: { content: [block] },
        })),
      );
    });
    appendFileSync(file, lines.join(''));
  }
  expect(statSync(file).size).toBeGreaterThan(200e6);
  const { tool_calls, megabytes } = JSON.parse((await execa('node', [child, 'read', file])).stdout);
  expect(tool_calls).toBe(calls);
  expect(megabytes).toBeLessThan(300);
});
