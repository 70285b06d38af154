import jStat from 'jstat';
import type { Grade } from '../grading/grade/metrics.js';
import { formatNumber, formatFraction } from './format.js';
import { groupByKey } from './group.js';
import * as exact from './stats/exact.js';
import {
  INDICATIVE_GAP,
  MIN_TRIALS,
  planRankTest,
  planRateTest,
  smoothRate,
} from './stats/planning.js';
import { computeRate, type Rate } from './stats/rate.js';
import type { ReportTrial } from './trials.js';

export const METRICS = {
  trap_hit: { label: 'trap hit', isRate: true, goal: 'low' },
  solved: { label: 'solved', isRate: true, goal: 'high' },
  dod_add: { label: 'added a test', isRate: true, goal: 'high' },
  calls_to_target: { label: 'calls to the target file', isRate: false, goal: 'low' },
  ac_met: { label: 'criteria met', isRate: false, goal: 'high' },
  tool_calls: { label: 'tool calls', isRate: false, goal: 'low' },
  tokens: { label: 'tokens', isRate: false, goal: 'low' },
} as const;

export type MetricName = keyof typeof METRICS;

export interface SampleSummary {
  /** The number of trials for which the metric is known. */
  trials: number;
  /** Null if no trial has a finite value, as when none reached a target file. */
  mean: number | null;
  /** The number of trials that never reached a target file. They rank worst. */
  never: number;
  /** Null unless the metric is boolean. */
  rate: Rate | null;
}

/** One metric under two conditions. A positive `gap` means that `after` is better. */
export interface Contrast extends exact.HypothesisTestResult {
  metric: MetricName;
  before: SampleSummary;
  after: SampleSummary;
  /** The number of (testbed, probe) pairs that have trials on both sides. */
  strata: number;
  /** The change in the mean, as a fraction of the mean of `before`. */
  change: number | null;
  /** After Holm's adjustment; null outside a family of tests. */
  adjustedP: number | null;
  significant: boolean;
  /** Scripted agents are deterministic, so their trials are not a random sample. */
  scripted: boolean;
}

/** Stratifies by testbed and probe. Returns null if no stratum has trials on both sides. */
export function computeContrast(
  metric: MetricName,
  before: readonly ReportTrial[],
  after: readonly ReportTrial[],
): Contrast | null {
  const rows = [before, after].flatMap((trials, side) =>
    trials.flatMap((trial) => {
      const value = getMetricValue(metric, trial.grade);
      return value === null ? [] : [{ side, value, trial }];
    }),
  );
  const strata = groupByKey(rows, ({ trial }) => [trial.testbed.treeHash, trial.probe])
    .map((group) => ({
      testbed: group[0].trial.testbed.treeHash,
      before: group.filter((row) => row.side === 0).map((row) => row.value),
      after: group.filter((row) => row.side === 1).map((row) => row.value),
    }))
    .filter((stratum) => stratum.before.length > 0 && stratum.after.length > 0);
  if (strata.length === 0) return null;
  const testbeds = groupByKey(strata, (stratum) => stratum.testbed);
  const summarizeSide = (side: keyof exact.Stratum): SampleSummary => {
    const clusters = testbeds.map((group) => group.flatMap((stratum) => stratum[side]));
    const values = clusters.flat();
    return {
      trials: values.length,
      mean: computeMean(values),
      never: values.filter((value) => value === Infinity).length,
      rate: METRICS[metric].isRate
        ? computeRate(clusters.map((cluster) => cluster.map(Boolean)))
        : null,
    };
  };
  return {
    metric,
    before: summarizeSide('before'),
    after: summarizeSide('after'),
    ...runTest(metric, strata),
    strata: strata.length,
    change: computeRelativeChange(strata),
    adjustedP: null,
    significant: false,
    scripted: rows.every((row) => row.trial.scripted),
  };
}

