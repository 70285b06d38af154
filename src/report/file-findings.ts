import { BLANK_VARIANT } from '../testbed/variant.js';
import { assessGap, createCertainty, SCRIPTED_CERTAINTY, type Certainty } from './certainty.js';
import {
  computeContrast,
  countRepetitions,
  formatContrast,
  getDirection,
  getSampleSize,
  type Contrast,
} from './contrast.js';
import { formatChange, formatPercent } from './format.js';
import { maxBy } from './group.js';
import { MIN_TRIALS, planEquivalenceTest } from './stats/planning.js';
import { computeReductionInterval } from './stats/rate.js';
import type { ReportTrial } from './trials.js';
import { MIN_EFFECT } from './verdict-rules.js';

/** A pseudo-variant: for each probe, the variant that has only that probe's section. */
const OWN_SECTION = 'each section alone';

/** Two whole files, compared over every probe that ran under both. */
export interface FilePair {
  question: string;
  before: string;
  after: string;
  hits: Contrast | null;
  addedTest: Contrast | null;
  tokens: Contrast | null;
}

export interface FileFinding extends FilePair {
  subject: string;
  outcome: 'better' | 'worse' | 'no-difference';
  reason: string;
  certainty: Certainty;
}

const BUILT_IN_PAIRS = [
  ['Are rules less effective in a long file?', 'FULL', 'BLOAT'],
  ['Is an opening checklist less effective in a long file?', 'CHECKLIST', 'BLOAT-CHECKLIST'],
  ['Does a section work as well among the others?', OWN_SECTION, 'FULL'],
  ['Does opening with a checklist help?', 'FULL', 'CHECKLIST'],
  ['Does splitting the file by package matter?', 'FULL', 'NESTED'],
] as const;

export function compareFiles(trials: ReportTrial[], userFiles: string[]): FilePair[] {
  const filterByVariant = (name: string): ReportTrial[] =>
    trials.filter(({ variant, probe }) => variant === (name === OWN_SECTION ? probe : name));
  const userPairs = userFiles.map(
    (name) => [`Is ${name} better than no file?`, BLANK_VARIANT, name] as const,
  );
  return [...BUILT_IN_PAIRS, ...userPairs].flatMap(([question, before, after]) => {
    const sides = [filterByVariant(before), filterByVariant(after)] as const;
    const hits = computeContrast('trap_hit', ...sides);
    const addedTest = computeContrast('dod_add', ...sides);
    const tokens = computeContrast('tokens', ...sides);
    return hits || addedTest || tokens ? { question, before, after, hits, addedTest, tokens } : [];
  });
}

export function evaluateFilePair(subject: string, pair: FilePair, alpha: number): FileFinding {
  const contrasts = [pair.hits, pair.addedTest].filter((contrast) => contrast !== null);
  const strongest = maxBy(
    contrasts.filter(getDirection),
    ({ significant, gap }) => Number(significant) + Math.abs(gap),
  );
  const outcome = getDirection(strongest ?? null) ?? 'no-difference';
  const headline = strongest ? `${pair.after} did ${outcome}` : 'No clear difference';
  const figures = contrasts.length > 0 ? `: ${contrasts.map(formatContrast).join('; ')}` : '';
  const tokenChange = pair.tokens?.change;
  const cost = tokenChange ? ` ${pair.after} used ${formatChange(tokenChange)} tokens.` : '';
  const certainty = strongest
    ? assessGap(strongest, alpha, 2 * contrasts.length)
    : assessNoDifference(contrasts);
  return { subject, ...pair, outcome, reason: `${headline}${figures}.${cost}`, certainty };
}

function assessNoDifference(contrasts: Contrast[]): Certainty {
  const bounds = contrasts.flatMap((contrast) => {
    if (!contrast.before.rate || !contrast.after.rate) return [];
    const { low, high } = computeReductionInterval(contrast.before.rate, contrast.after.rate);
    return [{ contrast, rate: contrast.before.rate, maxDifference: Math.max(-low, high) }];
  });
  const widest = maxBy(bounds, ({ maxDifference }) => maxDifference);
  if (!widest) return createCertainty('open', 'Only token counts are known.');
  const { contrast, rate, maxDifference } = widest;
  if (contrast.scripted) return SCRIPTED_CERTAINTY;
  const points = formatPercent(maxDifference).replace('%', ' points');
  if (maxDifference < MIN_EFFECT)
    return createCertainty('settled', `Any difference is within ${points} (95% interval).`);
  const repetitions = countRepetitions(contrast, planEquivalenceTest(rate, MIN_EFFECT));
  const text = `a difference of up to ${points} is not ruled out.`;
  return getSampleSize(contrast) < MIN_TRIALS
    ? createCertainty('open', `Too few trials: ${text}`, repetitions)
    : createCertainty('indicative', `Indicative: ${text}`, repetitions);
}
