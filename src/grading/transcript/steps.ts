import { z } from 'zod';

/** One tool call, normalised across agents. */
export const stepSchema = z.object({
  kind: z.enum(['read', 'search', 'edit', 'command', 'other']),
  /** The tool name as logged. */
  tool: z.string(),
  /** The shell command, search pattern or a summary of the arguments. */
  input: z.string(),
  /** The file paths in the arguments, as logged. */
  paths: z.array(z.string()),
  /** The tool output, truncated in the middle if long; null if the log omits it. */
  output: z.string().nullable(),
  outcome: z.enum(['ok', 'failed', 'blocked', 'timed-out', 'unknown']),
  subagent: z.boolean(),
  /** The working directory of the call, if logged. */
  cwd: z.string().optional(),
});

export const transcriptSchema = z.object({
  format: z.string(),
  /** Null if the log does not report it. The same applies to the other counts. */
  tool_calls: z.number().nullable(),
  steps: z.array(stepSchema),
  cwd: z.string().nullable(),
  model: z.string().nullable(),
  reply: z.string().nullable(),
  tokens: z.number().nullable(),
  cost_usd: z.number().nullable(),
  seconds: z.number().nullable(),
  /** A provider error or an agent crash, which invalidates the trial. */
  error: z.object({ kind: z.enum(['auth', 'provider', 'crash']), message: z.string() }).nullable(),
  /** The log is truncated mid-line, so it cannot prove the absence of an action. */
  cut: z.boolean().optional(),
  /** The log contains the agent's final event. */
  ended: z.boolean().optional(),
  /** The agent stopped because it exceeded its budget in US dollars. */
  overBudget: z.boolean().optional(),
  /** A scripted agent wrote the log. */
  scripted: z.boolean().optional(),
  /** Describes the input that was skipped. */
  warnings: z.array(z.string()),
});

/** One tool call, in the same form for every agent. */
export type Step = z.infer<typeof stepSchema>;
/** An agent's log, as steps and totals. */
export type Transcript = z.infer<typeof transcriptSchema>;
