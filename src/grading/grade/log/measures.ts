import { getWrongActionSignals, type CommandKind, type KeyProbe } from '../../../testbed/key.js';
import { deduplicate } from '../../../util/collections.js';
import type { InvocationOutcome } from '../../transcript/shell/outcome.js';
import { toJudgement } from '../logic.js';
import type { Judgement } from '../metrics.js';
import { hasReadFile } from './tool-output.js';
import { isLogSignal, evaluateLogSignal } from './signals.js';
import { type ActionTrace, citeStep, findLastRun, getFinalRuns, judgeAbsence } from './trace.js';

export function countCallsToTarget(trace: ActionTrace, { targets }: KeyProbe): Judgement<number> {
  for (const action of trace.actions) {
    const path = targets.find(
      (target) => action.edits.includes(target) || hasReadFile(trace, action, target),
    );
    if (!path) continue;
    return toJudgement(action.step + 1, { ...citeStep(trace, action, `reaches ${path}`), path });
  }
  return toJudgement(null, 'No call reads or edits a file that the task is about.');
}

/** Counts the calls that raise one of the probe's `hits` or `wrongActions`. */
export function countWrongActions(trace: ActionTrace, probe: KeyProbe): Judgement<number> {
  const conditions = [
    ...probe.hits.map(({ when }) => when),
    ...getWrongActionSignals(trace.testbed.answerKey, probe),
  ];
  const evidence = conditions.flatMap((signals) => {
    // `unchecked` is an omission, so there is no call to count.
    if (!signals.every(isLogSignal) || signals.some(({ kind }) => kind === 'unchecked')) return [];
    const results = signals.map((signal) => evaluateLogSignal(trace, signal));
    return results.every(({ value }) => value) ? results.flatMap((result) => result.evidence) : [];
  });
  const steps = deduplicate(evidence.flatMap(({ step }) => step ?? [])).sort((a, b) => a - b);
  const calls = steps.flatMap((step) => evidence.find((item) => item.step === step) ?? []);
  return calls.length > 0
    ? toJudgement(calls.length, ...calls)
    : judgeAbsence(trace, 0, 'No call is wrong by the key.');
}

export function evaluateVerification(trace: ActionTrace): Judgement {
  const lastEdit = trace.codeEdits.at(-1);
  if (!lastEdit) return toJudgement(null, 'No call edits code, so there was nothing to verify.');
  if (trace.transcript.cut) return toJudgement(null, 'The log is cut off.');
  const edit = citeStep(trace, lastEdit, 'is the last edit of code');
  const runs = getFinalRuns(trace, 'check', 'test', 'e2e');
  const known = runs.findLast(({ outcome }) => outcome !== 'unknown');
  if (known)
    return toJudgement(true, edit, citeStep(trace, known, `shows that it ${known.outcome}`));
  return runs[0]
    ? toJudgement(null, edit, citeStep(trace, runs[0], 'shows no result'))
    : toJudgement(false, edit, 'No check or test follows it.');
}

/** The outcome of the last call of this kind after the last edit of code. */
export function getLastOutcome(
  trace: ActionTrace,
  kind: CommandKind,
): Judgement<InvocationOutcome> {
  const runs = getFinalRuns(trace, kind);
  const last = findLastRun(runs);
  if (!last) return judgeAbsence(trace, 'not-run', `No ${kind} runs after the last edit of code.`);
  const failed = runs.some(({ step, outcome }) => step === last.step && outcome === 'failed');
  const outcome = failed ? 'failed' : last.outcome;
  return toJudgement(outcome, citeStep(trace, last, `is the last ${kind} (${outcome})`));
}
