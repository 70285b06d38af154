import { test, type TestAPI, vi } from 'vitest';
import { memoizeOnce } from '../util/memo.js';
import {
  openTrial,
  type OpenTrial,
  type OpenTrialOptions,
  resolveTestbed,
  type TestbedSource,
} from './open-trial.js';

export type { OpenTrial, OpenTrialOptions, TestbedSource };

const DEFAULT_TIMEOUT_MS = 15 * 60_000;

export interface TrialTestOptions extends Omit<OpenTrialOptions, 'out' | 'signal'> {
  /** The timeout of this file's later tests and hooks. Default: 15 minutes. */
  timeoutMs?: number;
}

export interface TrialFixtures {
  /** This test's own installed trial. It is removed when the test ends. */
  trial: OpenTrial;
  /** Opens another trial of the same testbed, under other options. It is removed too. */
  openTrial: (options?: Partial<OpenTrialOptions>) => Promise<OpenTrial>;
}

/** vitest's `test`, with a fresh trial for each test that asks for one. */
export function trialTest(
  source: TestbedSource,
  { timeoutMs = DEFAULT_TIMEOUT_MS, ...defaults }: TrialTestOptions,
): TestAPI<TrialFixtures> {
  // vitest's default of 5 seconds is too short for an install, an agent or a grade.
  vi.setConfig({ testTimeout: timeoutMs, hookTimeout: timeoutMs });
  const getTestbed = memoizeOnce(() => resolveTestbed(source));
  return test.extend<TrialFixtures>({
    openTrial: async ({ signal }, use) => {
      const trials: Promise<OpenTrial>[] = [];
      await use((options) => {
        const trial = getTestbed().then((testbed) =>
          openTrial(testbed, { signal, ...defaults, ...options }),
        );
        trials.push(trial);
        return trial;
      });
      for (const trial of await Promise.allSettled(trials)) {
        if (trial.status === 'fulfilled') await trial.value.remove();
      }
    },
    trial: async ({ openTrial }, use) => use(await openTrial()),
  });
}
