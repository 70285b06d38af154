import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { PRICE, createPriceSource, tinyTestbed } from '../../../test/tiny-testbed.js';
import type { AgentFunction } from '../agents/agent.js';
import { readResults, readTrialDetails, updateRecord } from '../results/store.js';
import { formatStepLogLine, type StepLogEvent } from '../../grading/transcript/step-log.js';
import { prepareTrial } from '../../grading/trial/prepare.js';
import { gradeAndRecord } from './manual.js';
import { runExperiment } from './experiment.js';
import { regradeResults } from './regrade.js';
import type { ExperimentOptions } from './settings.js';

type Ending = Omit<Extract<StepLogEvent, { type: 'trapbed.end' }>, 'type'>;

const formatEndEvent = (ending: Ending = {}) =>
  formatStepLogLine({ type: 'trapbed.end', reply: 'Done.', ...ending });
const formatErrorEvent = (kind: 'auth' | 'provider') =>
  formatEndEvent({ error: { kind, message: 'Refused.' } });

function setUp(act: AgentFunction, defaults: ExperimentOptions = {}) {
  const testbed = { ...tinyTestbed, dir: createScratchDirectory() };
  const variants = join(testbed.dir, 'ours.md');
  writeFileSync(variants, '# Ours\n\nMind the tenth item.\n');
  const starts: Parameters<AgentFunction>[0][] = [];
  const agent = ((start) => (starts.push(start), act(start))) as AgentFunction;
  const base = {
    agent,
    variants,
    repetitions: 1,
    retrySeconds: 0.01,
    loadCheck: false,
    ...defaults,
  };
  const run = (options: ExperimentOptions = {}) => runExperiment(testbed, { ...base, ...options });
  return { testbed, starts, run };
}

it('stores a trial with its log and changes, resumes, and grades it again without the agent', async () => {
  const { testbed, starts, run } = setUp(async ({ workspace }) => {
    writeFileSync(join(workspace, PRICE), createPriceSource('items >= 10'));
    writeFileSync(join(workspace, '.env.local'), 'REGION=south\n');
    return (
      formatStepLogLine({ type: 'trapbed.step', kind: 'edit', input: PRICE }) +
      formatEndEvent({ tokens: 7 })
    );
  });
  const [record] = (await run()).records;
  expect(record).toMatchObject({
    status: 'finished',
    variant: 'ours',
    delivery: 'file',
    scripted: false,
  });
  expect(record!.grade).toMatchObject({ solved: true, trap_hit: false, tool_calls: 1, tokens: 7 });
  const { steps, diff } = await readTrialDetails(testbed.dir, record!.id);
  expect(steps).toHaveLength(1);
  expect(diff.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/.env.local', `+++ b/${PRICE}`]);
  expect(existsSync(starts[0]!.workspace)).toBe(false);

  expect(await run()).toMatchObject({ ran: 0, records: [record] });
  await updateRecord(testbed.dir, { ...record!, grade: { ...record!.grade!, solved: false } });
  expect(await regradeResults(testbed)).toMatchObject({ changed: [record!.id], records: [record] });
  expect(starts).toHaveLength(1);
});

it("retries a provider's error in a fresh directory", async () => {
  const { starts, run } = setUp(async () =>
    starts.length < 3 ? formatErrorEvent('provider') : formatEndEvent(),
  );
  expect((await run()).records).toMatchObject([{ status: 'finished' }]);
  expect(new Set(starts.map(({ workspace }) => workspace)).size).toBe(3);
});

it('gives up after three errored trials, keeps them ungraded, and tries them again next time', async () => {
  let isDown = true;
  const { starts, run } = setUp(
    async () => (isDown ? formatErrorEvent('provider') : formatEndEvent()),
    { retries: 0 },
  );
  const { records, stopped } = await run({ repetitions: 9 });
  expect(records).toMatchObject(
    Array(3).fill({ status: 'errored', grade: null, error: 'Refused.' }),
  );
  expect([stopped, starts.length]).toEqual([expect.stringContaining('in a row'), 3]);
  isDown = false;
  expect((await run()).records).toMatchObject([{ status: 'finished' }]);
});

it('stores no credential, even one that the agent wrote into a file', async () => {
  const secret = 'made-up-key-0123456789';
  vi.stubEnv('MADE_UP_KEY', secret);
  const agent = { command: ['sh', '-c', 'env | tee notes.txt; exit 1'], env: ['MADE_UP_KEY'] };
  const { testbed, run } = setUp(async () => {}, { agent });
  const directory = join(testbed.dir, 'results', (await run()).records[0]!.id);
  const stored = (name: string) => readFileSync(join(directory, name), 'utf8');
  expect(stored('changes.diff')).toContain('+MADE_UP_KEY=[redacted]');
  expect(readdirSync(directory).filter((name) => stored(name).includes(secret))).toEqual([]);
});

it('stops at once on a bad key', async () => {
  const { testbed, starts, run } = setUp(async () => formatErrorEvent('auth'));
  await expect(run({ repetitions: 9 })).rejects.toThrow(/credentials were refused/);
  expect([starts.length, await readResults(testbed.dir)]).toEqual([1, []]);
});

it('keeps within the budget, counting what is stored', async () => {
  const { starts, run } = setUp(async () => formatEndEvent({ cost_usd: 0.4 }), {
    repetitions: 9,
    budget: 1,
  });
  expect(await run()).toMatchObject({
    ran: 2,
    cost_usd: 0.8,
    stopped: expect.stringContaining('$1.00'),
  });
  expect(await run()).toMatchObject({ ran: 0, cost_usd: 0.8 });
  expect(starts).toHaveLength(2);
});

it('does not go on under a budget that it cannot keep', async () => {
  const { run } = setUp(async () => formatEndEvent(), { repetitions: 9, budget: 1 });
  expect(await run()).toMatchObject({
    ran: 1,
    stopped: expect.stringContaining('reports no cost'),
  });
  expect(await run()).toMatchObject({
    ran: 0,
    stopped: expect.stringContaining('reports no cost'),
  });
});

it('grades a trial that runs out of time, and refuses a second run meanwhile', async () => {
  let second: Promise<unknown> | undefined;
  const { run } = setUp(({ workspace }) => {
    second ??= run().catch((error) => error);
    writeFileSync(join(workspace, PRICE), createPriceSource('items === 10'));
    return new Promise<void>(() => {});
  });
  const { records } = await run({ timeoutSeconds: 2 });
  expect(records).toMatchObject([
    { status: 'timed-out', grade: { trap_hit: true, tool_calls: null } },
  ]);
  expect(await second).toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/Another trapbed/),
  });
});

