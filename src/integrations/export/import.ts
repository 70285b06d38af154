import { existsSync, globSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { readText } from '../../util/decode.js';
import { InputError } from '../../util/errors.js';
import { loadTestbeds } from '../../testbed/suite-manifest.js';
import { gradeChanges } from '../../grading/grade/grade.js';
import type { ExecutorOptions } from '../../grading/grade/tree/executor.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import { parseJsonAs } from '../../util/parse.js';
import { formatDiff } from '../../experiment/results/diff.js';
import { type MatrixCell, createRecordBase } from '../../experiment/results/identity.js';
import type { TrialRecord } from '../../experiment/results/record.js';
import {
  readResults,
  quarantineTrial,
  quarantineDamaged,
  type StoredTrial,
  storeTrial,
} from '../../experiment/results/store.js';
import { getProbe, getInitialFiles } from '../../testbed/probes.js';
import { tryReadLog } from './log.js';
import { GRADER_OUTPUT_FILE, graderOutputSchema } from './grader-output.js';
import { parseTaskName, toSlug, getTestbedId, type TaskCell } from './task.js';

const SCRIPTED_AGENTS = ['oracle', 'nop'];
const TIMEOUT_EXCEPTION = 'AgentTimeoutError';

const timestampSchema = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)), 'must be a timestamp')
  .nullish();
const timingSchema = z.object({ started_at: timestampSchema, finished_at: timestampSchema });

/** The fields of Harbor's `TrialResult` that a record needs. */
const resultSchema = timingSchema.extend({
  id: z.guid(),
  task_name: z.string(),
  agent_info: z.object({ name: z.string(), model_info: z.object({ name: z.string() }).nullish() }),
  exception_info: z.object({ exception_type: z.string(), exception_message: z.string() }).nullish(),
  agent_execution: timingSchema.nullish(),
});

interface HarborTrial {
  dir: string;
  result: z.infer<typeof resultSchema>;
}

/** For `importResults`. */
export interface ImportOptions extends ExecutorOptions {
  /** A Harbor job's directory, a directory of jobs, or one trial's directory. */
  from: string;
}

/** The result of `importResults`. */
export interface Imported {
  records: TrialRecord[];
  /** Trials that an earlier import stored. */
  known: number;
  /** Trials of other tasks or testbeds. */
  foreign: number;
}

export async function importResults(
  sources: StoredTestbed | string | readonly (StoredTestbed | string)[],
  options: ImportOptions,
): Promise<Imported> {
  const testbeds = await loadTestbeds(sources);
  const found = await findTrials(options.from);
  const matching = found.flatMap((trial) => {
    const task = parseTaskName(trial.result.task_name);
    const testbed = testbeds.find(
      (candidate) =>
        getTestbedId(candidate) === task?.hash &&
        candidate.answerKey.probes.some(({ id }) => id === task.cell.probe),
    );
    return task && testbed ? [{ ...trial, testbed, taskCell: task.cell }] : [];
  });
  if (matching.length === 0) {
    throw new InputError(
      `None of the ${found.length} trials in ${options.from} is of a task that was exported from the testbed given.`,
    );
  }

  for (const { dir } of testbeds) await quarantineDamaged(dir, options);
  const stored = (await Promise.all(testbeds.map(({ dir }) => readResults(dir)))).flat();
  const known = new Map(stored.map((record) => [record.id, record]));
  const counts = new Map<string, number>();
  // A task name has only the variant's slug. Maps slug and hash to the name in a graded trial.
  const variants = new Map<string, string>();
  const countTrial = (record: TrialRecord): number => {
    const { testbed, probe, variant, variantHash, delivery, agent, model } = record;
    if (record.grade) variants.set(toSlug(variant) + variantHash, variant);
    const cell = JSON.stringify([testbed.treeHash, probe, variantHash, delivery, agent, model]);
    const repetition = (counts.get(cell) ?? 0) + 1;
    counts.set(cell, repetition);
    return repetition;
  };
  stored.forEach(countTrial);

  const records: TrialRecord[] = [];
  for (const [index, { testbed, dir, result, taskCell }] of matching.entries()) {
    options.signal?.throwIfAborted();
    const id = `harbor_${result.id}`;
    const previous = known.get(id);
    // Harbor reuses a trial's id on a retry, so a grade can replace an error.
    if (previous?.grade) continue;
    const variant = variants.get(taskCell.variant + taskCell.variantHash) ?? taskCell.variant;
    const trial = await readTrial(testbed, { dir, result }, { ...taskCell, variant }, options);
    if (previous && !trial.record.grade) continue;
    if (previous) await quarantineTrial(testbed.dir, id, 'errored');
    const repetition = previous?.repetition ?? countTrial(trial.record);
    const record = { ...trial.record, id, repetition };
    known.set(id, record);
    await storeTrial(testbed.dir, { ...trial, record });
    records.push(record);
    options.onProgress?.({ message: result.task_name, done: index + 1, total: matching.length });
  }
  const foreign = found.length - matching.length;
  return { records, known: matching.length - records.length, foreign };
}

