import type { Step } from '../steps.js';
import { type CheckerName, identifyChecker } from './command-kinds.js';
import type { Invocation } from './invocation.js';

export type InvocationOutcome = 'passed' | 'failed' | 'unknown' | 'not-run';

const FAILURE_OUTPUT: Record<CheckerName, RegExp> = {
  tsc: /\berror TS\d+/,
  eslint: /\d+ problems? \([1-9]\d* errors?|^\s*\d+:\d+\s+error\s|Oops! Something went wrong/m,
  vitest: /\b(Test Files|Tests)\s+\d+ failed|^\s*(\S+ test\S*: )?\s*FAIL\s|\bErrors\s+\d+ errors?/m,
};
const TESTS_PASSED = /\b(Test Files|Tests)\s+\d+ passed/;
const TESTS_STARTED = /\b(RUN|DEV)\s+v\d/;
const SCRIPT_FAILED = /ELIFECYCLE|ERR_PNPM|^npm (error|ERR!)/m;
const FAILED_TO_START = /not found|Missing script|Cannot find module|No test files found/;

/**
 * Infers the outcome of each invocation in `step`. The log has one exit code per command line,
 * which a pipe or `;` can mask, so the output takes precedence.
 */
export function inferOutcomes(
  invocations: Invocation[],
  step: Step,
): Map<Invocation, InvocationOutcome> {
  const outcomes = new Map<Invocation, InvocationOutcome>();
  const hasOutcome = (outcome: InvocationOutcome) => (other: Invocation) =>
    outcomes.get(other) === outcome;
  for (const invocation of invocations) {
    const { runsIfPassed, runsIfFailed } = invocation;
    const skipped =
      step.outcome === 'blocked' ||
      runsIfPassed.some(hasOutcome('failed')) ||
      runsIfPassed.some(hasOutcome('not-run')) ||
      (runsIfFailed.length > 0 && runsIfFailed.every(hasOutcome('passed')));
    const provedByExit = step.outcome === 'ok' && invocation.affectsExitCode;
    if (skipped && !provedByExit) outcomes.set(invocation, 'not-run');
    else outcomes.set(invocation, inferOutcome(invocation, invocations, step));
  }
  return outcomes;
}

function inferOutcome(
  invocation: Invocation,
  invocations: Invocation[],
  step: Step,
): InvocationOutcome {
  const output = step.output ?? '';
  const [program, target] = invocation.words;
  const checker = identifyChecker(invocation);
  // With two test runs in one command line, a reported failure may belong to either.
  const testRuns = invocations.filter((other) => identifyChecker(other) === 'vitest');
  const isOnlyTestRun = checker === 'vitest' && testRuns.length === 1;
  if (isOnlyTestRun && FAILURE_OUTPUT.vitest.test(output)) return 'failed';
  if (step.outcome === 'ok' && invocation.affectsExitCode) return 'passed';
  if (checker) return inferCheckerOutcome(checker, invocation, invocations, step);
  if (program === 'false' || output.includes(`cd: ${program === 'cd' && target}: No such`))
    return 'failed';
  if (program === 'true' || hasSuccessorStarted(invocation, invocations, output)) return 'passed';
  return step.outcome === 'failed' && isOnlyPossibleCause(invocation, invocations)
    ? 'failed'
    : 'unknown';
}

function inferCheckerOutcome(
  checker: CheckerName,
  invocation: Invocation,
  invocations: Invocation[],
  step: Step,
): InvocationOutcome {
  const output = step.output ?? '';
  if (FAILURE_OUTPUT[checker].test(output)) return 'failed';
  if (hasSuccessorStarted(invocation, invocations, output)) return 'passed';
  if (checker === 'vitest' && TESTS_PASSED.test(output)) return 'passed';
  const hasOtherFailure = Object.values(FAILURE_OUTPUT).some((pattern) => pattern.test(output));
  const failed = step.outcome === 'failed' && invocation.affectsExitCode;
  if (!hasOtherFailure && FAILED_TO_START.test(output)) return 'unknown';
  if (!hasOtherFailure && SCRIPT_FAILED.test(output))
    return invocation.scripts.length > 0 ? 'failed' : 'unknown';
  if (failed && isOnlyPossibleCause(invocation, invocations)) return 'failed';
  // pnpm echoes a script before running it. With no echo, an earlier failure may have skipped it.
  const isUnconditional = invocation.runsIfPassed.every(
    (other) => other.words[0] === 'cd' || identifyChecker(other),
  );
  const started = output.includes(invocation.words.join(' ')) || (isUnconditional && !failed);
  if (step.outcome === 'failed' && !started) return 'unknown';
  // tsc and ESLint print nothing on success, which is evidence only if errors would be visible.
  const ended = step.output !== null && step.outcome !== 'timed-out' && !isRunning(output);
  return checker !== 'vitest' && invocation.errorsVisible && ended ? 'passed' : 'unknown';
}

const isRunning = (output: string): boolean => /in (the )?background|still running/i.test(output);

/** In `a && b`, output from `b` implies that `a` passed. */
function hasSuccessorStarted(
  invocation: Invocation,
  invocations: Invocation[],
  output: string,
): boolean {
  return invocations.some((next) => {
    const checker = next.runsIfPassed.includes(invocation) ? identifyChecker(next) : undefined;
    if (checker === 'vitest' && (TESTS_STARTED.test(output) || TESTS_PASSED.test(output)))
      return true;
    return checker !== undefined && FAILURE_OUTPUT[checker].test(output);
  });
}

/** Whether no other invocation is likely to have caused the non-zero exit code. */
function isOnlyPossibleCause(invocation: Invocation, invocations: Invocation[]): boolean {
  const isPossibleCause = (other: Invocation): boolean =>
    other.affectsExitCode &&
    (other.redirectTargets.length > 0 || !/^(cd|echo|set|export|pwd|)$/.test(other.words[0] ?? ''));
  const isSameScript = (other: Invocation): boolean =>
    other.scripts.length > 0 &&
    other.callers[0] === invocation.callers[0] &&
    other.scripts[0] === invocation.scripts[0];
  const causes = invocations.filter(isPossibleCause);
  return (
    causes.includes(invocation) &&
    causes.every((other) => other === invocation || isSameScript(other))
  );
}
