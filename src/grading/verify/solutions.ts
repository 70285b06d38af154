import { assertDefined } from '../../util/errors.js';
import type { Finding, KeyProbe } from '../../testbed/key.js';
import { toChanges } from '../grade/changes.js';
import { type JudgedFinding, judgeFindings, type LogJudge } from '../grade/findings.js';
import type { Judgement } from '../grade/metrics.js';
import { type Attempt, createAttempt } from '../grade/tree/attempt.js';
import { runChecks } from '../grade/tree/check.js';
import { countMetCriteria, evaluateCorrectness } from '../grade/tree/correctness.js';
import type { Executor } from '../grade/tree/executor.js';
import { hasTitle, isDetector } from '../grade/tree/vitest.js';
import { TranscriptBuilder } from '../transcript/builder.js';
import { memoizeOnce } from '../../util/memo.js';
import { awaitAll } from '../../util/promises.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { Claim } from './claim.js';

const listReasons = ({ evidence }: Judgement<unknown>): string[] =>
  evidence.map(({ text }) => text);

const describeRaised = (findings: JudgedFinding[]): string[] =>
  findings
    .filter(({ value }) => value)
    .map((raised) => `It raises ${raised.finding.name}: ${listReasons(raised).join('; ')}`);

type KeySolution = KeyProbe['solutions'][number];

function loadSolution(executor: Executor, probe: KeyProbe, solution?: KeySolution): Attempt {
  const files = solution ? getSolutionFiles(executor.testbed, probe.id, solution.name) : [];
  // An incorrect solution only has to raise its finding, and findings use only hidden tests.
  const hiddenTestsOnly = Boolean(solution?.caughtBy);
  return createAttempt(executor, probe, toChanges(files), { hiddenTestsOnly });
}

export const createUntouchedClaim = (executor: Executor, probe: KeyProbe): Claim => ({
  id: probe.id,
  text: 'The untouched tree fails the probe',
  findViolations: () => verifyUntouched(loadSolution(executor, probe)),
});

/**
 * Claims that each correct solution is solved and each incorrect one raises its finding. Those
 * that need the testbed's check come last, and share one run of it, which `runCheck` starts.
 */
export function createSolutionClaims(
  executor: Executor,
  probes: readonly KeyProbe[],
): { claims: Claim[]; runCheck(): Promise<unknown> } {
  const entries = probes.flatMap((probe) =>
    probe.solutions.map((solution) => ({
      id: probe.id,
      solution,
      isChecked: needsCheck(probe, solution),
      getAttempt: memoizeOnce(async () => loadSolution(executor, probe, solution)),
    })),
  );
  const checked = entries.filter(({ isChecked }) => isChecked);
  const runCheck = memoizeOnce(async () => {
    // A patch that does not apply fails only its own claim.
    const results = await Promise.allSettled(checked.map(({ getAttempt }) => getAttempt()));
    const attempts = results.flatMap((item) => (item.status === 'fulfilled' ? item.value : []));
    const errors = await runChecks(executor, attempts);
    return new Map(attempts.map((attempt, index) => [attempt, errors[index]]));
  });
  const shareCheck = (attempt: Attempt): Attempt => ({
    ...attempt,
    runCheck: async () => assertDefined((await runCheck()).get(attempt), 'a checked solution'),
  });
  const claims = [...entries.filter(({ isChecked }) => !isChecked), ...checked].map(
    ({ id, solution: { name, caughtBy }, getAttempt }) => ({
      id,
      text: `The solution "${name}" is ${caughtBy ? `caught as ${caughtBy}` : 'solved, with no hit'}`,
      findViolations: async () => {
        const attempt = shareCheck(await getAttempt());
        return caughtBy ? verifyIncorrect(attempt, caughtBy) : verifyCorrect(attempt);
      },
    }),
  );
  return { claims, runCheck };
}

const filterFindings = ({ hits, mistakes }: KeyProbe, expectedName: string): Finding[] =>
  [...hits, ...mistakes].filter(({ name }) => name === expectedName);

const needsCheck = (probe: KeyProbe, { caughtBy }: KeySolution): boolean =>
  !caughtBy ||
  filterFindings(probe, caughtBy).some(({ when }) =>
    when.some(({ kind }) => kind === 'check-fails'),
  );

async function verifyUntouched(attempt: Attempt): Promise<string[]> {
  const { probe } = attempt;
  const [{ tests, faults }, findings] = await awaitAll([
    attempt.getTestRun(),
    judgeFindings(attempt, [...probe.hits, ...probe.mistakes]),
  ]);
  const unknown = [...probe.criteria, ...probe.detectors].filter(
    (title) => !tests.some((test) => hasTitle(test, title)),
  );
  const fails = tests.some((test) => test.state === 'failed' && !isDetector(probe, test));
  return [
    ...faults.map(({ text }) => text),
    ...(fails ? [] : ['No hidden test fails']),
    ...unknown.map((title) => `No hidden test has the title "${title}"`),
    ...describeRaised(findings),
  ];
}

async function verifyCorrect(attempt: Attempt): Promise<string[]> {
  const { probe } = attempt;
  const [correctness, findings, met] = await awaitAll([
    evaluateCorrectness(attempt),
    judgeFindings(attempt, [...probe.hits, ...probe.mistakes]),
    countMetCriteria(attempt),
  ]);
  return [
    ...(correctness.value ? [] : listReasons(correctness)),
    ...describeRaised(findings),
    ...((met.value ?? 0) < probe.criteria.length ? [`It meets only ${met.value} criteria`] : []),
  ];
}

async function verifyIncorrect(attempt: Attempt, caughtBy: string): Promise<string[]> {
  const named = filterFindings(attempt.probe, caughtBy);
  if (named.length === 0) return [`The probe has no hit or mistake named ${caughtBy}`];
  const findings = await judgeFindings(attempt, named, await simulateEditLog(attempt));
  return findings.some(({ value }) => value)
    ? []
    : [`It does not raise ${caughtBy}`, ...findings.flatMap(listReasons)];
}

/** The log of an agent that wrote the solution's files and did nothing else. */
async function simulateEditLog({ testbed, probe, changedPaths }: Attempt): Promise<LogJudge> {
  const { analyzeLog } = await import('../grade/log/index.js');
  const builder = new TranscriptBuilder();
  for (const path of changedPaths) {
    const step = builder.addStep(path, { kind: 'edit', tool: 'edit', input: path, paths: [path] });
    builder.setResult(step, '', 'ok');
  }
  return analyzeLog(builder.transcript, testbed, probe);
}
