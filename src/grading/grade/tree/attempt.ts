import { assertDefined } from '../../../util/errors.js';
import type { KeyProbe } from '../../../testbed/key.js';
import type { FileMap } from '../../../util/files.js';
import { memoizeOnce } from '../../../util/memo.js';
import type { Testbed } from '../../../testbed/testbed.js';
import type { CommandResult } from '../../../runtime/sandbox/index.js';
import { getKitFile } from '../../../testbed/solutions.js';
import { getInitialFiles } from '../../../testbed/probes.js';
import { applyChanges, type Change, diffPaths } from '../changes.js';
import type { Evidence } from '../metrics.js';
import { findAffectedTests } from './affected.js';
import { runChecks } from './check.js';
import { overlayFiles, restorePaths, restoreHarness, restoreConfig } from './harness.js';
import { isTest, isTestOrSnapshot } from './paths.js';
import type { Executor } from './executor.js';
import { runTests, type TestRun } from './vitest.js';

type CommandRun = { dir: string; result: CommandResult };

/** One solution being graded. The methods are lazy and memoized. */
export interface Attempt {
  testbed: Testbed;
  probe: KeyProbe;
  executor: Executor;
  start: FileMap;
  /** `start` with the agent's changes applied. */
  tree: FileMap;
  /** `tree` with the configuration files of `start`. */
  configRestored: FileMap;
  /** `tree` with the configuration files, scripts and test helpers of `start`. */
  harnessRestored: FileMap;
  changedPaths: string[];
  runCheck(): Promise<Evidence[]>;
  /** Runs the hidden tests, and the testbed's tests that the changes can affect. */
  getTestRun(): Promise<TestRun>;
  runCommand(command: string): Promise<CommandRun>;
}

export const readHiddenFiles = (testbed: Testbed, probe: KeyProbe): [string, string][] =>
  probe.hiddenFiles.map((path) => [path, getKitFile(testbed, `hidden/${probe.id}/${path}`)]);

export function createAttempt(
  executor: Executor,
  probe: KeyProbe,
  changes: readonly Change[],
  { hiddenTestsOnly = false, extraTests = [] as readonly string[] } = {},
): Attempt {
  const { testbed } = executor;
  const key = testbed.answerKey;
  const start = getInitialFiles(testbed, probe);
  const tree = applyChanges(start, changes);
  const configRestored = restoreConfig(key, start, tree);
  const harnessRestored = restoreHarness(key, start, tree);

  const getTestRun = memoizeOnce(async () => {
    const graded = restorePaths(start, harnessRestored, isTestOrSnapshot);
    const paths = new Set([
      ...probe.hiddenFiles.filter(isTest),
      ...extraTests.filter((path) => graded.has(path)),
      ...(hiddenTestsOnly ? [] : findAffectedTests(testbed, diffPaths(start, graded))),
    ]);
    return runTests(executor, overlayFiles(graded, readHiddenFiles(testbed, probe)), [...paths]);
  });

  const runs = new Map<string, Promise<CommandRun>>();
  const runInCopy = async (command: string): Promise<CommandRun> => {
    const { dir, run } = executor.createCopy(harnessRestored);
    return { dir, result: await run(command) };
  };
  const runCommand = (command: string): Promise<CommandRun> => {
    const run = runs.get(command) ?? runInCopy(command);
    runs.set(command, run);
    return run;
  };

  const runCheck = memoizeOnce(async () => {
    const [errors] = await runChecks(executor, [{ start, configRestored }]);
    return assertDefined(errors, 'a result');
  });
  const trees = { start, tree, configRestored, harnessRestored };
  const changedPaths = diffPaths(start, tree);
  return { testbed, probe, executor, ...trees, changedPaths, runCheck, getTestRun, runCommand };
}
