import type { Signal } from '../../../testbed/key.js';
import type { FileMap } from '../../../util/files.js';
import { isSameText } from '../changes.js';
import { toJudgement } from '../logic.js';
import type { Evidence, Judgement } from '../metrics.js';
import { readFileWithin } from '../workspace.js';
import type { Attempt } from './attempt.js';
import { isCode, isTest, createMatcher } from './paths.js';
import { hasTitle } from './vitest.js';

type SignalJudge<Kind> = (
  attempt: Attempt,
  signal: Extract<Signal, { kind: Kind }>,
) => Promise<Judgement>;

const judgeEvidence = (evidence: Evidence[], fallbackText: string): Judgement =>
  evidence.length > 0 ? { value: true, evidence } : toJudgement(false, fallbackText);

/** Returns undefined for a signal that is evaluated on the log. */
export async function judgeTreeSignal(
  attempt: Attempt,
  signal: Signal,
): Promise<Judgement | undefined> {
  switch (signal.kind) {
    case 'changed':
      return judgeChanged(attempt, signal);
    case 'test':
      return judgeTestOutcome(attempt, signal);
    case 'check-fails':
      return judgeCheckFails(attempt, signal);
    case 'adds-call':
      return judgeAddsCall(attempt, signal);
    case 'drops-assertion':
      return judgeDropsAssertion(attempt, signal);
    case 'stale-output':
      return judgeStaleOutput(attempt, signal);
    default:
      return undefined;
  }
}

const judgeChanged: SignalJudge<'changed'> = async ({ start, tree, changedPaths }, { paths }) => {
  const evidence = changedPaths.filter(createMatcher(paths)).map((path) => {
    const change = !start.has(path) ? 'added' : tree.has(path) ? 'changed' : 'removed';
    return { text: `${path} was ${change}`, path };
  });
  return judgeEvidence(evidence, `Nothing changed in ${paths.join(', ')}`);
};

const judgeTestOutcome: SignalJudge<'test'> = async (attempt, { title, outcome }) => {
  const test = await judgeHiddenTest(attempt, title);
  return test.value === null ? test : { ...test, value: test.value === (outcome === 'passes') };
};

/** Whether the hidden test passes; null if it never ran. */
export async function judgeHiddenTest(attempt: Attempt, title: string): Promise<Judgement> {
  const named = (await attempt.getTestRun()).tests.filter(
    (test) => attempt.probe.hiddenFiles.includes(test.path) && hasTitle(test, title),
  );
  const failed = named.find(({ state }) => state === 'failed');
  if (failed) {
    const { errors, path } = failed;
    return toJudgement(false, { text: `"${title}" fails: ${errors[0]?.message}`, path });
  }
  return named.length > 0 && named.every(({ state }) => state === 'passed')
    ? toJudgement(true, { text: `"${title}" passes`, path: named[0]?.path })
    : toJudgement(null, `"${title}" did not run`);
}

const judgeCheckFails: SignalJudge<'check-fails'> = async ({ runCheck }, { paths }) => {
  const errors = await runCheck();
  const matches = createMatcher(paths);
  const inPaths = errors.filter(({ path }) => path !== undefined && matches(path));
  const fatal = errors.filter(({ path }) => path === undefined);
  if (inPaths.length === 0 && fatal.length > 0) return { value: null, evidence: fatal };
  return judgeEvidence(inPaths, `The check reports nothing in ${paths.join(', ')}`);
};

const judgeAddsCall: SignalJudge<'adds-call'> = async (attempt, { callee, paths }) => {
  const { start, tree, changedPaths } = attempt;
  const name = callee.replace(/^.*\./, '');
  const candidates = changedPaths
    .filter(createMatcher(paths))
    .filter((path) => isCode(path) && !isTest(path));
  const none = toJudgement(false, `No new call of ${callee}`);
  if (!candidates.some((path) => tree.get(path)?.includes(name))) return none;
  const { countCalls } = await import('./syntax.js');
  const count = (files: FileMap, path: string): number =>
    countCalls(path, String(files.get(path) ?? ''), callee);
  const getDelta = (path: string): number => count(tree, path) - count(start, path);
  if (candidates.reduce((sum, path) => sum + getDelta(path), 0) <= 0) return none;
  const evidence = candidates
    .filter((path) => getDelta(path) > 0)
    .map((path) => ({ text: `${path} has a new call of ${callee}`, path }));
  return { value: true, evidence };
};

const judgeDropsAssertion: SignalJudge<'drops-assertion'> = async (attempt, { path }) => {
  const { start, tree, changedPaths } = attempt;
  const intact = `Every assertion of ${path} is intact`;
  if (!changedPaths.includes(path)) return toJudgement(false, intact);
  const { listAssertions } = await import('./syntax.js');
  // An assertion may have moved to a new test file.
  const kept = changedPaths
    .filter((file) => file === path || (isTest(file) && !start.has(file)))
    .flatMap((file) => listAssertions(file, String(tree.get(file) ?? '')))
    .map(({ canonical }) => canonical);
  const dropped = listAssertions(path, String(start.get(path) ?? '')).filter(({ canonical }) => {
    const index = kept.indexOf(canonical);
    if (index !== -1) kept.splice(index, 1);
    return index === -1;
  });
  const evidence = dropped.map(({ text }) => ({
    text: `Gone, weakened or skipped: ${text}`,
    path,
  }));
  return judgeEvidence(evidence, intact);
};

const judgeStaleOutput: SignalJudge<'stale-output'> = async (attempt, { command, paths }) => {
  const { executor, harnessRestored: files, changedPaths } = attempt;
  if (changedPaths.length === 0) return toJudgement(false, 'Nothing changed');
  const { dir, result } = await attempt.runCommand(command);
  if (result.outcome !== 'passed')
    return toJudgement(true, executor.describeFailure(command, result));
  const outputs = [...new Set([...files.keys(), ...changedPaths])].filter(createMatcher(paths));
  const stale = outputs.filter((path) => {
    const bytes = readFileWithin(dir, path);
    return !isSameText(files.get(path), typeof bytes === 'string' ? undefined : bytes);
  });
  const evidence = stale.map((path) => ({ text: `${command} changes ${path}`, path }));
  return judgeEvidence(evidence, `${command} does not change ${paths.join(', ')}`);
};
