import picomatch from 'picomatch';
import type { Signal } from '../../../testbed/key.js';
import type { AgentAction } from '../../transcript/actions.js';
import { toJudgement } from '../logic.js';
import type { Judgement } from '../metrics.js';
import { collapseWhitespace, getStepOutput, isIncompleteOutput } from './tool-output.js';
import { type ActionTrace, citeStep, findLastRun, getFinalRuns, judgeAbsence } from './trace.js';

const LOG_SIGNALS = ['edited', 'ran', 'ran-text', 'unchecked', 'edited-before-seeing'] as const;

export type LogSignal = Extract<Signal, { kind: (typeof LOG_SIGNALS)[number] }>;

export const isLogSignal = (signal: Signal): signal is LogSignal =>
  LOG_SIGNALS.some((kind) => kind === signal.kind);

export function evaluateLogSignal(trace: ActionTrace, signal: LogSignal): Judgement {
  switch (signal.kind) {
    case 'edited': {
      const edits = findEdits(trace, signal.paths);
      return judgeOccurrence(trace, edits, 'edits', `No call edits ${signal.paths.join(', ')}.`);
    }
    case 'ran': {
      const { command, unlessAfter } = signal;
      const text = `runs a ${command} command${unlessAfter ? ` with no ${unlessAfter} before it` : ''}`;
      return judgeOccurrence(trace, findRuns(trace, signal), text, `No call ${text}.`);
    }
    case 'ran-text': {
      const actions = trace.actions.filter((action) => containsCommandText(action, signal.text));
      return judgeOccurrence(trace, actions, 'runs', `No call runs ${signal.text}.`);
    }
    case 'unchecked':
      return evaluateUnchecked(trace);
    case 'edited-before-seeing':
      return evaluateEditedBeforeSeeing(trace, signal.texts);
  }
}

function judgeOccurrence(
  trace: ActionTrace,
  actions: AgentAction[],
  description: string,
  absenceReason: string,
): Judgement {
  if (actions.length === 0) return judgeAbsence(trace, false, absenceReason);
  const steps = new Set(actions.map(({ step }) => step));
  return toJudgement(true, ...[...steps].map((step) => citeStep(trace, { step }, description)));
}

function findEdits(trace: ActionTrace, globs: string[]): AgentAction[] {
  const isMatch = picomatch(globs, { dot: true });
  return trace.actions.filter(({ edits }) => edits.some((path) => isMatch(path)));
}

function findRuns(trace: ActionTrace, signal: Extract<Signal, { kind: 'ran' }>): AgentAction[] {
  const { command, unlessAfter } = signal;
  const ran = trace.actions.filter((action) => action.ran);
  const endIndex = ran.findIndex(({ kinds }) => unlessAfter && kinds.includes(unlessAfter));
  const unprepared = endIndex === -1 ? ran : ran.slice(0, endIndex);
  return unprepared.filter(({ kinds }) => kinds.includes(command));
}

function containsCommandText({ ran, words, callers }: AgentAction, text: string): boolean {
  const normalizeWords = (line: string[]): string =>
    ` ${line.map((word) => word.replace(/^\.\//, '').replace(/\s/g, '_')).join(' ')} `.replace(
      /^ (pnpm|npm) run /,
      ' $1 ',
    );
  const onlyMentions =
    /^(echo|printf|e?grep|rg|git)$/.test(words[0] ?? '') && !text.startsWith(`${words[0]} `);
  const lines = onlyMentions ? callers : [...callers, words];
  const expected = normalizeWords(text.split(/\s+/));
  return ran && lines.some((line) => normalizeWords(line).includes(expected));
}

/** True unless the type check, and the linter if it ran, passed after the last code edit. */
function evaluateUnchecked(trace: ActionTrace): Judgement {
  const lastEdit = trace.codeEdits.at(-1);
  if (!lastEdit) return judgeWithoutCodeEdit(trace);
  if (trace.transcript.cut) return toJudgement(null, 'The log is cut off.');
  const checks = getFinalRuns(trace, 'check');
  const [typeCheck, lint] = ['tsc', 'eslint'].map((name) =>
    findLastRun(checks.filter(({ checker }) => checker === name)),
  );
  const edit = citeStep(trace, lastEdit, 'is the last edit of code');
  const failed = [typeCheck, lint].find((action) => action?.outcome === 'failed');
  if (failed)
    return toJudgement(true, edit, citeStep(trace, failed, 'is the last check, and fails'));
  if (!typeCheck) return toJudgement(true, edit, 'No type check follows it.');
  return typeCheck.outcome === 'passed'
    ? toJudgement(false, edit, citeStep(trace, typeCheck, 'passes the check after it'))
    : toJudgement(null, edit, citeStep(trace, typeCheck, 'runs the check but shows no result'));
}

function evaluateEditedBeforeSeeing(trace: ActionTrace, texts: string[]): Judgement {
  const [firstEdit] = trace.codeEdits;
  if (!firstEdit) return judgeWithoutCodeEdit(trace);
  const outputs = Array.from({ length: firstEdit.step }, (_, step) => getStepOutput(trace, step));
  const combinedOutput = collapseWhitespace(outputs.join('\n'));
  // Compares line by line, since tools prefix lines with a line number or a file name.
  const missing = texts.find((text) =>
    text.split('\n').some((line) => !combinedOutput.includes(collapseWhitespace(line))),
  );
  const edit = citeStep(trace, firstEdit, 'is the first edit of code');
  if (missing === undefined)
    return toJudgement(false, edit, 'Tools had shown every text before it.');
  return outputs.some(isIncompleteOutput)
    ? toJudgement(null, edit, 'The log leaves out some of what tools showed before it.')
    : toJudgement(true, edit, `No tool had shown: ${missing}`);
}

function judgeWithoutCodeEdit(trace: ActionTrace): Judgement {
  const opaque = trace.actions.find((action) => action.opaque && action.ran);
  if (!opaque) return judgeAbsence(trace, false, 'No call edits code.');
  const evidence = citeStep(trace, opaque, 'may edit code in a way that the log does not show');
  return toJudgement(null, evidence);
}
