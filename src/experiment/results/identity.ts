import { toShortHash } from '../../util/hash.js';
import type { AnswerKey } from '../../testbed/key.js';
import { VERSION } from '../../util/version.js';
import type { TrialRecord } from './record.js';

/** The fields that identify a trial within a testbed. */
export interface MatrixCell extends Pick<
  TrialRecord,
  'probe' | 'variant' | 'variantHash' | 'delivery' | 'agent' | 'agentHash' | 'model' | 'repetition'
> {
  guard: string | null;
}

/** The id is a valid directory name, and is deterministic so that a run can resume. */
export function getTrialId(key: AnswerKey, cell: MatrixCell): string {
  const { probe, variant, guard, agent, model, repetition } = cell;
  const labelParts = [probe, variant, guard, agent, model, repetition];
  const hashParts = [key.treeHash, cell.variantHash, cell.delivery, cell.agentHash].filter(Boolean);
  const hash = toShortHash(JSON.stringify([...hashParts, ...labelParts]));
  const labels = labelParts.filter((part) => part !== null).map(String);
  const segments = labels.map((label) => label.replace(/[^\w.-]+/g, '-').slice(0, 30));
  return [...segments, hash.slice(0, 8)].join('_');
}

/** The fields of a record that are known before the agent starts. */
export function createRecordBase(
  key: AnswerKey,
  cell: MatrixCell,
): Omit<TrialRecord, 'guard' | 'scripted' | 'startedAt' | 'status' | 'error' | 'grade'> {
  const { probe, variant, variantHash, delivery, agent, agentHash, model, repetition } = cell;
  const { domain, scale, seed } = key.options;
  return {
    formatVersion: 1,
    id: getTrialId(key, cell),
    trapbedVersion: VERSION,
    testbed: { treeHash: key.treeHash, domain, scale, seed },
    trapVersion: key.traps.find(({ id }) => id === probe)?.version ?? null,
    ...{ probe, variant, variantHash, delivery, agent, agentHash, model, repetition },
  };
}
