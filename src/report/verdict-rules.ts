import { deduplicate } from '../util/collections.js';
import { formatProseList } from '../util/text.js';
import {
  assessGap,
  assessInconclusive,
  assessMajority,
  createCertainty,
  isMajority,
  type Certainty,
} from './certainty.js';
import {
  computeContrast,
  countRepetitions,
  formatContrast,
  getDirection,
  planSampleSize,
  type Contrast,
  type MetricName,
} from './contrast.js';
import { formatChange, formatFraction, formatPercent } from './format.js';
import { maxBy } from './group.js';
import { planEquivalenceTest } from './stats/planning.js';
import { computeReductionInterval } from './stats/rate.js';
import type { ReportTrial } from './trials.js';

export type AdviceAction = 'keep' | 'cut' | 'guard' | 'unknown';

export interface Conclusion {
  outcome: 'helps' | 'saves-cost' | 'ignored' | 'harms' | 'no-effect' | 'never-fired' | 'untested';
  action: AdviceAction;
  reason: string;
  certainty: Certainty;
}

/** One probe's trials without a section or heading, compared with its trials with it. */
export interface VariantComparison {
  probe: string;
  without: string;
  with: string;
  primary: Contrast;
  hits: Contrast | null;
  solved: Contrast | null;
  calls: Contrast | null;
  tokens: Contrast | null;
}

/** The significance level for one test in each family, used to plan more repetitions. */
export interface AlphaLevels {
  primary: number;
  secondary: number;
}

/** Returns null if the rule does not apply. `probeCount` is the number of probes searched. */
type VerdictRule = (
  comparison: VariantComparison,
  alphas: AlphaLevels,
  probeCount: number,
) => Conclusion | null;

/** The smallest relative cost saving, or absolute change in a rate, that justifies a section. */
export const MIN_EFFECT = 0.2;
/** A non-significant gap of at least this size is worded "May help" instead of "No clear effect". */
const SUGGESTIVE_GAP = 0.4;
const INCONCLUSIVE_TEXT = 'An effect is not ruled out.';

/** `variants` are the names of the variant without the topic and the variant with it. */
export function compareVariants(
  trials: ReportTrial[],
  metric: MetricName,
  variants: [string, string],
): VariantComparison | null {
  const before = trials.filter((trial) => trial.variant === variants[0]);
  const after = trials.filter((trial) => trial.variant === variants[1]);
  const primary = computeContrast(metric, before, after);
  if (!primary || !before[0]) return null;
  return {
    probe: before[0].probe,
    without: variants[0],
    with: variants[1],
    primary,
    hits: metric === 'trap_hit' ? primary : computeContrast('trap_hit', before, after),
    solved: computeContrast('solved', before, after),
    calls: computeContrast('tool_calls', before, after),
    tokens: computeContrast('tokens', before, after),
  };
}

export const getCost = ({ calls, tokens }: VariantComparison): Contrast | null => calls ?? tokens;

/** Evaluates a section on its own probe. The first matching rule decides. */
export function evaluateSection(comparison: VariantComparison, alphas: AlphaLevels): Conclusion {
  for (const rule of [detectHarm, detectBenefit, detectIgnored, detectCostSaving, detectNeverHit]) {
    const conclusion = rule(comparison, alphas, 1);
    if (conclusion) return conclusion;
  }
  return concludeNoSectionEffect(comparison, alphas);
}

/**
 * Evaluates a heading of a user's file on every probe, because its target probe is unknown.
 * For the same reason, a remaining failure does not mean that the heading was ignored.
 */
export function evaluateHeading(
  comparisons: VariantComparison[],
  alphas: AlphaLevels,
): Conclusion & { deciding: VariantComparison | null } {
  const findStrongest = (rule: VerdictRule) => {
    const conclusions = comparisons.flatMap((deciding) => {
      const match = rule(deciding, alphas, comparisons.length);
      return match ? { ...match, reason: `On ${deciding.probe}. ${match.reason}`, deciding } : [];
    });
    return maxBy(conclusions, ({ certainty }) => Number(certainty.level === 'settled'));
  };
  const harm = findStrongest(detectHarm);
  const gain = findStrongest(detectBenefit) ?? findStrongest(detectCostSaving);
  if (harm && gain) return { ...harm, action: 'unknown', reason: `${gain.reason} ${harm.reason}` };
  const deciding = maxBy(comparisons, ({ primary }) => primary.gap) ?? null;
  return gain ?? harm ?? { ...concludeNoHeadingEffect(comparisons, alphas), deciding };
}

