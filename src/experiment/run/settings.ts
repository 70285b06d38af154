import { z } from 'zod';
import type { AgentChoice } from '../agents/agent.js';
import { InputError, createUnknownNameError } from '../../util/errors.js';
import type { ProgressOptions } from '../../util/progress.js';
import { DELIVERIES, type Delivery } from '../../grading/trial/guards/names.js';

/** For `runExperiment`. */
export interface ExperimentOptions extends ProgressOptions {
  /** A name, a command line, a function or an object. Required unless `config` sets it. */
  agent?: AgentChoice;
  /** Default: the agent's default model. */
  models?: string | string[];
  /** Default: every probe of the testbed. */
  probes?: string | string[];
  /** Names or file paths. `own` is each probe's section. Default: `S0-blank` and `own`. */
  variants?: string | string[];
  /** File paths. Each file runs complete, then once with each section removed. */
  ablate?: string | string[];
  /** `none` is the condition with no guard, and the default. */
  guards?: string | string[];
  /** Default: 3. */
  repetitions?: number;
  /** Default: `file`, or `inject` if the agent does not load the file. */
  delivery?: Delivery;
  /** The number of concurrent agents. Default: 1. */
  concurrency?: number;
  /** The timeout of each trial. Default: 900. */
  timeoutSeconds?: number;
  /** The cost limit in US dollars for the whole matrix, including its stored trials. */
  budget?: number;
  /** Like `budget` but in tokens, for agents that report no cost. */
  maxTokens?: number;
  /** The maximum number of retries after a provider error. Default: 3. */
  retries?: number;
  /** The delay before the first retry, which doubles for each further one. Default: 15. */
  retrySeconds?: number;
  /** `false` skips the check that the agent loads the file. */
  loadCheck?: boolean;
  /** `false` disables the sandbox, for use inside a container. */
  sandbox?: boolean;
  /** Returns the plan without running it. */
  dryRun?: boolean;
  /** A YAML file of these options and `testbeds`. Options given here take precedence. */
  config?: string;
}

const nameSchema = z.union(
  [z.string().trim().min(1), z.number().transform(String)],
  'expected a name',
);
export const namesSchema = z.preprocess((value) => [value].flat(), z.array(nameSchema).min(1));

export const settingsShape = {
  agent: z.custom<AgentChoice>().optional(),
  models: namesSchema.optional(),
  probes: namesSchema.optional(),
  variants: namesSchema.optional(),
  ablate: namesSchema.optional(),
  guards: namesSchema.default(['none']),
  repetitions: z.int().min(1).max(1000).default(3),
  delivery: z.string().toLowerCase().pipe(z.enum(DELIVERIES)).optional(),
  concurrency: z.int().min(1).max(64).default(1),
  timeoutSeconds: z.number().positive().max(86_400).default(900),
  budget: z.number().positive().optional(),
  maxTokens: z.int().positive().optional(),
  retries: z.int().min(0).max(10).default(3),
  retrySeconds: z.number().min(0).default(15),
  loadCheck: z.boolean().default(true),
  sandbox: z.boolean().default(true),
  dryRun: z.boolean().default(false),
};

const settingsSchema = z.strictObject(settingsShape);

export type ExperimentSettings = z.infer<typeof settingsSchema>;

export function parseSettings(options: object): ExperimentSettings {
  const { data, error } = settingsSchema.safeParse(options);
  if (data) return data;
  throw new InputError(error.issues.map((issue) => formatIssue(issue, settingsShape)).join('\n'));
}

export function formatIssue(issue: z.core.$ZodIssue, shape: object): string {
  if (issue.code !== 'unrecognized_keys' || issue.path.length > 0) {
    return `${issue.path.filter((part) => typeof part === 'string').join('.')}: ${issue.message}.`;
  }
  return createUnknownNameError('option', issue.keys[0], Object.keys(shape)).message;
}
