import jStat from 'jstat';
import { groupByKey } from '../group.js';

/** Trials that differ only in the condition under test. Higher values are worse. */
export interface Stratum {
  before: readonly number[];
  after: readonly number[];
}

export interface HypothesisTestResult {
  /** From -1 to 1: P(`after` is better) - P(`after` is worse), for one trial from each side. */
  gap: number;
  /** Two-sided. */
  p: number;
  /** One-sided, for `after` being worse. */
  pWorse: number;
}

/** Maps each possible sum of the `after` values to its probability. */
type Distribution = Map<number, number>;

const MAX_EXACT_SAMPLE_SIZE = 24;
const EPSILON = 1e-7;

/**
 * Fisher's exact test on values of 0 and 1. With several strata it is the exact form of the
 * Cochran-Mantel-Haenszel test, so unequal sample sizes across testbeds do not cause a false effect.
 */
export function runFisherTest(strata: readonly Stratum[]): HypothesisTestResult {
  const { observed, expected } = computeMoments(strata);
  const distribution = computeNullDistribution(strata);
  const observedProbability = (distribution.get(observed) ?? 0) * (1 + EPSILON);
  const weight = sumOver(strata, (stratum) => countPairs(stratum) / poolValues(stratum).length);
  return {
    gap: (expected - observed) / weight,
    p: sumProbability(distribution, (_, probability) => probability <= observedProbability),
    pWorse: sumProbability(distribution, (sum) => sum >= observed),
  };
}

/** The Wilcoxon rank-sum test, ranked within strata: exact, or a normal approximation if large. */
export function runRankSumTest(values: readonly Stratum[]): HypothesisTestResult {
  const strata = values.map(toRanks);
  const { observed, expected, variance } = computeMoments(strata);
  const shift = observed - expected;
  const gap = (expected - observed) / sumOver(strata, countPairs);
  if (variance === 0) return { gap: 0, p: 1, pWorse: 1 };
  if (strata.flatMap(poolValues).length <= MAX_EXACT_SAMPLE_SIZE) {
    const distribution = computeNullDistribution(strata);
    const isExtreme = (sum: number) => Math.abs(sum - expected) >= Math.abs(shift) - EPSILON;
    const pWorse = sumProbability(distribution, (sum) => sum >= observed);
    return { gap, p: sumProbability(distribution, isExtreme), pWorse };
  }
  const computeTail = (distance: number): number =>
    jStat.normal.cdf(getMinRankStep(strata) / 2 - distance, 0, Math.sqrt(variance));
  return { gap, p: Math.min(1, 2 * computeTail(Math.abs(shift))), pWorse: computeTail(shift) };
}

/** Holm's adjustment: returns p-values that control the family-wise error rate. */
export function adjustHolm(pValues: readonly number[]): number[] {
  const ascending = pValues.toSorted((a, b) => a - b);
  const scaled = ascending.map((p, index) => p * (pValues.length - index));
  return pValues.map((p) => Math.min(1, Math.max(...scaled.slice(0, ascending.indexOf(p) + 1))));
}

const poolValues = ({ before, after }: Stratum): number[] => [...before, ...after];
const countPairs = ({ before, after }: Stratum): number => before.length * after.length;
const sumOver = (strata: readonly Stratum[], getValue: (stratum: Stratum) => number): number =>
  jStat.sum(strata.map(getValue));

/** Replaces values by their mid-ranks, doubled to make them integers. */
function toRanks(stratum: Stratum): Stratum {
  const sorted = poolValues(stratum).sort((a, b) => (a === b ? 0 : a - b));
  const getRank = (value: number): number => sorted.indexOf(value) + sorted.lastIndexOf(value);
  return { before: stratum.before.map(getRank), after: stratum.after.map(getRank) };
}

/** For the continuity correction: with ties, the rank sum changes in larger steps. */
function getMinRankStep(strata: readonly Stratum[]): number {
  const steps = strata.flatMap((stratum) => {
    const levels = [...new Set(poolValues(stratum))].sort((a, b) => a - b);
    return levels.slice(1).map((level, index) => level - (levels[index] ?? 0));
  });
  return Math.min(...steps);
}

function computeMoments(strata: readonly Stratum[]) {
  return {
    observed: sumOver(strata, ({ after }) => jStat.sum(after)),
    expected: sumOver(strata, (stratum) => stratum.after.length * jStat.mean(poolValues(stratum))),
    variance: sumOver(strata, (stratum) => {
      const values = poolValues(stratum);
      return (countPairs(stratum) * jStat.sumsqerr(values)) / (values.length * (values.length - 1));
    }),
  };
}

/** Computes the distribution under random permutation of the side labels within each stratum. */
function computeNullDistribution(strata: readonly Stratum[]): Distribution {
  return strata.map(computeStratumDistribution).reduce((total, next) => {
    const combined: Distribution = new Map();
    for (const [sum, probability] of next) addShifted(combined, total, sum, probability);
    return combined;
  });
}

/** Assigns one group of tied values at a time; the number assigned to `after` is hypergeometric. */
function computeStratumDistribution(stratum: Stratum): Distribution {
  let remaining = poolValues(stratum).length;
  let sumsByOpenSlots = new Map([[stratum.after.length, new Map([[0, 1]])]]);
  for (const ties of groupByKey(poolValues(stratum), (value) => value)) {
    const next = new Map<number, Distribution>();
    for (const [slots, sums] of sumsByOpenSlots) {
      const maxTaken = Math.min(slots, ties.length);
      for (let taken = Math.max(0, slots + ties.length - remaining); taken <= maxTaken; taken++) {
        const target = next.getOrInsertComputed(slots - taken, () => new Map());
        const probability = Number(jStat.hypgeom.pdf(taken, remaining, ties.length, slots));
        addShifted(target, sums, taken * ties[0], probability);
      }
    }
    sumsByOpenSlots = next;
    remaining -= ties.length;
  }
  return sumsByOpenSlots.get(0) ?? new Map();
}

function addShifted(to: Distribution, from: Distribution, shift: number, weight: number): void {
  for (const [sum, p] of from) to.set(sum + shift, (to.get(sum + shift) ?? 0) + p * weight);
}

function sumProbability(
  distribution: Distribution,
  isIncluded: (sum: number, probability: number) => boolean,
): number {
  let total = 0;
  for (const [sum, p] of distribution) if (isIncluded(sum, p)) total += p;
  return Math.min(1, total);
}