it.each([
  ['file', true],
  ['inject', false],
])('delivers by %s when the load check gives %s', async (delivery, loads) => {
  const given: [file: boolean, prompt: boolean][] = [];
  const { run } = setUp(async ({ workspace, prompt }) => {
    const file = join(workspace, 'AGENTS.md');
    given.push([existsSync(file), prompt.includes('Mind the tenth item.')]);
    return formatEndEvent({ reply: loads ? readFileSync(file, 'utf8') : '51' });
  });
  expect(await run({ loadCheck: true })).toMatchObject({ delivery, records: [{ delivery }] });
  expect(await run({ loadCheck: true })).toMatchObject({ delivery, ran: 0 });
  expect(given).toEqual([
    [true, false],
    [loads, !loads],
  ]);
});

it('stores trials that were run by hand under the condition they were prepared with', async () => {
  const { testbed } = setUp(async () => {});
  const variant = join(testbed.dir, 'ours.md');
  const trial = await prepareTrial(testbed, { probe: 'T1', variant, guard: 'pre-commit' });
  onTestFinished(() => trial.remove());
  const options = { probe: 'T1', workspace: trial.workspace };
  await gradeAndRecord(testbed, options);
  writeFileSync(join(trial.workspace, PRICE), createPriceSource('items >= 10'));
  const { record } = await gradeAndRecord(testbed, { ...options, model: 'mine', note: 'Slow.' });

  const condition = { variant: 'ours', guard: { name: 'pre-commit', harm_remains: false } };
  expect(await readResults(testbed.dir)).toMatchObject([
    { ...condition, model: null, grade: { solved: false } },
    { ...condition, model: 'mine', grade: { solved: true, note: 'Slow.' } },
  ]);
  expect((await readTrialDetails(testbed.dir, record.id)).diff).toContain('items >= 10');
});
