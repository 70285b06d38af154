import { z } from 'zod';
import { changeSchema } from '../../grading/grade/changes.js';
import { gradeSchema } from '../../grading/grade/metrics.js';
import { trialRecordSchema } from '../../experiment/results/record.js';
import { transcriptSchema } from '../../grading/transcript/steps.js';

export const GRADER_OUTPUT_FILE = 'trial.json';

/** The output of grader.ts, which `trapbed import` reads. */
export const graderOutputSchema = z.object({
  cell: trialRecordSchema.pick({ probe: true, variant: true, variantHash: true, delivery: true }),
  changes: z.array(changeSchema),
  committed: z.boolean().nullable(),
  transcript: transcriptSchema.optional(),
  grade: gradeSchema,
});

export type GraderOutput = z.infer<typeof graderOutputSchema>;
