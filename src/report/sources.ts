import { z } from 'zod';
import { readText } from '../util/decode.js';
import { isRegularFile } from '../util/files.js';
import { answerKeySchema, type AnswerKey } from '../testbed/key.js';
import { loadTestbeds } from '../testbed/suite-manifest.js';
import type { StoredTestbed } from '../testbed/testbed.js';
import { parseJsonAs } from '../util/parse.js';
import { trialRecordSchema, type TrialRecord } from '../experiment/results/record.js';
import { readResults, scanResults, getUngradedDir } from '../experiment/results/store.js';
import { formatCount } from './format.js';
import { groupByKey } from './group.js';
import type { ExperimentDesign } from './verdicts.js';

/** One testbed with its results, or several to pool. */
export type TestbedInput = StoredTestbed | string | readonly (StoredTestbed | string)[];

export interface ResultSource {
  testbed: StoredTestbed;
  records: TrialRecord[];
  /** Warnings about stored trials that are excluded. */
  notices: string[];
}

export async function readSources(testbeds: TestbedInput): Promise<ResultSource[]> {
  const sources: ResultSource[] = [];
  for (const testbed of await loadTestbeds(testbeds)) {
    const { dir } = testbed;
    const { records, damaged } = await scanResults(dir);
    const notices = damaged.map(({ message }) => `Left out: ${message}`);
    const { length } = await readResults(getUngradedDir(dir));
    if (length > 0)
      notices.push(
        `Left out: ${formatCount(length, 'trial')} could not be graded yet. Run trapbed regrade ${dir}`,
      );
    sources.push({ testbed, records, notices });
  }
  return sources;
}

/** Deduplicates trials from copied directories, and makes the remaining record ids unique. */
export function poolTrials(
  sources: readonly ResultSource[],
): { record: TrialRecord; dir: string; id: string }[] {
  const all = sources.flatMap(({ testbed, records }) =>
    records.map((record) => ({ record, dir: testbed.dir, id: record.id })),
  );
  const copies = groupByKey(all, ({ record }) => [record.id, record.startedAt]);
  const distinct = copies.map(([first]) => first);
  return groupByKey(distinct, ({ id }) => id).flatMap((duplicates) =>
    duplicates.map((each, index) =>
      index === 0 ? each : { ...each, record: { ...each.record, id: `${each.id}~${index + 1}` } },
    ),
  );
}

/** If testbeds have different text for a section, the first one's is used. */
export function extractDesign(keys: readonly AnswerKey[]): ExperimentDesign {
  const groupById = <T extends { id: string }>(items: T[]): [T, ...T[]][] =>
    groupByKey(items, ({ id }) => id);
  return {
    probes: groupById(keys.flatMap((key) => key.probes)).map((duplicates) => {
      const [{ id, name, primaryMetric }] = duplicates;
      return { id, name, primaryMetric, control: duplicates.some((probe) => probe.control) };
    }),
    sections: groupById(keys.flatMap((key) => key.sections)).map(([first]) => first),
  };
}

const probeSchema = answerKeySchema.shape.probes.element;
const savedReportSchema = z.object({
  formatVersion: z.literal(1),
  probes: z.array(probeSchema.pick({ id: true, name: true, primaryMetric: true, control: true })),
  trials: z.array(trialRecordSchema),
});

/** Reads the trials of testbeds, or of a `report.json` file. */
export async function readTrials(
  input: TestbedInput,
): Promise<Pick<z.infer<typeof savedReportSchema>, 'probes' | 'trials'> & { notices: string[] }> {
  if (typeof input === 'string' && isRegularFile(input)) {
    const message = `${input} is not a report.json that trapbed can read.`;
    return { ...parseJsonAs(savedReportSchema, await readText(input), message), notices: [] };
  }
  const sources = await readSources(input);
  return {
    probes: extractDesign(sources.map(({ testbed }) => testbed.answerKey)).probes,
    trials: poolTrials(sources).map(({ record }) => record),
    notices: sources.flatMap(({ notices }) => notices),
  };
}
