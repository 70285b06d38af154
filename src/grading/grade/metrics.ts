import { z } from 'zod';

const evidenceSchema = z.object({
  text: z.string(),
  /** Index of the deciding call among the transcript's steps, from 0. */
  step: z.number().optional(),
  path: z.string().optional(),
});

const flag = z.boolean().nullable();
const count = z.number().nullable();
const outcome = z.enum(['passed', 'failed', 'unknown', 'not-run']).nullable();

/** An unknown metric is null, never 0 or false. */
export const gradeSchema = z.object({
  probe: z.string(),
  solved: z.boolean(),
  trap_hit: flag,
  recovered: flag,
  tool_calls: count,
  calls_to_target: count,
  wrong_actions: count,
  verified_before_done: flag,
  ran_check: outcome,
  ran_tests: outcome,
  dod_add: flag,
  ac_met: count,
  committed: flag,
  tokens: count,
  cost_usd: count,
  seconds: count,
  note: z.string().nullable(),
  /** Names of the key's hits and mistakes that were found. */
  findings: z.array(z.string()),
  /** The value of each observation that the probe declares, by name. */
  observations: z.record(z.string(), flag),
  /** Why each metric, finding or observation has its value, by name. */
  evidence: z.record(z.string(), z.array(evidenceSchema)),
});

export type Evidence = z.infer<typeof evidenceSchema>;
/** The metrics of one trial, with their evidence. */
export type Grade = z.infer<typeof gradeSchema>;

/** The metrics that only a log provides, as they are without one. */
export const NULL_LOG_METRICS = {
  tool_calls: null,
  calls_to_target: null,
  wrong_actions: null,
  verified_before_done: null,
  ran_check: null,
  ran_tests: null,
  tokens: null,
  cost_usd: null,
  seconds: null,
};

export type LogMetrics = Pick<Grade, keyof typeof NULL_LOG_METRICS>;

/** A value and its evidence. Null means unknown. */
export interface Judgement<T = boolean> {
  value: T | null;
  evidence: Evidence[];
}
