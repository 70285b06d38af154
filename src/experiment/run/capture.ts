import { mkdir } from 'node:fs/promises';
import { z } from 'zod';
import { changeSchema, type Change } from '../../grading/grade/changes.js';
import { readChanges } from '../../grading/grade/read-changes.js';
import { isTampered } from '../../grading/grade/workspace.js';
import { formatDiff } from '../results/diff.js';
import { createRecordBase } from '../results/identity.js';
import type { TrialRecord } from '../results/record.js';
import type { StoredTrial } from '../results/store.js';
import { UNKNOWN_GUARD_OUTCOME } from '../../grading/trial/guards/guard.js';
import { getGuard } from '../../grading/trial/guards/index.js';
import type { Trial } from '../../grading/trial/prepare.js';
import { getInitialFiles } from '../../testbed/probes.js';
import type { TrialJob } from './plan.js';
import type { AgentRunResult } from './run-agent.js';

/** The workspace state that grading needs, so that the workspace can be removed first. */
export const gradingInputsSchema = z.object({
  changes: z.array(changeSchema),
  committed: z.boolean().nullable(),
  /** The guard's own files were changed. */
  tampered: z.boolean().default(false),
  /** The duration that the runner measured. */
  seconds: z.number().nullable().default(null),
});

export type GradingInputs = z.infer<typeof gradingInputsSchema>;

/** Collects the data to store for a trial, before it is graded. */
export async function captureTrial(
  job: TrialJob,
  trial: Trial,
  run: AgentRunResult,
  scripted: boolean,
): Promise<StoredTrial> {
  const { testbed, probe, cell } = job;
  const { startedAt, seconds, transcript, logFile, error } = run;
  const { workspace, laid } = trial;
  await mkdir(workspace, { recursive: true }); // The agent may have deleted it.
  const state = await readChanges(testbed, probe.id, workspace);
  const changes = state.changes
    .filter(({ path }) => !Object.hasOwn(laid.files, path))
    .map((change) => (run.redact ? redactChange(change, run.redact) : change));
  const guardFiles = cell.guard
    ? getGuard(cell.guard).renderFiles(testbed.answerKey, cell.agent)
    : {};
  const tampered = isTampered(workspace, guardFiles);
  const record: TrialRecord = {
    ...createRecordBase(testbed.answerKey, cell),
    guard: cell.guard === null ? null : { name: cell.guard, ...UNKNOWN_GUARD_OUTCOME },
    scripted,
    startedAt,
    status: error ? 'errored' : run.timedOut ? 'timed-out' : 'finished',
    error: error?.message ?? null,
    grade: null,
  };
  const inputs: GradingInputs = { changes, committed: state.committed, tampered, seconds };
  const diff = formatDiff(getInitialFiles(testbed, probe), changes);
  return { record, transcript, logFile, diff, inputs };
}

/** Keeps credentials out of the results, for example after `env > notes.txt`. */
function redactChange(change: Change, redact: (text: string) => string): Change {
  const { content, encoding } = change;
  if (content === null) return change;
  if (!encoding) return { ...change, content: redact(content) };
  return { ...change, content: btoa(redact(atob(content))) };
}
