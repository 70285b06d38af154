import { deduplicate } from '../util/collections.js';
import type { AnswerKey } from '../testbed/key.js';
import { BLANK_VARIANT } from '../testbed/variant.js';
import { createCertainty } from './certainty.js';
import { adjustFamily, getSampleSize } from './contrast.js';
import { compareFiles, evaluateFilePair, type FileFinding } from './file-findings.js';
import { maxBy } from './group.js';
import { ALPHA } from './stats/planning.js';
import type { ReportTrial } from './trials.js';
import {
  compareVariants,
  evaluateHeading,
  evaluateSection,
  getCost,
  type Conclusion,
  type VariantComparison,
} from './verdict-rules.js';

/** The part of an answer key that analysis needs. */
export interface ExperimentDesign {
  probes: Pick<AnswerKey['probes'][number], 'id' | 'name' | 'primaryMetric' | 'control'>[];
  sections: AnswerKey['sections'];
}

/** A section of trapbed's AGENTS.md, or a heading of a user's file. */
export interface VerdictTopic {
  /** The section's id, or the name of the variant that omits the heading. */
  id: string;
  title: string;
  /** The user's file that the heading is from; null for a section. */
  file: string | null;
}

/** The conclusion from one subject's trials about one topic. */
export interface Verdict extends Conclusion {
  topic: VerdictTopic;
  subject: string;
  comparisons: VariantComparison[];
  deciding: VariantComparison | null;
}

/** For the family of costs, `solved` and whole files. Small, so the total stays near `ALPHA`. */
const SECONDARY_ALPHA = 0.005;
const WHOLE_FILE_VARIANTS = ['FULL', 'CHECKLIST', 'BLOAT', 'BLOAT-CHECKLIST', 'NESTED'];

export const formatTopic = ({ id, title, file }: VerdictTopic): string =>
  file ? `${title} (in ${file})` : `${id} ${title}`;

export function listTopics(
  trials: readonly ReportTrial[],
  { sections }: ExperimentDesign,
): VerdictTopic[] {
  const variants = deduplicate(trials.map((trial) => trial.variant));
  const files = listUserFiles(variants, sections);
  const headings = variants.flatMap((id) => {
    const matches = files.filter((name) => id.startsWith(`${name}-no-`));
    const file = maxBy(matches, (name) => name.length);
    return file ? [{ id, title: id.slice(`${file}-no-`.length), file }] : [];
  });
  const sectionTopics = sections
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ id, heading }) => ({ id, title: heading, file: null }));
  return [...headings, ...sectionTopics];
}

/** Evaluates every topic and pair of whole files on one subject's unguarded `trials`. */
export function evaluateSubject(
  subject: string,
  trials: readonly ReportTrial[],
  topics: readonly VerdictTopic[],
  design: ExperimentDesign,
): { verdicts: Verdict[]; files: FileFinding[] } {
  const compared = topics.map((topic) => ({
    topic,
    comparisons: compareTopic(topic, trials, design),
  }));
  const allComparisons = compared.flatMap(({ comparisons }) => comparisons);
  const pairs = compareFiles(
    trials.filter((trial) => design.sections.some(({ id }) => id === trial.probe)),
    listUserFiles(deduplicate(trials.map((trial) => trial.variant)), design.sections),
  );
  const primaryFamily = allComparisons.map(({ primary }) => primary);
  const secondaryFamily = [
    ...allComparisons.flatMap((comparison) => [getCost(comparison), comparison.solved]),
    ...pairs.flatMap(({ hits, addedTest }) => [hits, addedTest]),
  ];
  const alphas = {
    primary: adjustFamily(primaryFamily, ALPHA),
    secondary: adjustFamily(secondaryFamily, SECONDARY_ALPHA),
  };
  const verdicts = compared.map(({ topic, comparisons }): Verdict => {
    const [first] = comparisons;
    const base = { topic, subject, comparisons };
    if (!first) return { ...base, ...concludeUntested(topic), deciding: null };
    if (topic.file) return { ...base, ...evaluateHeading(comparisons, alphas) };
    return { ...base, ...evaluateSection(first, alphas), deciding: first };
  });
  const files = pairs.map((pair) => evaluateFilePair(subject, pair, alphas.secondary));
  return { verdicts, files };
}

function listUserFiles(variants: string[], sections: AnswerKey['sections']): string[] {
  const sectionVariants = sections.flatMap(({ id }) => [id, `FULL-no-${id}`]);
  const builtIn = [BLANK_VARIANT, ...WHOLE_FILE_VARIANTS, ...sectionVariants];
  const others = variants.filter((name) => !builtIn.includes(name));
  return others.filter((name) => !others.some((stem) => name.startsWith(`${stem}-no-`)));
}

/** A heading is compared on every probe, and a section on the probe that has its id. */
function compareTopic(
  { id, file }: VerdictTopic,
  trials: readonly ReportTrial[],
  { probes }: ExperimentDesign,
): VariantComparison[] {
  return probes.flatMap((probe) => {
    if (!file && probe.id !== id) return [];
    const probeTrials = trials.filter((trial) => trial.probe === probe.id);
    // Selects by sample size only: selecting by result would inflate the false positive rate.
    const compareLargest = (...pairs: [string, string][]): VariantComparison | undefined =>
      maxBy(
        pairs.flatMap((pair) => compareVariants(probeTrials, probe.primaryMetric, pair) ?? []),
        ({ primary }) => getSampleSize(primary),
      );
    const comparison = file
      ? compareLargest([id, file])
      : (compareLargest([BLANK_VARIANT, id], [`FULL-no-${id}`, 'FULL']) ??
        compareLargest([BLANK_VARIANT, 'FULL'], [BLANK_VARIANT, 'CHECKLIST']));
    return comparison ?? [];
  });
}

function concludeUntested({ id, file }: VerdictTopic): Conclusion {
  const requiredVariants = file ? `${id} and ${file}` : `${BLANK_VARIANT} and ${id}`;
  const reason = `Not tested: it needs trials with a known result under both ${requiredVariants}, on one testbed.`;
  return { outcome: 'untested', action: 'unknown', reason, certainty: createCertainty('open') };
}