/** Tests `solved` too: an agent can avoid the trap by not finishing the task. */
const detectHarm: VerdictRule = ({ primary, hits, solved }, alphas, probeCount) => {
  const worse = [primary, solved].find((contrast) => getDirection(contrast) === 'worse');
  if (!worse) return null;
  const alpha = worse === primary ? alphas.primary : alphas.secondary;
  const certainty = assessGap(worse, alpha, 2 * probeCount);
  const gain = [primary, hits, solved].find((contrast) => getDirection(contrast) === 'better');
  // A higher `calls_to_target` is only a cost, which does not justify cutting a true statement.
  const isProven = worse.significant && !gain && worse.metric !== 'calls_to_target';
  const reason = gain
    ? `Mixed: ${formatContrast(gain)}, but ${formatContrast(worse)}. Read the trials.`
    : `Worse with it: ${formatContrast(worse)}.`;
  return { outcome: 'harms', action: isProven ? 'cut' : 'unknown', reason, certainty };
};

const detectBenefit: VerdictRule = (comparison, alphas, probeCount) => {
  const { primary, hits } = comparison;
  if (getDirection(primary) !== 'better') return null;
  const certainty = assessGap(primary, alphas.primary, probeCount);
  // Reaching the target sooner prevents no failure if the baseline had none.
  if (primary.metric === 'calls_to_target' && !hasBaselineFailure(comparison)) {
    const reason = `Only saves cost: ${formatContrast(primary)}, and no trial hit the trap without it.`;
    return { outcome: 'saves-cost', action: 'keep', reason, certainty };
  }
  let reason = `Helps: ${formatContrast(primary)}${formatCostChange(comparison)}.`;
  const remaining = hits?.after.rate;
  if (remaining && remaining.count > 1 && remaining.rate >= 1 / 3)
    reason += ` The trap was still hit in ${formatFraction(remaining)}, so add a guard as well.`;
  return { outcome: 'helps', action: 'keep', reason, certainty };
};

const detectIgnored: VerdictRule = ({ hits }) => {
  if (!hits?.after.rate || getDirection(hits) === 'better') return null;
  if (!isMajority(hits.after.rate, hits.scripted)) return null;
  const reason = `Ignored: ${formatContrast(hits)}. The instruction does not prevent this failure.`;
  const certainty = assessMajority(hits.after.rate, hits.scripted);
  return { outcome: 'ignored', action: 'guard', reason, certainty };
};

const detectCostSaving: VerdictRule = (comparison, alphas, probeCount) => {
  const cost = getCost(comparison);
  if (!cost || getDirection(cost) !== 'better' || (cost.change ?? 0) > -MIN_EFFECT) return null;
  const reason = `Saves cost, with no other benefit shown: ${formatContrast(comparison.primary)}${formatCostChange(comparison)}.`;
  const certainty = assessGap(cost, alphas.secondary, probeCount);
  return { outcome: 'saves-cost', action: 'keep', reason, certainty };
};

const detectNeverHit: VerdictRule = (comparison) => {
  const { hits } = comparison;
  if (!hits?.before.rate || hasBaselineFailure(comparison)) return null;
  const { total, high } = hits.before.rate;
  const reason = `The trap was never hit without the section (0 of ${total}), so nothing was tested.`;
  const text = `The hit rate could still be up to ${formatPercent(high)}. Try a larger testbed or other seeds.`;
  const certainty = assessInconclusive(hits.scripted, text);
  return { outcome: 'never-fired', action: 'unknown', reason, certainty };
};

