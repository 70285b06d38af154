import { deduplicate } from '../util/collections.js';
import { getByName } from '../util/errors.js';
import type { TrialRecord } from '../experiment/results/record.js';
import { VERSION } from '../util/version.js';
import { buildAdvice, suggestAgentsFile, type Advice } from './advice.js';
import { buildCells, isControl, listExtraRates, type ResultCell, type ExtraRate } from './cells.js';
import { computeMean } from './contrast.js';
import type { FileFinding } from './file-findings.js';
import { formatCount } from './format.js';
import { groupByKey, maxBy } from './group.js';
import { evaluateGuards, type GuardFinding } from './guard-findings.js';
import { evaluateSubject, listTopics, type ExperimentDesign, type Verdict } from './verdicts.js';
import { selectTrials, type ReportTrial } from './trials.js';

export interface AnalyseOptions {
  /** The model whose results decide the advice. Default: the one with the most failures. */
  decidingModel?: string;
}

/** The content of `report.json`. */
export interface Report {
  formatVersion: 1;
  trapbedVersion: string;
  /** Warnings about excluded trials and the limits of the results. */
  notices: string[];
  /** The name of each combination of agent and model, as used in the rest of the report. */
  subjects: string[];
  /** The subject that decides the advice: the weakest, unless `decidingModel` is set. */
  decidedBy: string | null;
  /** The recommended action for each section and heading. */
  advice: Advice[];
  /** Each subject's verdict on each section and heading. */
  verdicts: Verdict[];
  /** Comparisons of whole files: the effects of length and order, and the token cost. */
  files: FileFinding[];
  /** Hit rates of the probes that have no section. */
  extras: ExtraRate[];
  guards: GuardFinding[];
  probes: ExperimentDesign['probes'];
  cells: ResultCell[];
  /** Null when no section was tested. */
  suggestedAgentsFile: string | null;
  /** Every record, including those excluded from the rates. */
  trials: TrialRecord[];
}

export const VALIDITY_NOTE =
  'A testbed shows whether an instruction works, not how often the failure happens in your repository.';

/** Computes the report from trial records, without any I/O. */
export function analyseRecords(
  records: readonly TrialRecord[],
  design: ExperimentDesign,
  { decidingModel }: AnalyseOptions = {},
): Report {
  const { trials, notices } = selectTrials(records);
  const unguarded = trials.filter((trial) => trial.guard === null && !isControl(trial, design));
  const subjects = listSubjects(trials).sort();
  const topics = listTopics(unguarded, design);
  const evaluations = subjects.map((subject) =>
    evaluateSubject(subject, filterBySubject(unguarded, subject), topics, design),
  );
  const verdicts = evaluations.flatMap((evaluation) => evaluation.verdicts);
  // Scripted agents affect the advice only if no model was run.
  const modelTrials = trials.filter((trial) => !trial.scripted);
  const eligible = listSubjects(modelTrials.length > 0 ? modelTrials : trials);
  const eligibleVerdicts = verdicts.filter(({ subject }) => eligible.includes(subject));
  const decidedBy =
    decidingModel === undefined
      ? findWeakestSubject(unguarded, eligibleVerdicts)
      : resolveSubject(decidingModel, trials);
  const advice = topics.flatMap((topic) => buildAdvice(topic, verdicts, eligible, decidedBy) ?? []);
  const cells = buildCells(trials, design);
  return {
    formatVersion: 1,
    trapbedVersion: VERSION,
    notices: [...warnOfNoTrials(records, trials), ...notices, ...listCaveats(trials)],
    subjects,
    decidedBy,
    advice,
    verdicts,
    files: evaluations.flatMap((evaluation) => evaluation.files),
    guards: evaluateGuards(trials),
    extras: listExtraRates(cells, design),
    probes: design.probes,
    cells,
    suggestedAgentsFile: suggestAgentsFile(advice, design.sections),
    trials: [...records],
  };
}

const listSubjects = (items: { subject: string }[]): string[] =>
  deduplicate(items.map(({ subject }) => subject));

const filterBySubject = (trials: ReportTrial[], subject: string): ReportTrial[] =>
  trials.filter((trial) => trial.subject === subject);

/** Ranks subjects by hits plus unsolved trials, on the conditions that all of them ran if any. */
function findWeakestSubject(trials: ReportTrial[], verdicts: Verdict[]): string | null {
  const tested = verdicts.filter(({ outcome }) => outcome !== 'untested');
  const subjects = listSubjects(tested.length > 0 ? tested : verdicts);
  const groups = groupByKey(
    trials.filter((trial) => subjects.includes(trial.subject)),
    (trial) => [trial.probe, trial.variant],
  );
  const shared = groups.filter((group) => listSubjects(group).length === subjects.length);
  const countFailures = ({ grade }: ReportTrial): number =>
    Number(grade.trap_hit === true) + Number(!grade.solved);
  const getFailureScore = (subject: string): number => {
    const means = (shared.length > 0 ? shared : groups).map((group) =>
      computeMean(filterBySubject(group, subject).map(countFailures)),
    );
    return computeMean(means) ?? 0;
  };
  return maxBy(subjects, getFailureScore) ?? null;
}

/** `name` is a subject's full name, or a model or agent that matches exactly one subject. */
function resolveSubject(name: string, trials: ReportTrial[]): string {
  const matches = trials.filter(({ model, agent }) =>
    [model?.toLowerCase(), agent.toLowerCase()].includes(name.trim().toLowerCase()),
  );
  const [first, ...others] = listSubjects(matches);
  return first && others.length === 0 ? first : getByName('model', name, listSubjects(trials));
}

function warnOfNoTrials(records: readonly TrialRecord[], trials: ReportTrial[]): string[] {
  if (trials.length > 0) return [];
  return records.length === 0
    ? ['There are no results yet. Create some with `trapbed run` or `trapbed grade --record`.']
    : ['Every trial errored, so there are no verdicts. Check the setup with `trapbed doctor`.'];
}

function listCaveats(trials: ReportTrial[]): string[] {
  const testbedCount = deduplicate(trials.map((trial) => trial.testbed.treeHash)).length;
  const unknownCount = trials.filter(
    ({ trapVersion, grade }) => trapVersion !== null && grade.trap_hit === null,
  ).length;
  return [
    trials.some((trial) => trial.scripted) &&
      'Agents marked "scripted" are scripts, not models. Their results say nothing about any model.',
    unknownCount > 0 &&
      `trap_hit is unknown in ${formatCount(unknownCount, 'trial')}, for example because there is no log or the agent did nothing. Hit rates exclude those trials.`,
    testbedCount > 1 &&
      `Results from ${testbedCount} testbeds are pooled. Conditions are compared within each testbed, and intervals widen where testbeds disagree.`,
    trials.some((trial) => trial.variant === 'NESTED') &&
      'When started at the repository root, Codex loads only the root AGENTS.md of NESTED.',
  ].filter((caveat) => caveat !== false);
}
