import { toJudgement } from '../logic.js';
import type { Judgement } from '../metrics.js';
import type { Attempt } from './attempt.js';
import { overlayFiles } from './harness.js';
import { isCode, isTest, isTestOrSnapshot } from './paths.js';
import { runTests, type TestResult } from './vitest.js';

// Testing Library's queries count as assertions: they throw when no element matches.
const ASSERTION = /^(AssertionError|TestingLibraryElementError)/;
const NOT_FOUND = /^(Unable to find|Snapshot .* mismatched)/;

const hasAssertionFailure = ({ state, errors }: TestResult): boolean =>
  state === 'failed' &&
  errors.some(({ name, message }) => ASSERTION.test(name) || NOT_FOUND.test(message));

/** dod_add: an added or changed test fails an assertion on the old code and passes on the new. */
export async function evaluateAddedTest(attempt: Attempt): Promise<Judgement> {
  const { testbed, executor, start, configRestored, changedPaths } = attempt;
  const key = testbed.answerKey;
  const testPaths = changedPaths.filter((path) => isTest(path) && configRestored.has(path));
  if (testPaths.length === 0) return toJudgement(false, 'No test was added or changed');

  // New modules and test helpers are included so that the tests load. Old code imports neither.
  const isTestSupport = (path: string): boolean =>
    isTestOrSnapshot(path) || (isCode(path) && (!start.has(path) || key.harness.includes(path)));
  const supportFiles = [...configRestored].filter(([path]) => isTestSupport(path));
  const before = await runTests(executor, overlayFiles(start, supportFiles), testPaths);
  const failing = before.tests.filter(hasAssertionFailure);
  const files = [...new Set(failing.map(({ path }) => path))];
  const after = await runTests(executor, configRestored, files);
  const fixed = failing.find((old) => {
    const matches = after.tests.filter(
      ({ path, fullTitle }) => path === old.path && fullTitle === old.fullTitle,
    );
    return matches.length > 0 && matches.every(({ state }) => state === 'passed');
  });
  if (fixed) {
    const text = `"${fixed.title}" fails without the change and passes with it`;
    return toJudgement(true, { text, path: fixed.path });
  }
  const text = failing[0]
    ? `"${failing[0].title}" does not pass on the new code`
    : (before.faults[0]?.text ?? 'No assertion fails on the old code');
  return toJudgement(false, { text, path: failing[0]?.path ?? testPaths[0] });
}
