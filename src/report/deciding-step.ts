import type { Evidence, Grade } from '../grading/grade/metrics.js';
import type { Step } from '../grading/transcript/steps.js';

/** Finds the step that decided a trial, with the evidence. `metric` is the probe's primary metric. */
export function findDecidingStep(
  grade: Grade,
  steps: readonly Step[],
  metric = 'trap_hit',
): { step: number; text: string } | null {
  const findCitation = (name: string): Evidence | undefined =>
    grade.evidence[name]?.find(({ step }) => step !== undefined && step < steps.length);
  const { step, text } =
    findCitation('trap_hit') ?? (grade.trap_hit ? {} : findCitation(metric)) ?? {};
  const finding = grade.trap_hit ? grade.evidence.trap_hit?.[0]?.text : undefined;
  if (step !== undefined) return { step, text: [...new Set([finding, text])].join(' ').trim() };
  if (finding === undefined) return null;

  // A hit detected from the final files cites no step, so use the last successful edit.
  const citedPaths = grade.evidence.trap_hit?.flatMap(({ path }) => path ?? []) ?? [];
  const isEdit = ({ kind, outcome }: Step): boolean => kind === 'edit' && outcome === 'ok';
  const isCited = (path: string): boolean => citedPaths.some((cited) => path.endsWith(cited));
  const citedEditIndex = steps.findLastIndex((step) => isEdit(step) && step.paths.some(isCited));
  const editIndex = citedEditIndex === -1 ? steps.findLastIndex(isEdit) : citedEditIndex;
  if (editIndex === -1) return null;
  const edit = citedEditIndex === -1 ? 'the last edit' : 'the last edit of that file';
  return { step: editIndex, text: `${finding} Detected in the final files; this is ${edit}.` };
}
