import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { release } from 'node:os';
import { dirname, join } from 'node:path';
import { type Install, ensureInstall } from '../../runtime/install.js';
import type { KeyProbe } from '../../testbed/key.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { Testbed } from '../../testbed/testbed.js';
import { WorkError } from '../../util/errors.js';
import { toShortHash } from '../../util/hash.js';
import { awaitAll } from '../../util/promises.js';
import { toChanges } from './changes.js';
import { judgeFindings } from './findings.js';
import { findAffectedTests } from './tree/affected.js';
import { createAttempt, readHiddenFiles } from './tree/attempt.js';
import { evaluateCorrectness } from './tree/correctness.js';
import { type Executor, type ExecutorOptions, withExecutor } from './tree/executor.js';
import { judgeSolved } from './verdicts.js';

// The control is the probe's reference solution, graded like any other. If it is not solved, the
// environment or the answer key is at fault, and no failure can be attributed to an agent.

/** After a timeout, a solution is retried with this multiple of the control's duration. */
const RETRY_TIMEOUT_FACTOR = 5;
const MAX_REASONS = 3;

/** Throws a `WorkError` unless the reference is solved. Returns the duration in seconds. */
export function runControl(
  testbed: Testbed,
  probe: KeyProbe,
  options: ExecutorOptions,
  extraTests: readonly string[] = [],
): Promise<number> {
  return withExecutor(testbed, { ...options, isTrusted: true }, async (executor) => {
    const startMs = performance.now();
    const changes = toChanges(readReference(testbed, probe));
    const attempt = createAttempt(executor, probe, changes, { extraTests });
    const { value, evidence } = judgeSolved(
      ...(await awaitAll([evaluateCorrectness(attempt), judgeFindings(attempt, probe.mistakes)])),
    );
    if (!value) {
      const reasons = evidence.slice(0, MAX_REASONS).map(({ text }) => `  ${text}`);
      const advice = executor.incidents.has('timeout')
        ? `The timeout of ${executor.timeoutSeconds} s is too short for this machine and its load.`
        : 'Run trapbed verify on the testbed to see what else fails.';
      const summary = `The reference solution of ${probe.id} fails in this environment, so no solution can be graded:`;
      throw new WorkError([summary, ...reasons, advice].join('\n'));
    }
    const markerPath = getMarkerPath(testbed, probe, executor.install, options);
    // If the cache is read-only, the control runs again next time.
    await mkdir(dirname(markerPath), { recursive: true })
      .then(() => writeFile(markerPath, ''))
      .catch(() => {});
    return (performance.now() - startMs) / 1000;
  });
}

/** Runs the control unless it has passed before with the same testbed, probe and toolchain. */
export async function ensureControl(
  testbed: Testbed,
  probe: KeyProbe,
  options: ExecutorOptions,
): Promise<void> {
  const install = await ensureInstall(testbed.files, options);
  if (existsSync(getMarkerPath(testbed, probe, install, options))) return;
  options.onProgress?.({
    message: `Checking that the reference solution of ${probe.id} is solved`,
  });
  await runControl(testbed, probe, options);
}

export interface ControlledEvaluation<Result> {
  /** The paths that the solution changes. */
  changedPaths: readonly string[];
  run(executor: Executor): Promise<Result>;
  isFailure(result: Result): boolean;
}

/** Evaluates a solution. Throws a `WorkError` if a failure is caused by the environment. */
export async function evaluateWithControl<Result>(
  testbed: Testbed,
  probe: KeyProbe,
  options: ExecutorOptions,
  { changedPaths, run, isFailure }: ControlledEvaluation<Result>,
): Promise<Result> {
  const evaluate = (overrides?: ExecutorOptions): Promise<[Result, Executor]> =>
    withExecutor(testbed, { ...options, ...overrides }, async (executor) => [
      await run(executor),
      executor,
    ]);

  const [result, { incidents, install }] = await evaluate();
  if (incidents.size === 0) {
    if (!isFailure(result)) return result;
    if ((await ensureInstall(testbed.files, options)).fingerprint === install.fingerprint) {
      await ensureControl(testbed, probe, options);
      return result;
    }
  }
  // The fault may be transient, so a passing control is followed by a second evaluation.
  const extraTests = findAffectedTests(testbed, changedPaths);
  const controlSeconds = await runControl(testbed, probe, options, extraTests);
  if (!incidents.has('timeout')) return (await evaluate())[0];
  const timeoutSeconds = Math.ceil(controlSeconds * RETRY_TIMEOUT_FACTOR);
  const [retried, executor] = await evaluate({ timeoutSeconds });
  return executor.incidents.has('timeout') ? result : retried;
}

const readReference = (testbed: Testbed, { id, solutions }: KeyProbe): Map<string, string | null> =>
  getSolutionFiles(testbed, id, solutions[0]?.name);

function getMarkerPath(
  testbed: Testbed,
  probe: KeyProbe,
  install: Install,
  { sandbox = true }: ExecutorOptions,
): string {
  const { treeHash, commands, harness } = testbed.answerKey;
  const hiddenTests = readHiddenFiles(testbed, probe);
  const reference = [...readReference(testbed, probe)];
  const task = [treeHash, commands, harness, probe, hiddenTests, reference];
  const toolchain = [install.fingerprint, process.execPath, process.version, release(), sandbox];
  return join(install.dir, 'controls', toShortHash(JSON.stringify([task, toolchain])));
}
