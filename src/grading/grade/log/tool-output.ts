import { TRUNCATION_MARKER } from '../../transcript/builder.js';
import type { AgentAction } from '../../transcript/actions.js';
import type { ActionTrace } from './trace.js';

const MIN_DISTINCTIVE_LINE_LENGTH = 20;

export const collapseWhitespace = (text: string): string => text.replace(/\s+/g, ' ').trim();

/**
 * Returns the output of the step at `index`, or null if the log omits it. For a successful read
 * with no logged output, returns the original content of the file.
 */
export function getStepOutput(
  { transcript, testbed, actions }: ActionTrace,
  index: number,
): string | null {
  const step = transcript.steps[index];
  if (step?.output !== null) return step?.output ?? '';
  if (step.kind === 'edit' || step.kind === 'other' || step.outcome === 'blocked') return '';
  if (step.kind !== 'read' || step.outcome !== 'ok') return null;
  const paths = actions.find((action) => action.step === index)?.reads ?? [];
  return paths.map((path) => testbed.files.get(path) ?? '').join('\n');
}

export const isIncompleteOutput = (output: string | null): boolean =>
  output === null || output.includes(TRUNCATION_MARKER);

/** Whether `action` returned content of the file at `path` to the agent. */
export function hasReadFile(trace: ActionTrace, action: AgentAction, path: string): boolean {
  const step = trace.transcript.steps[action.step];
  const isNamed = action.reads.includes(path) && action.ran && action.outcome !== 'failed';
  if (isNamed && (step?.kind === 'read' || action.outcome === 'passed')) return true;
  const lines = (trace.testbed.files.get(path) ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= MIN_DISTINCTIVE_LINE_LENGTH && !line.startsWith('import '));
  const matchCount = lines.filter((line) => step?.output?.includes(line)).length;
  // If the command does not name the file (xargs, grep -r), 80% of its lines must match, to exclude
  // similar files.
  return isNamed ? matchCount > 0 : matchCount > 0 && matchCount >= lines.length * 0.8;
}
