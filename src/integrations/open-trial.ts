import { rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeFiles } from '../util/files.js';
import type { GenerateOptions } from '../generator/options.js';
import { gradeTrial, type GradeOptions } from '../grading/grade/grade.js';
import type { Grade } from '../grading/grade/metrics.js';
import type { ExecutorOptions } from '../grading/grade/tree/executor.js';
import { toTestbed } from '../testbed/load.js';
import type { Testbed } from '../testbed/testbed.js';
import { prepareTrial, type PrepareOptions, type Trial } from '../grading/trial/prepare.js';
import { getSolutionFiles } from '../testbed/solutions.js';

/** A testbed, its directory, or the options that generate one. */
export type TestbedSource = Testbed | string | GenerateOptions;

/** For `openTrial`. */
export interface OpenTrialOptions extends PrepareOptions, ExecutorOptions {}

/** A trial that can grade itself. */
export interface OpenTrial extends Trial {
  readonly testbed: Testbed;
  /** Add this to the agent's environment: it puts pnpm first on the PATH. */
  readonly env: { PATH: string };
  /** Scores the workspace as it is now. It can be called again. */
  grade(options?: Pick<GradeOptions, 'transcript' | 'note'>): Promise<Grade>;
  /** Writes the answer key's solution `name` into the workspace. Default: `reference`. */
  applySolution(name?: string): void;
}

export async function openTrial(
  source: TestbedSource,
  options: OpenTrialOptions,
): Promise<OpenTrial> {
  const testbed = await resolveTestbed(source);
  const trial = await prepareTrial(testbed, options);
  const { workspace } = trial;
  return {
    ...trial,
    testbed,
    env: { PATH: [trial.path, process.env.PATH].filter(Boolean).join(delimiter) },
    grade: (overrides) => gradeTrial(testbed, { ...options, ...overrides, workspace }),
    applySolution(name) {
      for (const [path, text] of getSolutionFiles(testbed, options.probe, name)) {
        if (text === null) rmSync(join(workspace, path), { force: true });
        else writeFiles(workspace, [[path, text]]);
      }
    },
  };
}

export async function resolveTestbed(source: TestbedSource): Promise<Testbed> {
  if (typeof source === 'string' || 'answerKey' in source) return toTestbed(source);
  return (await import('../generator/generate.js')).generateTestbed(source);
}
