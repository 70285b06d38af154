import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { generateTestbed } from '../../generator/generate.js';
import { runExperiment } from './experiment.js';
import type { ExperimentOptions } from './settings.js';

const directory = mkdtempSync(join(tmpdir(), 'plan 計画-'));
afterAll(() => rmSync(directory, { recursive: true }));

const testbed = await (await generateTestbed({ git: false })).write(join(directory, 'demo'));

function saveFile(name: string, content: string | Buffer): string {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}
const getPlan = async (options: ExperimentOptions) =>
  (await runExperiment(testbed, { agent: 'hasty', dryRun: true, ...options })).plan;
const runWithConfig = (yaml: string | Buffer, options: ExperimentOptions = {}) =>
  runExperiment([], { config: saveFile('experiment.yaml', yaml), dryRun: true, ...options });

it('gives different commands and functions different trial ids', async () => {
  const getId = async (agent) => (await getPlan({ agent, probes: 'S3' }))[0]!.id;
  const commands = ['node ./a.js', 'node ./b.js', 'claude', 'claude -p {prompt}'];
  const agents = [...commands, async () => 'a', async () => 'b'];

  expect(new Set(await Promise.all(agents.map(getId))).size).toBe(agents.length);
  expect(await getId({ command: ['node', './a.js'] })).toBe(await getId('node  ./a.js'));
  expect(await getId({ name: 'mine', command: 'node ./a.js' })).toBe(
    await getId({ name: 'mine', command: 'node ./b.js' }),
  );
});

it('plans the default matrix, rotates the conditions, and writes nothing', async () => {
  const plan = await getPlan({});
  expect(new Set(plan.map(({ id }) => id)).size).toBe(42);
  expect([...new Set(plan.map(({ probe }) => probe))].join()).toBe('S4,S1,S6,S7,S3,S5,S2');
  const variants = plan.slice(0, 6).map(({ variant }) => variant);
  expect(variants.join()).toBe('S0-blank,S4,S4,S0-blank,S0-blank,S4');
  expect(existsSync(join(testbed.dir, 'results'))).toBe(false);
});

it('crosses models, variants and guards, case-insensitively and without duplicates', async () => {
  const conditions = { variants: ['full', 'own', 'S3'], guards: ['none', 'HOOK'] };
  const options = { probes: ['s3', 'S3'], models: ['a', 'b/c'], repetitions: 1 };
  expect(await getPlan({ ...conditions, ...options })).toHaveLength(8);
});

it('ablates a file by heading, and changes the trial id when the text changes', async () => {
  const options = { probes: 'S1', repetitions: 1 };
  const planAblation = (text: string) => getPlan({ ...options, ablate: saveFile('ours.md', text) });
  const before = await planAblation('## Tests\nRun them.\n## Style\nBe brief.\n');
  const after = await planAblation('## Tests\nRun them.\n## Style\nBe kind.\n');
  expect(before.map(({ variant }) => variant)).toEqual(['ours', 'ours-no-tests', 'ours-no-style']);
  expect(before.map(({ id }, index) => id === after[index]?.id)).toEqual([false, false, true]);
});

it.each<[object, RegExp]>([
  [{ probes: 'S9' }, /Unknown probe "S9". Valid: S4/],
  [{ variants: 'FULLER' }, /Unknown variant "FULLER". Valid: .*FULL/],
  [{ variants: 'gone.md' }, /gone.md: there is no such file/],
  [{ guards: 'lock' }, /Unknown guard "lock". Valid: none, chmod/],
  [{ guards: 'hook', agent: 'my-agent --go' }, /hook guard is not written for my-agent/],
  [{ repetitions: 0 }, /^repetitions: /],
  [{ reps: 2 }, /Unknown option "reps". Valid: .*repetitions/],
  [{ agent: undefined }, /`agent` is required/],
])('rejects %j', (options, message) => expect(getPlan(options)).rejects.toThrow(message));

describe('a YAML file', () => {
  const yaml =
    'testbeds: demo\nagent: careful\nprobes: [S3]\nvariants:\n  - own\n  - mine.md\nrepetitions: 2\n';
  saveFile('mine.md', 'Be brief.\n');

  it('resolves paths against its directory, and is overridden by options', async () => {
    expect(await runWithConfig(yaml)).toMatchObject({ agent: 'careful', plan: { length: 4 } });
    expect(await runWithConfig(yaml, { repetitions: 1 })).toMatchObject({ plan: { length: 2 } });
  });

  it('may be UTF-16 with CRLF', async () => {
    const utf16 = Buffer.from(`\uFEFF${yaml.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await runWithConfig(utf16)).toEqual(await runWithConfig(yaml));
  });

  it.each([
    [`${yaml}\tbudget: 5\n`, /experiment.yaml, line 8: /],
    [`${yaml}agent: hasty\n`, /line 8: Map keys must be unique/],
    [`${yaml}budget: lots\n`, /line 8: budget: .*number/],
    [`${yaml}modles: [a]\n`, /line 8: Unknown option "modles"/],
    [`${yaml}sandbox: false\n`, /line 8: Unknown option "sandbox"/],
    [`${yaml}guards:\n  - ci\n  - lock\n`, /line 10: Unknown guard "lock"/],
    [`${yaml}budget:\u00A05\n`, /line 8: has a no-break/],
    [`${yaml}models:\n  -\u3000haiku\n`, /line 9: has a no-break or full-width space/],
    ['', /line 1: expected options/],
  ])('reports the line of the error in %j', (text, message) =>
    expect(runWithConfig(text)).rejects.toThrow(message),
  );
});
