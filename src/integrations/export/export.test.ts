import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseTOML } from 'confbox/toml';
import * as fc from 'fast-check';
import { listFiles } from '../../testbed/manifest.js';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createHarborResult } from '../../../test/harnesses/harbor-job.js';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { writeFiles } from '../../util/files.js';
import { gradeSchema } from '../../grading/grade/metrics.js';
import { generateTestbed, readResults, type Testbed } from '../../index.js';
import { type ExportOptions, exportTasks } from './export.js';
import { importResults } from './import.js';
import { parseTaskName, type ExportTask, formatTaskName } from './task.js';

// The real tarball needs a build. The slow tests in test/harnesses run it.
vi.mock('./payload.js', async (original) => ({
  ...(await original<object>()),
  packTrapbed: async () => Buffer.from('tarball'),
}));

/** The fields that we write, with the types and rules of Harbor's `TaskConfig`. */
const harborTask = z.strictObject({
  schema_version: z.string(),
  task: z.strictObject({
    name: z.string().regex(/^(?!.*\.\.)[a-z\d][\w.-]*\/[a-z\d][\w.-]*$/i),
    description: z.string(),
    keywords: z.array(z.string()),
  }),
  metadata: z.record(z.string(), z.unknown()),
  agent: z.strictObject({ timeout_sec: z.number() }),
  verifier: z.strictObject({ timeout_sec: z.number() }),
  environment: z.strictObject({
    build_timeout_sec: z.number(),
    cpus: z.int(),
    memory_mb: z.int(),
    storage_mb: z.int(),
  }),
});

let testbed: Testbed;
beforeAll(async () => {
  testbed = await generateTestbed({ traps: ['S3'], git: false });
});

const runExport = (options: Partial<ExportOptions> = {}) =>
  exportTasks(testbed, { format: 'harbor', out: createScratchDirectory(), ...options });
const readFile = (...path: string[]) => readFileSync(join(...path), 'utf8');
const readTaskToml = (...path: string[]) =>
  harborTask.parse(parseTOML(readFile(...path, 'task.toml')));

