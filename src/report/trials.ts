import { deduplicate } from '../util/collections.js';
import type { Grade } from '../grading/grade/metrics.js';
import type { TrialRecord } from '../experiment/results/record.js';
import { formatCount } from './format.js';
import { groupByKey, maxBy } from './group.js';

/** A graded trial that counts towards rates. */
export interface ReportTrial extends TrialRecord {
  grade: Grade;
  /** The agent and model, plus the command hash or delivery if the results have several. */
  subject: string;
}

export interface TrialSelection {
  trials: ReportTrial[];
  /** Which trials were excluded, and why. */
  notices: string[];
}

/** Selects the trials that can be pooled: graded, with the latest trap version and variant text. */
export function selectTrials(records: readonly TrialRecord[]): TrialSelection {
  const notices: string[] = [];
  const graded = dropErrored(records, notices);
  const current = keepLatestVariantText(keepLatestTrapVersion(graded, notices), notices);
  const findAmbiguousNames = (field: 'agentHash' | 'delivery'): string[] =>
    groupByKey(current, formatAgentName)
      .filter((group) => deduplicate(group.map((trial) => trial[field])).length > 1)
      .map(([first]) => formatAgentName(first));
  const multiCommandNames = findAmbiguousNames('agentHash');
  const multiDeliveryNames = findAmbiguousNames('delivery');
  const trials = current.map((trial) => {
    const { agentHash, delivery } = trial;
    const name = formatAgentName(trial);
    const hash = agentHash && multiCommandNames.includes(name) ? ` #${agentHash.slice(0, 6)}` : '';
    const suffix = multiDeliveryNames.includes(name) ? `, by ${delivery}` : '';
    return { ...trial, subject: name + hash + suffix };
  });
  return { trials, notices };
}

export function formatAgentName({ agent, model, scripted }: TrialRecord): string {
  const name = model === null || model === agent ? agent : `${agent} ${model}`;
  return scripted ? `${name} (scripted)` : name;
}

export const formatCondition = ({ variant, guard }: TrialRecord): string =>
  guard ? `${variant} + ${guard.name} guard` : variant;

type GradedRecord = Omit<ReportTrial, 'subject'>;

function dropErrored(records: readonly TrialRecord[], notices: string[]): GradedRecord[] {
  const isGraded = (record: TrialRecord): record is GradedRecord =>
    record.status !== 'errored' && record.grade !== null;
  const errored = records.filter((record) => !isGraded(record));
  const byError = groupByKey(errored, (record) => record.error);
  const mostFrequent = maxBy(byError, (group) => group.length);
  if (mostFrequent) {
    const cause = mostFrequent[0].error?.slice(0, 300) ?? 'none was recorded';
    notices.push(
      `Excluded from every rate: ${formatCount(errored.length, 'errored trial')} of ${records.length}. ` +
        `Most frequent error: ${cause}`,
    );
  }
  return records.filter(isGraded);
}

function keepLatestTrapVersion(trials: GradedRecord[], notices: string[]): GradedRecord[] {
  const groups = groupByKey(trials, (trial) => [trial.probe, trial.trapVersion === null]);
  return groups.flatMap((group) => {
    const versions = deduplicate(group.map((trial) => trial.trapVersion ?? 0));
    versions.sort((a, b) => a - b);
    if (versions.length === 1) return group;
    const kept = group.filter((trial) => trial.trapVersion === versions.at(-1));
    notices.push(
      `${group[0].probe} was run on trap versions ${versions.join(', ')}, which cannot be pooled. ` +
        `Only version ${versions.at(-1)} counts: ${formatCount(group.length - kept.length, 'trial')} excluded.`,
    );
    return kept;
  });
}

// Variant text is rendered from a testbed's facts, so hashes are comparable only within a testbed.
function keepLatestVariantText(trials: GradedRecord[], notices: string[]): GradedRecord[] {
  return groupByKey(trials, (trial) => [trial.testbed.treeHash, trial.variant]).flatMap((group) => {
    const latest = group.reduce((a, b) => (b.startedAt >= a.startedAt ? b : a));
    const kept = group.filter((trial) => trial.variantHash === latest.variantHash);
    if (kept.length < group.length) {
      notices.push(
        `The text of ${latest.variant} changed between trials. Only its latest text counts: ` +
          `${formatCount(group.length - kept.length, 'trial')} excluded.`,
      );
    }
    return kept;
  });
}
