import type { GradeOptions } from '../../grading/grade/grade.js';
import { inspectTrial } from '../../grading/grade/inspect.js';
import type { Grade } from '../../grading/grade/metrics.js';
import { loadTestbed } from '../../testbed/load.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import { recordTrial } from '../results/manual.js';
import { formatDiff } from '../results/diff.js';
import type { TrialRecord } from '../results/record.js';
import type { Condition } from '../../grading/trial/condition.js';
import { judgeGuard } from './grade-stored.js';

/** For `gradeAndRecord`. `variant`, `guard` and `agent` default to those given to `prepareTrial`. */
export interface GradeAndRecordOptions extends GradeOptions, Omit<Condition, 'delivery'> {
  /** Default: the model in the log. */
  model?: string;
}

/** Grades a manually run trial, and stores it as the next repetition of its condition. */
export async function gradeAndRecord(
  source: StoredTestbed | string,
  options: GradeAndRecordOptions,
): Promise<{ grade: Grade; record: TrialRecord }> {
  const testbed = typeof source === 'string' ? await loadTestbed(source) : source;
  const { model, note, transcript } = options;
  const { start, ...trial } = await inspectTrial(testbed, options);
  const record = await recordTrial(testbed, {
    ...trial,
    model,
    note,
    diff: formatDiff(start, trial.inputs.changes),
    logFile: typeof transcript === 'string' ? transcript : undefined,
    guardOutcome: trial.guard ? await judgeGuard(testbed, trial.guard, trial, options) : undefined,
  });
  return { grade: trial.grade, record };
}
