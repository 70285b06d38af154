import pMap from 'p-map';
import type { TrialRecord } from '../../experiment/results/record.js';
import type { TrialDetails } from '../../experiment/results/store.js';
import type { Report } from '../analyse.js';
import { findDecidingStep } from '../deciding-step.js';
import { toPrintable } from '../../util/printable.js';
import { formatCondition, formatAgentName } from '../trials.js';
import { packJson } from './html.js';

const TRIALS_PER_CHUNK = 20;
/** Limits page size: the total characters of all tool outputs, and separately of all diffs. */
const TEXT_BUDGET = 12_000_000;
const MAX_OUTPUT_LENGTH = 4000;
const MAX_DIFF_LENGTH = 200_000;

/** Packs the data for client.js: an index of all trials, and their steps and diffs in chunks. */
export async function packTrials(
  report: Report,
  readDetails: (index: number) => Promise<TrialDetails>,
): Promise<Record<string, string>> {
  const { trials, cells, probes } = report;
  const budget = Math.floor(TEXT_BUDGET / trials.length);
  const chunkCount = Math.ceil(trials.length / TRIALS_PER_CHUNK);
  const packChunk = async (chunkIndex: number): Promise<[string, string]> => {
    const start = chunkIndex * TRIALS_PER_CHUNK;
    const views = trials.slice(start, start + TRIALS_PER_CHUNK).map(async (record, offset) => {
      const metric = probes.find(({ id }) => id === record.probe)?.primaryMetric ?? 'trap_hit';
      return toTrialView(record, await readDetails(start + offset), metric, budget);
    });
    return [`trials-${chunkIndex}`, await packJson(await Promise.all(views))];
  };
  const indexById = new Map(trials.map(({ id }, index) => [id, index]));
  const groups = cells.map(({ subject, probe, condition, trialIds }) => ({
    title: `${probe} under ${condition}, ${subject}`,
    trials: trialIds.map((id) => indexById.get(id)),
  }));
  const included = new Set(groups.flatMap((group) => group.trials));
  const excluded = [...indexById.values()].filter((index) => !included.has(index));
  return {
    index: await packJson({
      perChunk: TRIALS_PER_CHUNK,
      trials: trials.map(toTrialSummary),
      groups: [...groups, { title: 'Excluded from the rates', trials: excluded }],
    }),
    ...Object.fromEntries(await pMap(Array(chunkCount).keys(), packChunk, { concurrency: 4 })),
  };
}

function toTrialSummary(record: TrialRecord): object {
  const { probe, grade, testbed } = record;
  return {
    title: toPrintable(`${probe} under ${formatCondition(record)}, ${formatAgentName(record)}`),
    label: toPrintable(`Repetition ${record.repetition}, seed ${testbed.seed}`),
    status: record.status,
    hit: grade?.trap_hit ?? null,
    solved: grade?.solved ?? null,
    calls: grade?.tool_calls ?? null,
  };
}

function toTrialView(record: TrialRecord, details: TrialDetails, metric: string, budget: number) {
  const { evidence = {}, observations, note, ...metrics } = record.grade ?? {};
  const reasons = Object.entries(evidence).flatMap(([name, items]) =>
    items.map((item) => ({ ...item, name, text: toPrintable(item.text) })),
  );
  const deciding = record.grade && findDecidingStep(record.grade, details.steps, metric);
  const stepBudget = Math.floor(budget / Math.max(1, details.steps.length));
  const guardMetrics = getGuardMetrics(record);
  return {
    id: record.id,
    note: toPrintable([record.error, note].filter(Boolean).join(' ')),
    metrics: { ...metrics, probe: null, findings: null, ...observations, ...guardMetrics },
    reasons,
    deciding: deciding && { ...deciding, text: toPrintable(deciding.text) },
    steps: details.steps.map((step, index) => {
      const limit = Math.min(MAX_OUTPUT_LENGTH, index === deciding?.step ? Infinity : stepBudget);
      return {
        tool: toPrintable(step.subagent ? `${step.tool} (sub-agent)` : step.tool),
        input: truncateText(step.input || step.paths.join(' '), Math.max(300, limit)),
        output: truncateText(step.output ?? '', limit),
        outcome: step.outcome,
      };
    }),
    reply: truncateText(details.reply ?? '', MAX_OUTPUT_LENGTH),
    diff: truncateText(details.diff, Math.min(MAX_DIFF_LENGTH, budget)),
  };
}

function getGuardMetrics({ guard }: TrialRecord): object {
  const entries = Object.entries(guard ?? {}).filter(([name]) => name !== 'name');
  return Object.fromEntries(entries.map(([name, value]) => [`guard_${name}`, value]));
}

function truncateText(text: string, limit: number): string {
  if (text.length <= limit) return toPrintable(text);
  const omittedCount = text.length - limit;
  return `${toPrintable(text.slice(0, limit))}\n[${omittedCount} more characters in the trial's directory]`;
}
