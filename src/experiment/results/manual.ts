import type { Grade } from '../../grading/grade/metrics.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import { UNKNOWN_GUARD_OUTCOME, type GuardOutcome } from '../../grading/trial/guards/guard.js';
import { parseGuardName } from '../../grading/trial/guards/index.js';
import { BLANK_VARIANT, resolveVariant, hashVariant, type Variant } from '../../testbed/variant.js';
import { createRecordBase, getTrialId, type MatrixCell } from './identity.js';
import type { TrialRecord } from './record.js';
import { listNames, getResultsDir, storeTrial, type StoredTrial } from './store.js';

export interface ManualTrial extends Omit<StoredTrial, 'record'> {
  grade: Grade;
  /** Default: `S0-blank`. */
  variant?: string | Variant;
  guard?: string;
  /** Default: every field is null. */
  guardOutcome?: GuardOutcome;
  /** Default: `by-hand`. */
  agent?: string;
  /** Default: the model in the log. */
  model?: string;
  note?: string;
}

/** Stores a trial that was run outside trapbed, as the next repetition of its condition. */
export async function recordTrial(
  testbed: StoredTestbed,
  trial: ManualTrial,
): Promise<TrialRecord> {
  const { grade, transcript, agent = 'by-hand', note } = trial;
  const { guardOutcome = UNKNOWN_GUARD_OUTCOME } = trial;
  const variant = await resolveVariant(testbed, trial.variant ?? BLANK_VARIANT);
  const cell: MatrixCell = {
    probe: grade.probe,
    variant: variant.name,
    variantHash: hashVariant(variant),
    delivery: 'file',
    guard: trial.guard ? parseGuardName(trial.guard) : null,
    agent,
    model: trial.model ?? transcript?.model ?? null,
    repetition: 1,
  };
  const usedIds = new Set(await listNames(getResultsDir(testbed.dir)));
  while (usedIds.has(getTrialId(testbed.answerKey, cell))) cell.repetition++;
  const error = transcript?.error?.message ?? null;
  const record: TrialRecord = {
    ...createRecordBase(testbed.answerKey, cell),
    guard: cell.guard === null ? null : { name: cell.guard, ...guardOutcome },
    scripted: transcript?.scripted ?? false,
    startedAt: new Date().toISOString(),
    status: error === null ? 'finished' : 'errored',
    error,
    grade: error === null ? appendNote(grade, note) : null,
    ...(note && { userNote: note }),
  };
  await storeTrial(testbed.dir, { ...trial, record });
  return record;
}

export function appendNote(grade: Grade, note: string | undefined): Grade {
  if (!note || grade.note?.includes(note)) return grade;
  return { ...grade, note: [grade.note, note].filter(Boolean).join(' ') };
}
