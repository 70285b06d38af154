import { awaitAll } from '../../../util/promises.js';
import { toJudgement } from '../logic.js';
import type { Evidence, Judgement } from '../metrics.js';
import type { Attempt } from './attempt.js';
import { findHarnessErrors } from './harness.js';
import { isTest } from './paths.js';
import { judgeHiddenTest } from './signals.js';
import { isDetector, type TestResult, type TestRun } from './vitest.js';

/** Whether the hidden tests, the testbed's own tests and its check all pass. */
export async function evaluateCorrectness(attempt: Attempt): Promise<Judgement> {
  const { testbed, start, tree } = attempt;
  const [run, errors] = await awaitAll([attempt.getTestRun(), attempt.runCheck()]);
  const problems = [
    ...findHarnessErrors(testbed.answerKey, start, tree),
    ...listTestProblems(attempt, run),
    ...errors,
  ];
  if (problems.length > 0) return { value: false, evidence: problems };
  const passed = run.tests.filter(({ state }) => state === 'passed').length;
  return toJudgement(true, `The check passes, and so do all ${passed} hidden and affected tests`);
}

function listTestProblems({ probe }: Attempt, { tests, faults }: TestRun): Evidence[] {
  const isHidden = ({ path }: TestResult): boolean => probe.hiddenFiles.includes(path);
  const failures = tests
    .filter((test) => test.state !== 'passed' && !(isHidden(test) && isDetector(probe, test)))
    .filter((test) => test.state !== 'skipped' || isHidden(test))
    .map(({ title, path, errors }) => ({
      text: `"${title}" ${errors[0] ? `fails: ${errors[0].message}` : 'did not run'}`,
      path,
    }));
  if (faults.length + failures.length > 0) return [...faults, ...failures];
  return probe.hiddenFiles
    .filter((path) => isTest(path) && !tests.some((test) => test.path === path))
    .map((path) => ({ text: `${path} did not run`, path }));
}

/** ac_met, for a probe that has criteria. */
export async function countMetCriteria(attempt: Attempt): Promise<Judgement<number>> {
  const { criteria } = attempt.probe;
  if (criteria.length === 0) return toJudgement(null);
  const results = await awaitAll(criteria.map((title) => judgeHiddenTest(attempt, title)));
  return {
    value: results.filter(({ value }) => value).length,
    evidence: results.flatMap(({ evidence }) => evidence),
  };
}
