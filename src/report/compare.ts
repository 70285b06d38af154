import { deduplicate } from '../util/collections.js';
import { getByName, InputError } from '../util/errors.js';
import type { TrialRecord } from '../experiment/results/record.js';
import { BLANK_VARIANT } from '../testbed/variant.js';
import { formatProseList } from '../util/text.js';
import { assessGap, type Certainty } from './certainty.js';
import {
  adjustFamily,
  computeContrast,
  getDirection,
  getSampleSize,
  type Contrast,
} from './contrast.js';
import { formatCount } from './format.js';
import { groupByKey } from './group.js';
import type { ExperimentDesign } from './verdicts.js';
import { ALPHA, planRateTest } from './stats/planning.js';
import { formatCondition, selectTrials, type ReportTrial } from './trials.js';

/** Options for `compareResults`. */
export interface CompareOptions {
  /** Use only this variant of the earlier results. */
  beforeVariant?: string;
  /** Use only this variant of the later results. */
  afterVariant?: string;
}

export interface MetricChange {
  /** The subject, probe and condition. */
  where: string;
  contrast: Contrast;
  certainty: Certainty;
}

/** How later results differ from earlier ones. */
export interface ResultsComparison {
  /** True if there is at least one regression. */
  worse: boolean;
  regressions: MetricChange[];
  /** Changes with a gap of at least 2/3 that are not significant. They do not set `worse`. */
  suspects: MetricChange[];
  /** The number of hypothesis tests. */
  tests: number;
  notices: string[];
}

/** The trials of one subject, probe and condition on each side. */
interface TrialPairing {
  subject: string;
  probe: string;
  condition: string;
  before: ReportTrial[];
  after: ReportTrial[];
}

/** Tests whether the later trials are worse than the earlier, on the same testbeds and probes. */
export function compareRecords(
  earlier: readonly TrialRecord[],
  later: readonly TrialRecord[],
  probes: ExperimentDesign['probes'],
  options: CompareOptions = {},
): ResultsComparison {
  const baseline = filterByVariant(earlier, options.beforeVariant);
  // `later` often comes from a copy of the earlier directory, so it can repeat the baseline.
  const getTrialKey = ({ id, startedAt, testbed }: TrialRecord): string =>
    `${id} ${startedAt} ${testbed.treeHash}`;
  const baselineKeys = new Set(baseline.map(getTrialKey));
  const newRecords = filterByVariant(later, options.afterVariant).filter(
    (record) => !baselineKeys.has(getTrialKey(record)),
  );
  const [before, after] = [selectTrials(baseline), selectTrials(newRecords)];
  if (before.trials.length === 0)
    throw createNoDataError('The earlier results have no graded trial.');
  if (after.trials.length === 0)
    throw createNoDataError('The later results have no new graded trial.');

  const pairings = pairTrials(before.trials, after.trials);
  const tests = computeContrasts(pairings.filter(hasBothSides), probes);
  if (tests.length === 0) {
    throw createNoDataError(
      'The two results share no probe, trap version and variant on one testbed. Generate both testbeds ' +
        'with the same options, and name differing variants with --before-variant and --after-variant.',
    );
  }
  const contrasts = tests.map(({ contrast }) => contrast);
  // The tests are one-sided, but sample-size planning takes a two-sided level.
  const alpha = 2 * adjustFamily(contrasts, ALPHA, 'pWorse');
  const changes = tests
    .filter((test) => getDirection(test.contrast) === 'worse')
    .map((test) => ({ ...test, certainty: assessGap(test.contrast, alpha, tests.length) }));
  // Scripted agents are deterministic, so their changes need no significance test.
  const isRegression = ({ contrast }: MetricChange) => contrast.significant || contrast.scripted;
  return {
    worse: changes.some(isRegression),
    regressions: changes.filter(isRegression),
    suspects: changes.filter((change) => !isRegression(change)),
    tests: tests.length,
    notices: [
      ...before.notices.map((notice) => `Before: ${notice}`),
      ...after.notices.map((notice) => `After: ${notice}`),
      ...warnOfUnpairedTrials(pairings),
      ...warnOfLowPower(contrasts, alpha),
    ],
  };
}

const hasBothSides = ({ before, after }: TrialPairing) => before.length > 0 && after.length > 0;