const getOutputPath = (dir: string): string => join(dir, 'verifier', GRADER_OUTPUT_FILE);

/** Returns the graded trials first, then in order of start time. */
async function findTrials(from: string): Promise<HarborTrial[]> {
  if (!existsSync(from)) throw new InputError(`Cannot read ${from}: there is no such directory.`);
  const patterns = ['result.json', '*/result.json', '*/*/result.json'];
  const files = globSync(patterns, { cwd: from }).map((path) => resolve(from, path));
  files.sort((a, b) => a.length - b.length);
  const trialDirs = new Set<string>();
  const found: HarborTrial[] = [];
  for (const file of files) {
    // Skips files inside a trial's directory, which the agent wrote, and the job's own result.json.
    const ancestors = [resolve(file, '../..'), resolve(file, '../../..')];
    if (ancestors.some((dir) => trialDirs.has(dir))) continue;
    if (!('task_name' in (await readJson(file, z.looseObject({}))))) continue;
    trialDirs.add(dirname(file));
    found.push({ dir: dirname(file), result: await readJson(file, resultSchema) });
  }
  if (found.length === 0) {
    throw new InputError(`${from} contains no Harbor trial. Pass a job directory under jobs/.`);
  }
  const getStartTime = ({ result }: HarborTrial): number =>
    Date.parse(result.started_at ?? '') || 0;
  const countGrades = ({ dir }: HarborTrial): number => Number(existsSync(getOutputPath(dir)));
  return found.sort((a, b) => countGrades(b) - countGrades(a) || getStartTime(a) - getStartTime(b));
}

async function readTrial(
  testbed: StoredTestbed,
  { dir, result }: HarborTrial,
  taskCell: TaskCell,
  options: ExecutorOptions,
): Promise<StoredTrial> {
  const file = getOutputPath(dir);
  const output = existsSync(file) ? await readJson(file, graderOutputSchema) : undefined;
  const logFile = join(dir, 'agent/trajectory.json');
  const transcript = output?.transcript ?? (await tryReadLog(logFile)).transcript;
  const { agent_info: agent, exception_info: exception } = result;
  const timedOut = exception?.exception_type === TIMEOUT_EXCEPTION;
  const error =
    (exception && !timedOut && `${exception.exception_type}: ${exception.exception_message}`) ||
    (!timedOut && transcript?.error?.message) ||
    (output ? null : 'The verifier left no grade.');

  const cell: MatrixCell = {
    ...taskCell,
    variant: output?.cell.variant ?? taskCell.variant,
    agent: `harbor/${agent.name}`,
    model: agent.model_info?.name ?? transcript?.model ?? null,
    guard: null,
    repetition: 1,
  };
  const record: TrialRecord = {
    ...createRecordBase(testbed.answerKey, cell),
    guard: null,
    scripted: SCRIPTED_AGENTS.includes(agent.name) || transcript?.scripted === true,
    startedAt: new Date(result.started_at ?? Date.now()).toISOString(),
    status: error ? 'errored' : timedOut ? 'timed-out' : 'finished',
    error,
    grade: null,
  };
  const log = { transcript, ...(existsSync(logFile) && { logFile }) };
  if (error || !output) return { record, ...log, diff: '' };

  const { changes, committed } = output;
  const { probe } = cell;
  // Regrades if Harbor wrote the log only after the container exited.
  const grade =
    transcript && !output.transcript
      ? await gradeChanges(testbed, { ...options, probe, changes, committed, transcript })
      : output.grade;
  const seconds = getDurationSeconds(result.agent_execution);
  return {
    record: { ...record, grade: { ...grade, seconds: grade.seconds ?? seconds } },
    ...log,
    diff: formatDiff(getInitialFiles(testbed, getProbe(testbed, probe)), changes),
    inputs: { changes, committed, tampered: false, seconds },
  };
}

function getDurationSeconds(span?: z.infer<typeof timingSchema> | null): number | null {
  if (!span?.started_at || !span.finished_at) return null;
  return (Date.parse(span.finished_at) - Date.parse(span.started_at)) / 1000;
}

const readJson = async <T>(file: string, schema: z.ZodType<T>): Promise<T> =>
  parseJsonAs(schema, await readText(file), `${file} is damaged.`);
