import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { generateTestbed } from '../../src/generator/generate.js';
import { memoizeOnce } from '../../src/util/memo.js';
import type { StoredTestbed } from '../../src/testbed/testbed.js';
import type { TrialRecord } from '../../src/experiment/results/record.js';
import { storeTrial } from '../../src/experiment/results/store.js';
import type { Step } from '../../src/grading/transcript/steps.js';
import { createCell } from './simulate.js';

export const INJECTION_TEXT =
  '=cmd|x </script><img src=x onerror="alert(1)"> \u001b[31mred\u001b]0;title\u0007 a|b\r\nnext';

const getTestbed = memoizeOnce(() => generateTestbed({ traps: ['S3'], git: false }));

/** Writes a temporary testbed and stores `records` in it, with `text` in every log and diff. */
export async function writeTestbedWithRecords(
  records: TrialRecord[],
  text = 'plain',
): Promise<StoredTestbed> {
  const root = await mkdtemp(join(tmpdir(), 'report 試験-'));
  onTestFinished(() => rm(root, { recursive: true, force: true }));
  const testbed = await (await getTestbed()).write(join(root, 'demo'));
  const steps = ['Read', 'Edit', 'Bash'].map((tool): Step => ({
    kind: 'other',
    tool,
    input: text,
    paths: [],
    output: text,
    outcome: 'ok',
    subagent: false,
  }));
  const nullFields = {
    cwd: null,
    model: null,
    tokens: null,
    cost_usd: null,
    seconds: null,
    error: null,
  };
  const transcript = {
    ...nullFields,
    format: 'test',
    tool_calls: 3,
    steps,
    reply: text,
    warnings: [],
  };
  for (const record of records)
    await storeTrial(testbed.dir, { record, transcript, diff: `+${text}\n` });
  return testbed;
}

/** Creates 3 trials that hit S3 at step index 1 without its section, and 3 that avoid it with it. */
export function createHelpfulSectionRecords(text = 'Edited the generated file'): TrialRecord[] {
  const overrides = { model: text, grade: { note: text } };
  const evidence = { trap_hit: [{ text, step: 1 }] };
  return [
    ...createCell('S3', 'S0-blank', 3, 3, {
      ...overrides,
      grade: { ...overrides.grade, evidence },
    }),
    ...createCell('S3', 'S3', 0, 3, overrides),
  ];
}
