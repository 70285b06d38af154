// Sample-size planning. Each `plan*` function returns the trials per side needed for 80% power.
import jStat from 'jstat';
import type { Rate } from './rate.js';

export const ALPHA = 0.05;
/** A gap of 2/3 is indicative without being significant. The epsilon absorbs rounding error. */
export const INDICATIVE_GAP = 2 / 3 - 1e-9;
/** The smallest sample per side that can be indicative. */
export const MIN_TRIALS = 3;

const getZScore = (p: number): number => jStat.normal.inv(p, 0, 1);
const Z_POWER = getZScore(0.8);
const Z_ALPHA = getZScore(1 - ALPHA / 2);

/** Returns P(X >= `count`) for X ~ Binomial(`total`, 0.5). */
export const computeBinomialTail = (count: number, total: number): number =>
  1 - jStat.binomial.cdf(count - 1, total, 0.5);

/** Returns the one-sided probability of `INDICATIVE_GAP` if both rates are 0.5, the worst case. */
export function computeRateGapProbability(beforeSize: number, afterSize: number): number {
  let probability = 0;
  for (let count = 0; count / afterSize <= 1 - INDICATIVE_GAP; count++) {
    const mass = computeBinomialTail(count, afterSize) - computeBinomialTail(count + 1, afterSize);
    const minBeforeCount = Math.ceil((count / afterSize + INDICATIVE_GAP) * beforeSize);
    probability += mass * computeBinomialTail(minBeforeCount, beforeSize);
  }
  return probability;
}

/** The same for counts without ties, by the normal approximation to the Mann-Whitney statistic. */
export function computeRankGapProbability(beforeSize: number, afterSize: number): number {
  const pairCount = beforeSize * afterSize;
  const maxStatistic = Math.floor((pairCount * (1 - INDICATIVE_GAP)) / 2);
  const deviation = Math.sqrt((pairCount * (beforeSize + afterSize + 1)) / 12);
  return jStat.normal.cdf(maxStatistic + 0.5, pairCount / 2, deviation);
}

/** Laplace smoothing. An observed rate such as 3 of 3 would underestimate the sample size. */
export const smoothRate = ({ count, total }: Rate): number => (count + 1) / (total + 2);

/** For a difference between two rates (Fleiss, with continuity correction). */
export function planRateTest(rateA: number, rateB: number, alpha: number): number {
  const gap = Math.abs(rateA - rateB);
  if (gap === 0) return Infinity;
  const mean = (rateA + rateB) / 2;
  const alphaTerm = getZScore(1 - alpha / 2) * Math.sqrt(2 * mean * (1 - mean));
  const powerTerm = Z_POWER * Math.sqrt(rateA * (1 - rateA) + rateB * (1 - rateB));
  const uncorrected = ((alphaTerm + powerTerm) / gap) ** 2;
  return Math.ceil((uncorrected / 4) * (1 + Math.sqrt(1 + 4 / (uncorrected * gap))) ** 2);
}

/** For the rank-sum test (Noether). */
export const planRankTest = (gap: number, alpha: number): number =>
  Math.ceil((getZScore(1 - alpha / 2) + Z_POWER) ** 2 / (1.5 * gap ** 2));

/** For showing that two equal rates differ by less than `margin`. */
export function planEquivalenceTest(rate: Rate, margin: number): number {
  const p = smoothRate(rate);
  return Math.ceil((2 * p * (1 - p) * (Z_ALPHA + Z_POWER) ** 2) / margin ** 2);
}

/** For showing that one rate is above or below 0.5. */
export function planMajorityTest(rate: Rate): number {
  const p = smoothRate(rate);
  return Math.ceil(((Z_ALPHA / 2 + Z_POWER * Math.sqrt(p * (1 - p))) / (p - 0.5)) ** 2);
}
