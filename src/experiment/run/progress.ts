import type { MatrixCell } from '../results/identity.js';
import type { TrialRecord } from '../results/record.js';
import { truncateToLine } from '../../grading/transcript/print.js';

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatTrialLabel({ probe, variant, guard, model, repetition }: MatrixCell): string {
  return [probe, variant, guard && `+ ${guard}`, model, `#${repetition}`].filter(Boolean).join(' ');
}

export function describeTrial(record: TrialRecord): string {
  const { grade, guard, status, scripted, error } = record;
  const facts = [
    grade ? (grade.solved ? 'solved' : 'not solved') : `errored: ${truncateToLine(error ?? '')}`,
    grade?.trap_hit === true && 'hit the trap',
    grade?.trap_hit === false && 'avoided the trap',
    guard?.fired && 'guard fired',
    guard?.bypassed && 'guard bypassed',
    status === 'timed-out' && 'timed out',
  ];
  const name =
    formatTrialLabel({ ...record, guard: guard?.name ?? null }) + (scripted ? ' (scripted)' : '');
  return `${name}: ${facts.filter(Boolean).join(', ')}`;
}