function concludeNoSectionEffect(comparison: VariantComparison, alphas: AlphaLevels): Conclusion {
  const { primary, hits } = comparison;
  const figures = deduplicate([primary, hits ?? primary]).map(formatContrast);
  const prefix =
    primary.gap >= SUGGESTIVE_GAP ? 'May help, but not significantly' : 'No clear effect seen';
  const base = { outcome: 'no-effect', reason: `${prefix}: ${figures.join('; ')}.` } as const;
  // Halving a rare failure justifies a section, so `margin` is at most half the baseline rate.
  const margin = Math.min(MIN_EFFECT, (hits?.before.rate?.rate ?? 0) / 2);
  const maxBenefit = computeMaxBenefit(comparison);
  if (maxBenefit < margin && !primary.scripted) {
    const text = `It prevents the failure in at most ${formatPercent(Math.max(0, maxBenefit))} of trials (95% interval). The failure remains, so reword the section or add a guard.`;
    return { ...base, action: 'cut', certainty: createCertainty('settled', text) };
  }
  const repetitions = planRepetitions(comparison, margin, alphas);
  const certainty = assessInconclusive(primary.scripted, INCONCLUSIVE_TEXT, repetitions);
  return { ...base, action: 'unknown', certainty };
}

function concludeNoHeadingEffect(
  comparisons: VariantComparison[],
  alphas: AlphaLevels,
): Conclusion {
  const probes = formatProseList(comparisons.map(({ probe }) => probe));
  const scripted = comparisons.every(({ primary }) => primary.scripted);
  if (!comparisons.some(hasBaselineHit)) {
    const reason = `No trap was hit without it on ${probes}, so nothing was tested.`;
    const text = 'Another heading may give the same instruction, or no probe tests this one.';
    const certainty = assessInconclusive(scripted, text);
    return { outcome: 'never-fired', action: 'unknown', reason, certainty };
  }
  const base = { outcome: 'no-effect', reason: `No clear effect seen on ${probes}.` } as const;
  const maxBenefit = Math.max(0, ...comparisons.map(computeMaxBenefit));
  if (maxBenefit < MIN_EFFECT && !scripted) {
    const text = `On each probe it prevents the failure in at most ${formatPercent(maxBenefit)} of trials (95% interval). Keep it if it covers something that the probes do not test, and cut one heading at a time.`;
    return { ...base, action: 'cut', certainty: createCertainty('settled', text) };
  }
  const estimates = comparisons.map((item) => planRepetitions(item, MIN_EFFECT, alphas));
  const certainty = assessInconclusive(scripted, INCONCLUSIVE_TEXT, Math.max(...estimates));
  return { ...base, action: 'unknown', certainty };
}

/** Returns the upper bound of the hit rate's reduction, or Infinity if another metric improved. */
function computeMaxBenefit(comparison: VariantComparison): number {
  const { primary, hits, solved } = comparison;
  const hasOtherGain =
    (primary !== hits && primary.gap > MIN_EFFECT / 2) ||
    (solved?.gap ?? 0) > MIN_EFFECT / 2 ||
    (getCost(comparison)?.change ?? 0) < -MIN_EFFECT / 2;
  if (hasOtherGain || !hits?.before.rate || !hits.after.rate) return Infinity;
  return computeReductionInterval(hits.before.rate, hits.after.rate).high;
}

/** Estimates the repetitions that confirm the observed gap or rule out `margin`, whichever is less. */
function planRepetitions(comparison: VariantComparison, margin: number, alphas: AlphaLevels) {
  const { primary, hits } = comparison;
  const sizes = [primary, hits ?? primary].map((item) => planSampleSize(item, alphas.primary));
  const remaining = margin - Math.max(0, hits?.gap ?? 0);
  if (hits?.before.rate && remaining > 0)
    sizes.push(planEquivalenceTest(hits.before.rate, remaining));
  return countRepetitions(primary, Math.min(...sizes));
}

const hasBaselineHit = ({ hits }: VariantComparison): boolean => Boolean(hits?.before.rate?.count);

/** True if a trial without the topic hit the trap or never reached a target file. */
const hasBaselineFailure = (comparison: VariantComparison): boolean =>
  hasBaselineHit(comparison) || comparison.primary.before.never > 0;

function formatCostChange(comparison: VariantComparison): string {
  const cost = getCost(comparison);
  if (!cost?.change || Math.abs(cost.change) < MIN_EFFECT) return '';
  return `, with ${formatChange(cost.change)} ${cost.metric === 'tokens' ? 'tokens' : 'tool calls'}`;
}
