import { computeMean, computeTrialRate } from './contrast.js';
import { formatFraction, formatInterval } from './format.js';
import { groupByKey } from './group.js';
import type { ExperimentDesign } from './verdicts.js';
import type { Rate } from './stats/rate.js';
import { formatCondition, type ReportTrial } from './trials.js';

/** The aggregate of one subject's trials of one probe under one condition. */
export interface ResultCell {
  subject: string;
  probe: string;
  /** True if the probe's trap is disabled. */
  control: boolean;
  variant: string;
  /** The variant, and the guard if there is one. */
  condition: string;
  hit: Rate | null;
  solved: Rate | null;
  toolCalls: number | null;
  tokens: number | null;
  trialIds: string[];
}

/** The hit rate of a probe that has no section in the answer key, and so gets no verdict. */
export interface ExtraRate extends Pick<ResultCell, 'subject' | 'probe' | 'condition'> {
  name: string;
  hit: Rate;
}

export const isControl = ({ trapVersion, probe }: ReportTrial, design: ExperimentDesign): boolean =>
  trapVersion === null && design.probes.some(({ id, control }) => id === probe && control);

export function buildCells(trials: readonly ReportTrial[], design: ExperimentDesign): ResultCell[] {
  const getKey = (trial: ReportTrial) => ({
    subject: trial.subject,
    probe: trial.probe,
    control: isControl(trial, design),
    variant: trial.variant,
    condition: formatCondition(trial),
  });
  return groupByKey(trials, getKey).map((group) => ({
    ...getKey(group[0]),
    hit: computeTrialRate(group, ({ grade }) => grade.trap_hit),
    solved: computeTrialRate(group, ({ grade }) => grade.solved),
    toolCalls: computeMean(group.map(({ grade }) => grade.tool_calls)),
    tokens: computeMean(group.map(({ grade }) => grade.tokens)),
    trialIds: group.map((trial) => trial.id),
  }));
}

export const listExtraRates = (cells: ResultCell[], design: ExperimentDesign): ExtraRate[] =>
  cells.flatMap(({ subject, probe, condition, hit }) => {
    if (!hit || design.sections.some(({ id }) => id === probe)) return [];
    const name = design.probes.find(({ id }) => id === probe)?.name ?? probe;
    return [{ subject, probe, condition, name, hit }];
  });

export const formatExtraRate = ({ probe, name, condition, hit }: ExtraRate): string =>
  `${probe} (${name}) under ${condition}: hit in ${formatFraction(hit)}, a rate of ${formatInterval(hit)}.`;
