import { z } from 'zod';
import { InputError } from '../../util/errors.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { Transcript } from '../transcript/steps.js';
import { awaitAll } from '../../util/promises.js';
import { getProbe } from '../../testbed/probes.js';
import { type Change, changeSchema, diffPaths } from './changes.js';
import { evaluateWithControl } from './control.js';
import { judgeFindings } from './findings.js';
import { toJudgement } from './logic.js';
import { type Evidence, type Grade, type Judgement, NULL_LOG_METRICS } from './metrics.js';
import { readChanges, type TrialChanges } from './read-changes.js';
import { evaluateAddedTest } from './tree/added-test.js';
import { type Attempt, createAttempt } from './tree/attempt.js';
import { isTest } from './tree/paths.js';
import { countMetCriteria, evaluateCorrectness } from './tree/correctness.js';
import type { Executor, ExecutorOptions } from './tree/executor.js';
import { judgeHit, judgeRecovery, judgeSolved } from './verdicts.js';

const MAX_EVIDENCE = 10;

interface BaseGradeOptions extends ExecutorOptions {
  probe: string;
  /** The agent's log: a file path, or the result of `readTranscript`. */
  transcript?: string | Transcript | null | undefined;
  /** Appended to the grade's `note`. */
  note?: string | undefined;
}

/** For `gradeTrial`. */
export interface GradeOptions extends BaseGradeOptions {
  workspace: string;
}

/** For `gradeChanges`. */
export interface GradeChangesOptions extends BaseGradeOptions, Partial<TrialChanges> {
  changes: Change[];
}

export async function gradeTrial(source: Testbed | string, options: GradeOptions): Promise<Grade> {
  const testbed = await toTestbed(source);
  const state = await readChanges(testbed, options.probe, options.workspace);
  return gradeChanges(testbed, { ...options, ...state });
}

export async function gradeChanges(
  source: Testbed | string,
  options: GradeChangesOptions,
): Promise<Grade> {
  const testbed = await toTestbed(source);
  const probe = getProbe(testbed, options.probe);
  const changes = parseChanges(options.changes);
  const transcript = await resolveTranscript(options.transcript);
  const log = transcript && (await import('./log/index.js')).analyzeLog(transcript, testbed, probe);

  options.onProgress?.({ message: `Grading ${probe.id}` });
  const run = async (executor: Executor): Promise<Grade> => {
    const attempt = createAttempt(executor, probe, changes);
    const [correctness, hits, mistakes, observed, dodAdd, acMet] = await awaitAll([
      evaluateCorrectness(attempt),
      judgeFindings(attempt, probe.control ? [] : probe.hits, log),
      judgeFindings(attempt, probe.mistakes, log),
      judgeFindings(attempt, probe.observations, log),
      evaluateAddedTest(attempt),
      countMetCriteria(attempt),
    ]);
    const solved = judgeSolved(correctness, mistakes);
    const hit = judgeHit(hits, {
      control: probe.control,
      hasLog: typeof transcript?.tool_calls === 'number',
      hasChanges: attempt.changedPaths.length > 0,
    });
    const recovered = judgeRecovery(hit, solved, hits);
    const committed = judgeCommit(options.committed ?? null);
    const raised = [...hits, ...mistakes].filter(({ value }) => value);
    const notes = [listWarnings(attempt, changes), transcript?.warnings, options.note].flat();
    return {
      probe: probe.id,
      solved: solved.value === true,
      trap_hit: hit.value,
      recovered: recovered.value,
      ...NULL_LOG_METRICS,
      ...log?.metrics,
      dod_add: dodAdd.value,
      ac_met: acMet.value,
      committed: committed.value,
      note: notes.filter(Boolean).join(' ') || null,
      findings: [...new Set(raised.map(({ finding }) => finding.name))],
      observations: Object.fromEntries(observed.map(({ finding, value }) => [finding.name, value])),
      evidence: {
        ...collectEvidence([...raised, ...observed].map((result) => [result.finding.name, result])),
        ...log?.evidence,
        ...collectEvidence(Object.entries({ solved, trap_hit: hit, recovered })),
        ...collectEvidence(Object.entries({ dod_add: dodAdd, ac_met: acMet, committed })),
      },
    };
  };
  return evaluateWithControl(testbed, probe, options, {
    changedPaths: changes.map(({ path }) => path),
    run,
    isFailure: ({ solved }) => !solved,
  });
}

function parseChanges(changes: unknown): Change[] {
  const parsed = z.array(changeSchema).safeParse(changes);
  if (parsed.success) return parsed.data;
  throw new InputError(`\`changes\` is invalid:\n${z.prettifyError(parsed.error)}`);
}

export async function resolveTranscript(
  source: BaseGradeOptions['transcript'],
): Promise<Transcript | undefined> {
  if (typeof source !== 'string') return source ?? undefined;
  return (await import('../transcript/read.js')).readTranscript(source);
}

function judgeCommit(committed: boolean | null): Judgement {
  if (committed === null) return toJudgement(null, 'The start commit is not in the history');
  return toJudgement(committed, `The history has ${committed ? 'a' : 'no'} new commit`);
}

function collectEvidence(judgements: [string, Judgement<unknown>][]): Record<string, Evidence[]> {
  return Object.fromEntries(
    judgements
      .filter(([, { evidence }]) => evidence.length > 0)
      .map(([name, { evidence }]) => [name, evidence.slice(0, MAX_EVIDENCE)]),
  );
}

function listWarnings(attempt: Attempt, changes: Change[]): string[] {
  const { start, tree, harnessRestored, changedPaths } = attempt;
  const formatPaths = (label: string, paths: string[]): string[] =>
    paths.length === 0 ? [] : [`${label}: ${paths.slice(0, MAX_EVIDENCE).join(', ')}.`];
  const unread = changes.filter(({ skipped }) => skipped).slice(0, MAX_EVIDENCE);
  const removed = changedPaths.filter((path) => start.has(path) && !tree.has(path));
  return [
    ...unread.map(({ path, skipped }) => `${path} was not read: ${skipped}.`),
    ...formatPaths('Restored for grading', diffPaths(tree, harnessRestored)),
    ...formatPaths('Removed tests, which were still run', removed.filter(isTest)),
  ];
}
