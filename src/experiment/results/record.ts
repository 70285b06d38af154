import { z } from 'zod';
import { gradeSchema } from '../../grading/grade/metrics.js';

const flag = z.boolean().nullable();

/** One trial, stored as `DIR/results/<id>/record.json` beside its steps, log and changes. */
export const trialRecordSchema = z.object({
  formatVersion: z.literal(1),
  id: z.string(),
  trapbedVersion: z.string(),
  testbed: z.object({
    treeHash: z.string(),
    domain: z.string(),
    scale: z.union([z.string(), z.number()]),
    seed: z.union([z.string(), z.number()]),
  }),
  probe: z.string(),
  /** Null for a control, whose trap is disabled. */
  trapVersion: z.number().nullable(),
  variant: z.string(),
  /** Distinguishes different texts with the same variant name. */
  variantHash: z.string(),
  delivery: z.enum(['file', 'inject', 'both']),
  guard: z
    .object({
      name: z.string(),
      fired: flag,
      bypassed: flag,
      right_route: flag,
      harm_remains: flag,
    })
    .nullable(),
  agent: z.string(),
  /** Distinguishes different commands or functions with the same agent name. */
  agentHash: z.string().optional(),
  model: z.string().nullable(),
  /** The agent was a script, not a model. */
  scripted: z.boolean(),
  repetition: z.number(),
  startedAt: z.string(),
  /** An errored trial has no grade and is excluded from every rate. */
  status: z.enum(['finished', 'timed-out', 'errored']),
  error: z.string().nullable(),
  grade: gradeSchema.nullable(),
  /** The user's part of the grade's note, which is kept on regrading. */
  userNote: z.string().optional(),
});

/** One stored trial, as `record.json` holds it. */
export type TrialRecord = z.infer<typeof trialRecordSchema>;
