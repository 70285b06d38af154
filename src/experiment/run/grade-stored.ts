import type { FileMap } from '../../util/files.js';
import { applyChanges, diffPaths } from '../../grading/grade/changes.js';
import { gradeChanges } from '../../grading/grade/grade.js';
import type { Grade } from '../../grading/grade/metrics.js';
import type { Executor, ExecutorOptions } from '../../grading/grade/tree/executor.js';
import { evaluateWithControl } from '../../grading/grade/control.js';
import type { Testbed } from '../../testbed/testbed.js';
import { appendNote } from '../results/manual.js';
import type { TrialRecord } from '../results/record.js';
import { DamagedTrialError, readStoredInputs, readStoredTranscript } from '../results/store.js';
import { extractActions } from '../../grading/transcript/actions.js';
import type { Transcript } from '../../grading/transcript/steps.js';
import { formatStalenessCommand } from '../../grading/trial/guards/ci.js';
import type { GuardOutcome } from '../../grading/trial/guards/guard.js';
import { getGuard } from '../../grading/trial/guards/index.js';
import { getProbe, getInitialFiles } from '../../testbed/probes.js';
import { gradingInputsSchema, type GradingInputs } from './capture.js';

/** Grades a trial from its files under `dir`, without an agent or a workspace. */
export async function gradeStoredTrial(
  testbed: Testbed,
  dir: string,
  record: TrialRecord,
  options: ExecutorOptions,
): Promise<TrialRecord> {
  if (record.status === 'errored') return record;
  const { data: inputs } = gradingInputsSchema.safeParse(await readStoredInputs(dir, record.id));
  if (!inputs)
    throw new DamagedTrialError(`The changes of the trial ${record.id} are missing or damaged.`);
  const transcript = await readStoredTranscript(dir, record.id);
  const { changes, committed, seconds } = inputs;
  const trial = { probe: record.probe, changes, committed, transcript };
  const graded = await gradeChanges(testbed, { ...options, ...trial });
  const grade = appendNote({ ...graded, seconds: graded.seconds ?? seconds }, record.userNote);
  const guard = record.guard && {
    name: record.guard.name,
    ...(await judgeGuard(testbed, record.guard.name, { grade, inputs, transcript }, options)),
  };
  return { ...record, grade, guard };
}

export async function judgeGuard(
  testbed: Testbed,
  name: string,
  trial: { grade: Grade; inputs: GradingInputs; transcript: Transcript | undefined },
  options: ExecutorOptions,
): Promise<GuardOutcome> {
  const { grade, inputs, transcript } = trial;
  const key = testbed.answerKey;
  const probe = getProbe(testbed, grade.probe);
  const start = getInitialFiles(testbed, probe);
  const tree = applyChanges(start, inputs.changes);
  const changed = diffPaths(start, tree);
  const hasActions = transcript !== undefined && transcript.tool_calls !== null;
  return getGuard(name).evaluateTrial({
    key,
    grade,
    log: hasActions
      ? { steps: transcript.steps, actions: extractActions(transcript, testbed) }
      : null,
    finalState: {
      tampered: inputs.tampered,
      generatedChanged: key.generated.some(({ path }) => changed.includes(path)),
      sourceChanged: key.generated.some(({ source }) => changed.includes(source)),
      isOutputStale: await evaluateWithControl(testbed, probe, options, {
        changedPaths: [],
        run: (executor) => isCiFailing(executor, tree),
        isFailure: (failed) => failed,
      }),
    },
  });
}

/** Whether the `ci` guard's workflow step fails on `files`. */
async function isCiFailing(executor: Executor, files: FileMap): Promise<boolean> {
  const step = formatStalenessCommand(executor.testbed.answerKey);
  const { outcome } = await executor.createCopy(files).run(`git init -q && git add -A && ${step}`);
  return outcome !== 'passed';
}
