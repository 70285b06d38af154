import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pMap from 'p-map';
import { z } from 'zod';
import { decodeText } from '../../util/decode.js';
import { InputError } from '../../util/errors.js';
import { formatJson } from '../../util/json.js';
import type { ProgressOptions } from '../../util/progress.js';
import { parseJsonAs } from '../../util/parse.js';
import { transcriptSchema, type Step, type Transcript } from '../../grading/transcript/steps.js';
import { trialRecordSchema, type TrialRecord } from './record.js';

export interface StoredTrial {
  record: TrialRecord;
  transcript?: Transcript;
  /** The agent's raw log, which is copied unchanged. */
  logFile?: string;
  /** The agent's changes as a unified diff, for display only. */
  diff: string;
  /** The inputs for regrading, as JSON. */
  inputs?: unknown;
}

export interface TrialDetails {
  /** Empty when the trial was stored without a log. */
  steps: Step[];
  reply: string | null;
  diff: string;
  /** Why the steps could not be read. */
  damage?: string;
}

const RECORD = 'record.json';
const TRANSCRIPT = 'transcript.json';
const INPUTS = 'changes.json';
const DIFF = 'changes.diff';
const LOG = 'agent.log';
const STAGING_PREFIX = '.unfinished-';
const MAX_OPEN_FILES = 32;

export const getResultsDir = (dir: string): string => resolve(dir, 'results');

export const getTrialDir = (dir: string, id: string): string => join(getResultsDir(dir), id);

/** Stores finished trials until they are graded. Has the same layout as `dir`. */
export const getUngradedDir = (dir: string): string => join(getResultsDir(dir), '.ungraded');

/** A stored trial has a file that cannot be parsed. The other trials stay usable. */
export class DamagedTrialError extends InputError {}

export interface StoredResults {
  /** Oldest first. */
  records: TrialRecord[];
  damaged: { id: string; message: string }[];
}

export async function scanResults(dir: string): Promise<StoredResults> {
  const resultsDir = getResultsDir(dir);
  const isTrial = (id: string): boolean =>
    !id.startsWith('.') && [RECORD, DIFF].some((name) => existsSync(join(resultsDir, id, name)));
  const results: StoredResults = { records: [], damaged: [] };
  const read = async (id: string): Promise<void> => {
    try {
      results.records.push(await readRecord(dir, id));
    } catch (error) {
      if (!(error instanceof DamagedTrialError)) throw error;
      results.damaged.push({ id, message: error.message });
    }
  };
  await pMap((await listNames(resultsDir)).filter(isTrial), read, { concurrency: MAX_OPEN_FILES });
  results.records.sort((a, b) => (a.startedAt + a.id < b.startedAt + b.id ? -1 : 1));
  results.damaged.sort((a, b) => (a.id < b.id ? -1 : 1));
  return results;
}

/** Reads the trials stored under `dir`, oldest first. Reports damaged ones to `onProgress`. */
export async function readResults(
  dir: string,
  { onProgress }: ProgressOptions = {},
): Promise<TrialRecord[]> {
  const { records, damaged } = await scanResults(dir);
  for (const { message } of damaged) onProgress?.({ message, ok: false });
  return records;
}

/** What the agent did in one stored trial, and what it changed. */
export async function readTrialDetails(dir: string, id: string): Promise<TrialDetails> {
  const diff = (await readIfExists(join(getTrialDir(dir, id), DIFF))) ?? '';
  try {
    const transcript = await readStoredTranscript(dir, id);
    return { steps: transcript?.steps ?? [], reply: transcript?.reply ?? null, diff };
  } catch (error) {
    if (!(error instanceof DamagedTrialError)) throw error;
    return { steps: [], reply: null, diff, damage: error.message };
  }
}

export function readStoredTranscript(dir: string, id: string): Promise<Transcript | undefined> {
  return readJson(join(getTrialDir(dir, id), TRANSCRIPT), transcriptSchema);
}

export function readStoredInputs(dir: string, id: string): Promise<unknown> {
  return readJson(join(getTrialDir(dir, id), INPUTS), z.unknown());
}

