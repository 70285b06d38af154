import { join } from 'node:path';
import { z } from 'zod';
import type { CommandResult } from '../../../runtime/sandbox/index.js';
import type { KeyProbe } from '../../../testbed/key.js';
import { type FileMap, writeFiles } from '../../../util/files.js';
import { readFileWithin } from '../workspace.js';
import reporter from './reporter.mjs?raw';
import { RESOURCE_ERROR, type Executor } from './executor.js';

const REPORTER_EXIT_CODE = 42;
// High, so that load does not fail a correct solution. The executor's timeout ends a hang.
const TEST_TIMEOUT_MS = 60_000;
const MIN_FILES_FOR_VM = 4;

const TIMEOUT_MESSAGE = /timed out in \d+ms|Timeout waiting/;

const errors = z.array(z.object({ name: z.string(), message: z.string() }));

const testSchema = z.object({
  title: z.string(),
  fullTitle: z.string(),
  state: z.string(),
  errors,
});

const reportSchema = z.object({
  files: z.array(z.object({ path: z.string(), errors, tests: z.array(testSchema) })),
  errors,
});

export type TestResult = z.infer<typeof testSchema> & { path: string };

export interface TestRun {
  tests: TestResult[];
  /** Errors outside any test. One without `path` applies to the whole run. */
  faults: { text: string; path?: string }[];
  timedOut?: boolean;
}

export const hasTitle = (test: TestResult, title: string): boolean =>
  test.title === title || test.fullTitle === title;

export const isDetector = ({ detectors }: KeyProbe, test: TestResult): boolean =>
  detectors.some((title) => hasTitle(test, title));

/**
 * Runs the test files `paths` in a new copy of `files`. Isolating many files in VM contexts is three
 * times as fast as in processes, but can fail correct code, so each failure is rerun in a process.
 */
export async function runTests(
  executor: Executor,
  files: FileMap,
  paths: readonly string[],
): Promise<TestRun> {
  if (paths.length < MIN_FILES_FOR_VM) return runVitest(executor, files, paths, 'forks');
  const run = await runVitest(executor, files, paths, 'vmForks');
  if (run.timedOut) return run;
  const failures = [...run.faults, ...run.tests.filter(({ state }) => state === 'failed')];
  const failedPaths = paths.filter((path) =>
    failures.some((failure) => (failure.path ?? path) === path),
  );
  const rerun = await runVitest(executor, files, failedPaths, 'forks');
  const wasNotRerun = ({ path }: { path?: string }): boolean =>
    path !== undefined && !failedPaths.includes(path);
  return {
    tests: [...rerun.tests, ...run.tests.filter(wasNotRerun)],
    faults: [...rerun.faults, ...run.faults.filter(wasNotRerun)],
  };
}

async function runVitest(
  executor: Executor,
  files: FileMap,
  paths: readonly string[],
  pool: 'forks' | 'vmForks',
): Promise<TestRun> {
  if (paths.length === 0) return { tests: [], faults: [] };
  const toFailedRun = (subject: string, result: CommandResult): TestRun => ({
    tests: [],
    faults: [{ text: executor.describeFailure(subject, result) }],
    timedOut: result.outcome === 'timed-out',
  });
  const copy = executor.createCopy(files);
  writeFiles(copy.scratchDir, [['reporter.mjs', reporter]]);
  for (const command of executor.testbed.answerKey.commands.beforeTests) {
    const result = await copy.run(command);
    if (result.outcome !== 'passed') return toFailedRun(command, result);
  }
  const result = await copy.run([
    ...['vitest', 'run', '--silent', '--no-cache', '--allowOnly', '--maxWorkers=100%'],
    `--reporter=${join(copy.scratchDir, 'reporter.mjs')}`,
    `--pool=${pool}`,
    `--testTimeout=${TEST_TIMEOUT_MS}`,
    `--hookTimeout=${TEST_TIMEOUT_MS}`,
    ...paths.map((path) => join(copy.dir, path)),
  ]);
  const report = result.exitCode === REPORTER_EXIT_CODE ? readReport(copy.scratchDir) : undefined;
  if (!report) return toFailedRun('The tests', result);
  const messages = [report, ...report.files, ...report.files.flatMap(({ tests }) => tests)]
    .flatMap(({ errors }) => errors.map(({ message }) => message))
    .join('\n');
  if (TIMEOUT_MESSAGE.test(messages)) executor.incidents.add('timeout');
  if (report.errors.length > 0 || RESOURCE_ERROR.test(messages)) executor.incidents.add('crash');
  return {
    tests: report.files.flatMap(({ path, tests }) => tests.map((test) => ({ ...test, path }))),
    faults: [
      ...report.errors.map(({ message }) => ({ text: `Unhandled error in the tests: ${message}` })),
      ...report.files.flatMap(({ path, errors }) =>
        errors.map(({ message }) => ({ text: `${path} could not run: ${message}`, path })),
      ),
    ],
  };
}

function readReport(dir: string): z.infer<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(String(readFileWithin(dir, 'report.json'))));
  } catch {
    return undefined;
  }
}