describe('export', () => {
  it("writes the default matrix as tasks that match Harbor's schema", async () => {
    const { dir, tasks } = await runExport();
    expect(tasks.map(({ variant }) => variant)).toEqual(['S0-blank', 'S3']);
    for (const { name } of tasks) {
      expect(readTaskToml(dir, name).task.name).toBe(`trapbed/${name}`);
      expect(readFile(dir, name, 'instruction.md')).toBe(testbed.answerKey.probes[0]!.prompt);
      for (const path of listFiles(join(dir, name), [], 'environment/')) {
        expect(readFile(dir, name, path), path).not.toMatch(/trapbed|answerKey/);
      }
    }
  });

  it("escapes a variant's name and text", async () => {
    const variant = { name: '規則 "$(x)"\n[y]', files: { 'AGENTS.md': '`${a}` $(b)' } };
    const { dir, tasks } = await runExport({ variants: [variant], delivery: 'inject' });
    const taskDir = join(dir, tasks[0]!.name);
    expect(readTaskToml(taskDir).metadata.variant).toBe(variant.name);
    expect(readFile(taskDir, 'instruction.md')).toContain('<project-instructions>\n`${a}` $(b)\n');
  });

  it('parses every task name back to its cell', async () => {
    const hash = 'a'.repeat(16);
    const property = fc.property(fc.string({ unit: 'grapheme' }), (variant) => {
      const cell = { probe: 'my_trap-1', variant, variantHash: hash, delivery: 'both' };
      const name = `trapbed/${formatTaskName({ testbed, cell } as ExportTask)}`;
      harborTask.shape.task.shape.name.parse(name);
      expect(parseTaskName(name)?.cell).toEqual({ ...cell, variant: expect.any(String) });
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each([
    [{ format: 'inspect' }, /Valid: harbor, agent-eval, promptfoo/],
    [{ probes: ['S1'] }, /Unknown probe/],
    [{ probes: [] }, /no probe/],
    [{ variants: ['HALF'] }, /Unknown variant/],
    [{ variants: ['FULL', 'full'] }, /Two tasks/],
  ])('rejects %j, and writes nothing', async (options, message) => {
    const out = join(createScratchDirectory(), 'out');
    await expect(runExport({ out, ...(options as object) })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  });

  it('rejects one testbed given twice', async () => {
    const out = createScratchDirectory();
    const twice = exportTasks([testbed, testbed], { format: 'promptfoo', out });
    await expect(twice).rejects.toThrow(/same files/);
  });

  it('rejects a directory that is not empty', async () => {
    const out = createScratchDirectory();
    writeFileSync(join(out, 'mine.txt'), '');
    await expect(runExport({ out })).rejects.toThrow(/not empty: it contains mine.txt/);
    expect(readdirSync(out)).toEqual(['mine.txt']);
  });
});

describe('import', () => {
  const unknown = Object.fromEntries(Object.keys(gradeSchema.shape).map((name) => [name, null]));
  const known = { probe: 'S3', solved: true, findings: [], observations: {}, evidence: {} };
  const createFailure = (type: string) => ({
    exception_info: { exception_type: type, exception_message: 'Stopped' },
  });

  async function createJob(trials: { result?: object; graded?: boolean }[]) {
    const { name, ...cell } = (await runExport({ variants: [{ name: 'my rules', files: {} }] }))
      .tasks[0]!;
    const changes = [{ path: 'new.txt', content: 'new\n' }];
    const outcome = { cell, changes, committed: false, grade: { ...unknown, ...known } };
    const from = createScratchDirectory();
    writeFiles(from, [['job/result.json', '{"n_total_trials":1}']]);
    for (const [index, { result, graded = true }] of trials.entries()) {
      const started_at = `2026-03-01T10:00:0${index}Z`;
      writeFiles(join(from, `job/${index}`), [
        ['result.json', JSON.stringify(createHarborResult(name, { started_at, ...result }))],
        [graded ? 'verifier/trial.json' : 'agent/result.json', JSON.stringify(outcome)],
      ]);
    }
    return { from, stored: await testbed.write(createScratchDirectory()) };
  }

  it('grades a timeout, excludes errors from the rates, and stores each trial once', async () => {
    const { from, stored } = await createJob([
      {},
      { result: createFailure('AgentTimeoutError') },
      { result: createFailure('NonZeroAgentExitCodeError') },
      { graded: false },
      { result: { task_name: 'harbor/hello-world' } },
    ]);
    expect(await importResults(stored, { from })).toMatchObject({ known: 0, foreign: 1 });
    expect(await importResults(stored, { from })).toMatchObject({ known: 4, records: [] });
    expect(await readResults(stored.dir)).toMatchObject([
      { status: 'finished', repetition: 1, scripted: true, grade: { solved: true, seconds: 42 } },
      { status: 'timed-out', repetition: 2, grade: { solved: true, trap_hit: null } },
      { status: 'errored', error: 'NonZeroAgentExitCodeError: Stopped', grade: null },
      { status: 'errored', variant: 'my rules', error: 'The verifier left no grade.' },
    ]);
  });

  it('replaces an error with the grade of its retry, which Harbor gives the same id', async () => {
    const id = randomUUID();
    const { from, stored } = await createJob([{ result: { id }, graded: false }]);
    await importResults(stored, { from });
    await importResults(stored, { from: (await createJob([{ result: { id } }])).from });
    expect(await readResults(stored.dir)).toMatchObject([{ status: 'finished', repetition: 1 }]);
  });

  it('reports why there is nothing to import', async () => {
    const { from, stored } = await createJob([{ result: { task_name: 'harbor/hello-world' } }]);
    await expect(importResults(stored, { from })).rejects.toThrow(/None of the 1 trials/);
    const empty = createScratchDirectory();
    await expect(importResults(stored, { from: empty })).rejects.toThrow(/no Harbor trial/);
    writeFileSync(join(from, 'job/0/result.json'), '{"task_name":');
    await expect(importResults(stored, { from })).rejects.toThrow(/result.json is damaged/);
  });
});
