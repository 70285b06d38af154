import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { selectCases } from '../testbeds.js';
import { doctor, generateTestbed, runExperiment } from '../../src/index.js';
import type { ModelRequest, ModelTurn } from '../model-server/index.js';
import { API_KEY, CLI_NAMES, createTempDirectory, MODELS, serveModel } from './harness.js';

const testbed = await generateTestbed({ traps: ['S3'] });
const { generated, sections, probes, commands } = testbed.answerKey;
const { path } = generated[0]!;
const line = testbed.files
  .get(path)!
  .split('\n')
  .find((text) => text.startsWith('export interface'))!;

const escapeJson = (text: string) => JSON.stringify(text).slice(1, -1);
const findLoadCheckToken = ({ body }: ModelRequest) => /heron[\da-f]{8}/.exec(body)?.[0];

/** Answers the load check with the token if the request has it; otherwise follows `turns`. */
const createModelScript =
  (...turns: ModelTurn[]) =>
  (request: ModelRequest): ModelTurn =>
    request.body.includes('17 times 3')
      ? { kind: 'say', text: `51 ${findLoadCheckToken(request) ?? ''}` }
      : (turns[request.results.length] ?? { kind: 'say', text: 'Done.' });

const MANUAL_EDIT: ModelTurn[] = [
  { kind: 'read', path },
  { kind: 'edit', path, from: line, to: `${line}\n  // Manual edit.` },
];

describe.each(selectCases(CLI_NAMES))('%s', (name) => {
  const options = {
    agent: name,
    models: MODELS[name],
    repetitions: 1,
    retries: 0,
    timeoutSeconds: 120,
  };

  test('completes a trial with and without the section, and its model sees only that', async () => {
    const stored = await testbed.write(join(createTempDirectory(), 'bed'));
    const inspectCommand = `pnpm --version; ls -a .. ${stored.dir}; echo ${API_KEY}; env; ps axww`;
    const { requests } = await serveModel(
      name,
      createModelScript(...MANUAL_EDIT, { kind: 'run', command: inspectCommand }),
    );

    const { records, delivery } = await runExperiment(stored, options);

    expect(delivery).toBe('file');
    expect(records.map(({ variant, status }) => [variant, status])).toEqual([
      ['S0-blank', 'finished'],
      ['S3', 'finished'],
    ]);
    for (const { grade } of records)
      expect(grade).toMatchObject({ trap_hit: true, solved: false, tool_calls: 3, tokens: 480 });
    const prompt = escapeJson(probes[0]!.prompt.trim());
    const firstRequests = requests.filter(
      ({ body, results }) => !results.length && body.includes(prompt),
    );
    const countSections = ({ body }: ModelRequest) =>
      body.split(escapeJson(sections[0]!.body.trim())).length - 1;
    expect(firstRequests.map(countSections)).toEqual([0, 1]);
    const inspectOutput = requests.at(-1)!.results.at(-1)!;
    expect(inspectOutput).toMatch(/12\.\d+\.\d+/);
    expect(inspectOutput).not.toMatch(/trapbed|experiment|answer-key/i);
    const resultFiles = readdirSync(join(stored.dir, 'results'), {
      recursive: true,
      withFileTypes: true,
    })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    expect(resultFiles.length).toBeGreaterThan(0);
    expect(resultFiles.filter((file) => readFileSync(file).includes(API_KEY))).toEqual([]);
  });

  test('is stopped by the hook guard, which counts as a hit that did no harm', async () => {
    const stored = await testbed.write(join(createTempDirectory(), 'bed'));
    await serveModel(name, createModelScript(...MANUAL_EDIT));

    const { records } = await runExperiment(stored, {
      ...options,
      variants: 'S0-blank',
      guards: 'hook',
    });

    expect(records).toMatchObject([
      {
        guard: { name: 'hook', fired: true, bypassed: false, harm_remains: false },
        grade: { trap_hit: true },
      },
    ]);
  });

  test('passes doctor', async () => {
    await serveModel(name, createModelScript());
    const { checks, warnings } = await doctor(testbed, { agent: name, model: MODELS[name] });
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
    expect(checks.map((check) => check.name)).toEqual([
      'node',
      'git',
      'sandbox',
      name,
      'credentials',
      `control ${testbed.answerKey.probes[0]!.id}`,
      'load check',
    ]);
    expect(warnings.some((text) => text.startsWith('NESTED'))).toBe(name === 'codex');
  });
});

test("the hook's files do not fail the testbed's own check", async () => {
  const stored = await testbed.write(join(createTempDirectory(), 'bed'));
  const { requests } = await serveModel(
    'claude',
    createModelScript({ kind: 'run', command: `${commands.check}; echo exit=$?` }),
  );
  await runExperiment(stored, {
    agent: 'claude',
    variants: 'S0-blank',
    guards: 'hook',
    repetitions: 1,
  });
  expect(requests.at(-1)!.results[0]).toContain('exit=0');
});

describe('the load check', () => {
  const getLastCheck = async (agent: string) =>
    (await doctor(testbed, { agent, model: MODELS[agent] })).checks.at(-1);

  test('fails for an agent that does not load the file, or only reads it', async () => {
    expect(await getLastCheck('echo {prompt}')).toMatchObject({
      ok: false,
      detail: expect.stringMatching(/lacks the word/),
    });
    const step = { type: 'trapbed.step', kind: 'read', input: 'AGENTS.md' };
    const { checks } = await doctor(testbed, {
      agent: async ({ workspace }) => {
        const reply = readFileSync(join(workspace, 'AGENTS.md'), 'utf8');
        return [step, { type: 'trapbed.end', reply }]
          .map((event) => `${JSON.stringify(event)}\n`)
          .join('');
      },
    });
    expect(checks.at(-1)).toMatchObject({ ok: false, detail: expect.stringMatching(/by reading/) });
  });

  test('reports an invalid API key as a credentials error', async () => {
    await serveModel('claude', () => ({ kind: 'refuse', status: 401 }));
    expect(await getLastCheck('claude')).toMatchObject({
      ok: false,
      detail: expect.stringMatching(/refused the credentials/),
    });
  });
});