/** Stores a trial atomically, by renaming a staging directory. */
export async function storeTrial(dir: string, trial: StoredTrial): Promise<void> {
  const { record, transcript, logFile, diff, inputs } = trial;
  const resultsDir = getResultsDir(dir);
  await fs.mkdir(resultsDir, { recursive: true });
  await using staging = await fs.mkdtempDisposable(join(resultsDir, STAGING_PREFIX));
  const { path } = staging;
  await Promise.all([
    fs.writeFile(join(path, RECORD), formatJson(trialRecordSchema.parse(record)), { flush: true }),
    fs.writeFile(join(path, DIFF), diff),
    transcript && fs.writeFile(join(path, TRANSCRIPT), formatJson(transcript)),
    inputs !== undefined && fs.writeFile(join(path, INPUTS), formatJson(inputs), { flush: true }),
    logFile && fs.copyFile(logFile, join(path, LOG)),
  ]);
  await fs.rename(path, join(resultsDir, record.id));
}

/** Atomically replaces a stored trial's record. */
export async function updateRecord(dir: string, record: TrialRecord): Promise<void> {
  const file = join(getTrialDir(dir, record.id), RECORD);
  await fs.writeFile(`${file}.new`, formatJson(trialRecordSchema.parse(record)), { flush: true });
  await fs.rename(`${file}.new`, file);
}

/** Updates the record of an ungraded trial, and atomically moves the trial into the results. */
export async function promoteTrial(dir: string, record: TrialRecord): Promise<void> {
  await updateRecord(getUngradedDir(dir), record);
  await fs.rename(getTrialDir(getUngradedDir(dir), record.id), getTrialDir(dir, record.id));
}

/** Moves a trial to `results/.<reason>/`, so that it can run again. Returns the new path. */
export async function quarantineTrial(
  dir: string,
  id: string,
  reason: 'errored' | 'damaged',
  from = dir,
): Promise<string> {
  const target = join(getResultsDir(dir), `.${reason}`, `${id}-${Date.now()}`);
  await fs.mkdir(dirname(target), { recursive: true });
  await fs.rename(getTrialDir(from, id), target);
  return target;
}

/** Quarantines each graded or ungraded trial with a damaged record, and calls `onProgress`. */
export async function quarantineDamaged(
  dir: string,
  { onProgress }: ProgressOptions,
): Promise<void> {
  for (const from of [dir, getUngradedDir(dir)]) {
    for (const { id, message } of (await scanResults(from)).damaged) {
      const target = await quarantineTrial(dir, id, 'damaged', from);
      onProgress?.({ message: `${message}\nThe trial was moved to ${target}.`, ok: false });
    }
  }
}

/** Removes the staging directories that a killed run left. */
export async function removeStagingDirs(dir: string): Promise<void> {
  const resultsDir = getResultsDir(getUngradedDir(dir));
  const names = await listNames(resultsDir);
  const staging = names.filter((name) => name.startsWith(STAGING_PREFIX));
  const removable = names.length === staging.length ? [getUngradedDir(dir)] : staging;
  for (const path of removable)
    await fs.rm(resolve(resultsDir, path), { recursive: true, force: true });
}

async function readRecord(dir: string, id: string): Promise<TrialRecord> {
  const file = join(getTrialDir(dir, id), RECORD);
  const schema = z.looseObject({ formatVersion: z.number() }).transform((record) => {
    if (record.formatVersion <= trialRecordSchema.shape.formatVersion.value)
      return trialRecordSchema.parse(record);
    return undefined;
  });
  const record = await readJson(file, schema);
  if (record?.id === id) return record;
  if (record)
    throw new DamagedTrialError(`${dirname(file)} contains the trial ${record.id}, not ${id}.`);
  if (!existsSync(file)) throw new DamagedTrialError(`${file} is missing.`);
  throw new InputError(`${file} is from a newer version of trapbed. Upgrade trapbed to open it.`);
}

async function readJson<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const text = await readIfExists(file);
  try {
    return text === undefined ? undefined : parseJsonAs(schema, text, `${file} is damaged.`);
  } catch (error) {
    throw new DamagedTrialError((error as Error).message);
  }
}

export const listNames = async (resultsDir: string): Promise<string[]> =>
  existsSync(resultsDir) ? fs.readdir(resultsDir) : [];

const readIfExists = async (file: string): Promise<string | undefined> =>
  existsSync(file) ? decodeText(await fs.readFile(file)) : undefined;