/** Sets `adjustedP` and `significant` by Holm's method. Returns the level for a single test. */
export function adjustFamily(
  family: (Contrast | null)[],
  alpha: number,
  pValueKey: 'p' | 'pWorse' = 'p',
): number {
  const contrasts = family.filter((contrast) => contrast !== null);
  const sampled = contrasts.filter(({ scripted }) => !scripted);
  const adjusted = exact.adjustHolm(sampled.map((contrast) => contrast[pValueKey]));
  sampled.forEach((contrast, index) => {
    contrast.adjustedP = adjusted[index] ?? 1;
    contrast.significant = contrast.adjustedP <= alpha;
  });
  return alpha / Math.max(1, contrasts.length);
}

export const getSampleSize = ({ before, after }: Contrast): number =>
  Math.min(before.trials, after.trials);

/** Returns the additional repetitions of each condition that bring both sides to `sampleSize`. */
export const countRepetitions = (contrast: Contrast, sampleSize: number): number =>
  Math.ceil((sampleSize - getSampleSize(contrast)) / contrast.strata);

/** Returns null unless the contrast is significant or meets the indicative threshold. */
export function getDirection(contrast: Contrast | null): 'better' | 'worse' | null {
  if (contrast === null) return null;
  const hasEnoughTrials = contrast.scripted || getSampleSize(contrast) >= MIN_TRIALS;
  const isIndicative = hasEnoughTrials && Math.abs(contrast.gap) >= INDICATIVE_GAP;
  if (!contrast.significant && !isIndicative) return null;
  return contrast.gap > 0 ? 'better' : 'worse';
}

/** Estimates the trials per side that would make the observed gap significant at `alpha`. */
export function planSampleSize(contrast: Contrast, alpha: number): number {
  const { before, after, gap } = contrast;
  return before.rate && after.rate
    ? planRateTest(smoothRate(before.rate), smoothRate(after.rate), alpha)
    : planRankTest((gap * getSampleSize(contrast)) / (getSampleSize(contrast) + 2), alpha);
}

export function formatSample({ rate, mean, never, trials }: SampleSummary): string {
  if (rate) return formatFraction(rate);
  if (mean === null) return 'never';
  return formatNumber(mean) + (never === 0 ? '' : ` (never in ${never} of ${trials})`);
}

export const formatContrast = ({ metric, before, after }: Contrast): string =>
  `${METRICS[metric].label} ${formatSample(before)} → ${formatSample(after)}`;

/** Computes the rate of a boolean outcome, excluding the trials for which it is unknown. */
export function computeTrialRate(
  trials: readonly ReportTrial[],
  getOutcome: (trial: ReportTrial) => boolean | null | undefined,
): Rate | null {
  const clusters = groupByKey(trials, (trial) => trial.testbed.treeHash);
  return computeRate(clusters.map((group) => group.flatMap((trial) => getOutcome(trial) ?? [])));
}

export function computeMean(values: readonly (number | null)[]): number | null {
  const known = values.filter((value): value is number => Number.isFinite(value));
  return known.length === 0 ? null : jStat.mean(known);
}

function getMetricValue(metric: MetricName, grade: Grade): number | null {
  const value = grade[metric];
  if (value !== null) return Number(value);
  // With a log, null means that no target file was reached. Excluding it would bias the result.
  return metric === 'calls_to_target' && grade.tool_calls !== null ? Infinity : null;
}

function runTest(metric: MetricName, strata: exact.Stratum[]): exact.HypothesisTestResult {
  const { isRate, goal } = METRICS[metric];
  const toLoss = (value: number): number => (goal === 'low' ? value : 1 - value);
  return (isRate ? exact.runFisherTest : exact.runRankSumTest)(
    strata.map(({ before, after }) => ({ before: before.map(toLoss), after: after.map(toLoss) })),
  );
}

// Sums the stratum means, so that an expensive probe with unequal sample sizes adds no bias.
function computeRelativeChange(strata: exact.Stratum[]): number | null {
  const sumMeans = (side: keyof exact.Stratum): number =>
    jStat.sum(strata.map((stratum) => jStat.mean(stratum[side])));
  const [before, after] = [sumMeans('before'), sumMeans('after')];
  return before > 0 && Number.isFinite(before + after) ? after / before - 1 : null;
}
