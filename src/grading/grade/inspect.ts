import type { Testbed } from '../../testbed/testbed.js';
import type { Transcript } from '../transcript/steps.js';
import { type Condition, describeCondition } from '../trial/condition.js';
import { findLease } from '../../runtime/lease.js';
import { getProbe, getInitialFiles } from '../../testbed/probes.js';
import { gradeChanges, type GradeOptions, resolveTranscript } from './grade.js';
import type { Grade } from './metrics.js';
import { readChanges, type TrialChanges } from './read-changes.js';
import { isTampered } from './workspace.js';

export interface InspectedTrial extends Condition {
  grade: Grade;
  transcript: Transcript | undefined;
  start: Map<string, string>;
  inputs: TrialChanges & { tampered: boolean; seconds: null };
}

/** Grades a manually run trial, and collects the data needed to store it. */
export async function inspectTrial(
  testbed: Testbed,
  options: GradeOptions & Condition,
): Promise<InspectedTrial> {
  const { probe, workspace } = options;
  const state = await readChanges(testbed, probe, workspace);
  const prepared = (await findLease(workspace))?.condition ?? {};
  const { variant = prepared.variant, guard = prepared.guard, agent = prepared.agent } = options;
  await describeCondition(testbed, { variant, guard }); // Validates the names before grading.

  const applied = await describeCondition(testbed, {
    guard: prepared.guard,
    agent: prepared.agent,
  });
  const tampered = isTampered(workspace, applied.files);
  const transcript = await resolveTranscript(options.transcript);
  return {
    variant,
    guard,
    agent,
    transcript,
    grade: await gradeChanges(testbed, { ...options, ...state, transcript }),
    start: getInitialFiles(testbed, getProbe(testbed, probe)),
    inputs: { ...state, tampered, seconds: null },
  };
}
