import jStat from 'jstat';
import wilson from 'wilson-score-interval';

/** A proportion, with its 95% interval. */
export interface Rate {
  count: number;
  total: number;
  rate: number;
  low: number;
  high: number;
}

/**
 * Computes a rate and its Wilson interval from one list of outcomes per testbed. Trials on one
 * testbed are correlated, so the sample size is divided by the design effect.
 */
export function computeRate(testbeds: readonly (readonly boolean[])[]): Rate | null {
  const clusters = testbeds
    .filter((outcomes) => outcomes.length > 0)
    .map((outcomes) => ({ count: outcomes.filter(Boolean).length, total: outcomes.length }));
  if (clusters.length === 0) return null;
  const count = jStat.sum(clusters.map((cluster) => cluster.count));
  const total = jStat.sum(clusters.map((cluster) => cluster.total));
  const rate = count / total;
  const effectiveSize = total / computeDesignEffect(clusters, rate);
  const { left, right } = wilson(rate * effectiveSize, effectiveSize);
  return { count, total, rate, low: count === 0 ? 0 : left, high: count === total ? 1 : right };
}

/** Returns the between-testbed variance of the rate, relative to that of independent trials. */
function computeDesignEffect(clusters: Pick<Rate, 'count' | 'total'>[], rate: number): number {
  const total = jStat.sum(clusters.map((cluster) => cluster.total));
  const clusterCount = clusters.length;
  if (clusterCount === 1 || rate === 0 || rate === 1) return 1;
  const residuals = clusters.map((cluster) => cluster.count - rate * cluster.total);
  const sumOfSquares = jStat.sumsqrd(residuals);
  const effect = (sumOfSquares * clusterCount) / (clusterCount - 1) / (total * rate * (1 - rate));
  // With perfect correlation, each testbed counts as one observation.
  const maxEffect = jStat.sumsqrd(clusters.map((cluster) => cluster.total)) / total;
  return Math.min(maxEffect, Math.max(1, effect));
}

/** Returns Newcombe's 95% interval for `from.rate - to.rate`. */
export function computeReductionInterval(from: Rate, to: Rate): { low: number; high: number } {
  const difference = from.rate - to.rate;
  return {
    low: difference - Math.hypot(from.rate - from.low, to.high - to.rate),
    high: difference + Math.hypot(from.high - from.rate, to.rate - to.low),
  };
}