const createNoDataError = (reason: string): InputError =>
  new InputError(`Nothing to compare. ${reason}`);

function filterByVariant(records: readonly TrialRecord[], name?: string): readonly TrialRecord[] {
  if (name === undefined) return records;
  const variant = getByName('variant', name, deduplicate(records.map((record) => record.variant)));
  return records.filter((record) => record.variant === variant);
}

/** Pairs by name. If each side has a single subject or variant, pairs those despite their names. */
function pairTrials(before: ReportTrial[], after: ReportTrial[]): TrialPairing[] {
  const listNames = (field: 'subject' | 'variant'): string[][] =>
    [before, after].map((side) => deduplicate(side.map((trial) => trial[field])));
  const createLabeler = (field: 'subject' | 'variant', ignored?: string) => {
    const sides = listNames(field).map((names) => names.filter((name) => name !== ignored));
    const isOneToOne = sides.every((names) => names.length === 1);
    const label = deduplicate(sides.flat()).join(' → ');
    return (trial: ReportTrial) => (isOneToOne && trial[field] !== ignored ? label : trial[field]);
  };
  const getSubject = createLabeler('subject');
  // The blank variant pairs only with itself, unless each side has exactly one variant.
  const hasSingleVariants = listNames('variant').every((names) => names.length === 1);
  const getVariant = createLabeler('variant', hasSingleVariants ? undefined : BLANK_VARIANT);
  const getKey = (trial: ReportTrial) => ({
    subject: getSubject(trial),
    probe: trial.probe,
    condition: formatCondition({ ...trial, variant: getVariant(trial) }),
  });
  const afterTrials = new Set(after);
  const groups = groupByKey([...before, ...after], (trial) => [getKey(trial), trial.trapVersion]);
  return groups.map((group) => ({
    ...getKey(group[0]),
    before: group.filter((trial) => !afterTrials.has(trial)),
    after: group.filter((trial) => afterTrials.has(trial)),
  }));
}

/** Tests each pairing, and each condition pooled over its probes to detect small regressions. */
function computeContrasts(
  pairings: readonly TrialPairing[],
  probes: ExperimentDesign['probes'],
): Omit<MetricChange, 'certainty'>[] {
  const conditionGroups = groupByKey(pairings, ({ subject, condition }) => [subject, condition]);
  const pooledGroups = conditionGroups.filter((group) => group.length > 1);
  return [...pairings.map((pair): [TrialPairing] => [pair]), ...pooledGroups].flatMap((group) => {
    const [{ subject, probe, condition }] = group;
    const isSingleProbe = group.length === 1;
    const primary = isSingleProbe && probes.find(({ id }) => id === probe)?.primaryMetric;
    const where = `${subject}, ${isSingleProbe ? probe : 'all probes'} under ${condition}`;
    const before = group.flatMap((pair) => pair.before);
    const after = group.flatMap((pair) => pair.after);
    return deduplicate([primary || 'trap_hit', 'trap_hit', 'solved'] as const).flatMap((metric) => {
      const contrast = computeContrast(metric, before, after);
      return contrast ? { where, contrast } : [];
    });
  });
}

function warnOfUnpairedTrials(pairings: readonly TrialPairing[]): string[] {
  const unpaired = pairings
    .filter((pair) => !hasBothSides(pair))
    .map(({ subject, probe, condition }) => `${probe} under ${condition} for ${subject}`);
  if (unpaired.length === 0) return [];
  const listed =
    unpaired.length > 4 ? [...unpaired.slice(0, 3), `${unpaired.length - 3} more`] : unpaired;
  return [
    `Not compared, because only one side has trials of that trap version: ${formatProseList(deduplicate(listed))}.`,
  ];
}

function warnOfLowPower(contrasts: Contrast[], alpha: number): string[] {
  const sampleSize = Math.min(...contrasts.filter(({ scripted }) => !scripted).map(getSampleSize));
  const requiredSize = planRateTest(0.2, 0.8, alpha);
  if (sampleSize >= requiredSize) return [];
  return [
    `With ${formatCount(sampleSize, 'trial')} per side this check has low power. Detecting a rise in ` +
      `one probe's hit rate from 20% to 80% needs about ${requiredSize} trials per side.`,
  ];
}
