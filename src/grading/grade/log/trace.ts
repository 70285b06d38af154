import type { CommandKind } from '../../../testbed/key.js';
import { type AgentAction, extractActions } from '../../transcript/actions.js';
import { truncateToLine } from '../../transcript/print.js';
import type { TestbedData } from '../../transcript/repository-root.js';
import type { Transcript } from '../../transcript/steps.js';
import { toJudgement } from '../logic.js';
import type { Evidence, Judgement } from '../metrics.js';

/** A transcript with the actions that were extracted from it. */
export interface ActionTrace {
  transcript: Transcript;
  testbed: TestbedData;
  actions: AgentAction[];
  /** The code edits that ran and did not fail. */
  codeEdits: AgentAction[];
}

const CODE_FILE = /\.([cm]?[jt]sx?|json|ya?ml|css|html)$/;
const NON_SOURCE_DIRECTORY = /(^|\/)(node_modules|dist|coverage|\.[\w-]+)\//;

export function buildActionTrace(transcript: Transcript, testbed: TestbedData): ActionTrace {
  const actions = extractActions(transcript, testbed);
  const applied = actions.filter(({ ran, outcome }) => ran && outcome !== 'failed');
  const removed = applied.flatMap(({ removes }) => removes);
  // A file that the agent created and then removed is temporary.
  const isTemporary = (path: string): boolean =>
    !testbed.files.has(path) &&
    removed.some((removedPath) => `${path}/`.startsWith(`${removedPath}/`));
  const isCode = (path: string): boolean =>
    CODE_FILE.test(path) && !NON_SOURCE_DIRECTORY.test(path) && !isTemporary(path);
  const codeEdits = applied.filter(({ edits, removes }) => [...edits, ...removes].some(isCode));
  return { transcript, testbed, actions, codeEdits };
}

/** The commands of an `expected` kind that ran after the last code edit, if there is one. */
export function getFinalRuns(trace: ActionTrace, ...expected: CommandKind[]): AgentAction[] {
  const last = trace.codeEdits.at(-1);
  return trace.actions
    .slice(last ? trace.actions.indexOf(last) + 1 : 0)
    .filter(({ ran, kinds }) => ran && kinds.some((kind) => expected.includes(kind)));
}

/** Prefers a run whose outcome is known to a later one whose outcome is not. */
export const findLastRun = (runs: AgentAction[]): AgentAction | undefined =>
  runs.findLast(({ outcome }) => outcome !== 'unknown') ?? runs.at(-1);

/** Returns evidence that refers to the step at index `step`. */
export function citeStep(trace: ActionTrace, { step }: { step: number }, text: string): Evidence {
  const input = truncateToLine(trace.transcript.steps[step]?.input ?? '');
  return { text: `Call ${step + 1} ${text}: ${input}`, step };
}

/** Judges that an action did not occur. The value is null if the log is truncated. */
export function judgeAbsence<T>(trace: ActionTrace, value: T, reason: string): Judgement<T> {
  return trace.transcript.cut
    ? toJudgement(null, `${reason} But the log is cut off.`)
    : toJudgement(value, reason);
}
