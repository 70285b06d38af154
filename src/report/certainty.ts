import { countRepetitions, METRICS, planSampleSize, type Contrast } from './contrast.js';
import { formatCount, formatInterval, formatPercent, formatPValue } from './format.js';
import * as planning from './stats/planning.js';
import type { Rate } from './stats/rate.js';

/** The strength of the evidence for a conclusion. */
export interface Certainty {
  level: 'settled' | 'indicative' | 'open' | 'scripted';
  /** For an indicative conclusion: its probability when there is no true effect. */
  chance: number | null;
  /** Estimated additional repetitions of each condition needed to reach `settled`. */
  moreRepetitions: number | null;
  text: string;
}

/** Appends the `repetitions` estimate to `text`, unless it is infinite. */
export function createCertainty(
  level: Certainty['level'],
  text = '',
  repetitions = Infinity,
): Certainty {
  if (!Number.isFinite(repetitions)) return { level, chance: null, moreRepetitions: null, text };
  const moreRepetitions = Math.max(1, repetitions);
  const estimate = `About ${formatCount(moreRepetitions, 'more repetition')} of each condition would settle it.`;
  return { level, chance: null, moreRepetitions, text: `${text} ${estimate}`.trim() };
}

export const SCRIPTED_CERTAINTY = createCertainty(
  'scripted',
  'Scripted agent: this demonstrates the mechanism, and says nothing about any model.',
);

export function assessInconclusive(scripted: boolean, text = '', repetitions?: number): Certainty {
  return scripted ? SCRIPTED_CERTAINTY : createCertainty('open', text, repetitions);
}

/** For a contrast that has a direction. `testCount` is the number of contrasts it was picked from. */
export function assessGap(contrast: Contrast, alpha: number, testCount: number): Certainty {
  const { scripted, significant, adjustedP, p, metric, before, after } = contrast;
  if (scripted) return SCRIPTED_CERTAINTY;
  if (significant) {
    const text = `Significant: ${formatPValue(adjustedP ?? p)} after Holm's adjustment.`;
    return createCertainty('settled', text);
  }
  const probability = METRICS[metric].isRate
    ? planning.computeRateGapProbability(before.trials, after.trials)
    : planning.computeRankGapProbability(before.trials, after.trials);
  const chance = 1 - (1 - probability) ** testCount;
  const text = `Indicative: chance alone gives a gap of at least 2/3 up to ${formatPercent(chance)} of the time.`;
  const repetitions = countRepetitions(contrast, planSampleSize(contrast, alpha));
  return { ...createCertainty('indicative', text, repetitions), chance };
}

/** True if the interval is above 50%, or the rate meets the indicative threshold. */
export function isMajority(rate: Rate, scripted: boolean): boolean {
  const hasEnoughTrials = scripted || rate.total >= planning.MIN_TRIALS;
  return rate.low > 0.5 || (hasEnoughTrials && rate.rate >= planning.INDICATIVE_GAP);
}

export function assessMajority(rate: Rate, scripted: boolean): Certainty {
  if (scripted) return SCRIPTED_CERTAINTY;
  if (rate.low > 0.5) return createCertainty('settled', `The rate is ${formatInterval(rate)}.`);
  const chance = planning.computeBinomialTail(rate.count, rate.total);
  const text = `Indicative: a true rate of 50% would give this result ${formatPercent(chance)} of the time.`;
  const repetitions = planning.planMajorityTest(rate) - rate.total;
  return { ...createCertainty('indicative', text, repetitions), chance };
}
