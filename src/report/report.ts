import { join, resolve } from 'node:path';
import { InputError, assertDefined } from '../util/errors.js';
import type { ProgressOptions } from '../util/progress.js';
import { readTrialDetails } from '../experiment/results/store.js';
import { analyseRecords, type AnalyseOptions, type Report } from './analyse.js';
import { formatCount } from './format.js';
import { packTrials } from './page/trial-data.js';
import { renderReportPage } from './page/page.js';
import { saveFiles } from './save.js';
import { extractDesign, poolTrials, readSources, type TestbedInput } from './sources.js';
import { formatCsv, formatScorecard } from './tables.js';

/** Options for `writeReport`. */
export interface ReportOptions extends AnalyseOptions, ProgressOptions {
  /** The output directory. If set, nothing is written to the testbed directories. */
  out?: string;
}

/** A report and the paths of its files. */
export interface WrittenReport extends Report {
  /** Absolute paths, the page first. Empty when there are no results. */
  written: string[];
}

const SCORECARD_PATH = 'experiment/scorecard.md';

/** Reads the results of one or more testbeds, and writes the page, scorecard, CSV and JSON. */
export async function writeReport(
  testbeds: TestbedInput,
  options: ReportOptions = {},
): Promise<WrittenReport> {
  const sources = await readSources(testbeds);
  if (sources.length === 0)
    throw new InputError('`testbeds` must name at least one testbed; received none.');
  const keys = sources.map(({ testbed }) => testbed.answerKey);
  const trials = poolTrials(sources);
  const records = trials.map(({ record }) => record);
  const report = analyseRecords(records, extractDesign(keys), options);
  report.notices.unshift(...sources.flatMap(({ notices }) => notices));
  if (records.length === 0) return { ...report, written: [] };

  options.onProgress?.({ message: `Reporting on ${formatCount(records.length, 'trial')}` });
  const packed = await packTrials(report, async (index) => {
    options.signal?.throwIfAborted();
    const { dir, id } = assertDefined(trials[index], 'a trial');
    const { damage, ...details } = await readTrialDetails(dir, id);
    if (damage) report.notices.push(`The page omits a trial's steps: ${damage}`);
    return details;
  });
  const { suggestedAgentsFile } = report;
  const productNames = keys.map(({ product }) => product.name);
  const files: Record<string, string> = {
    'report.html': renderReportPage(report, packed, productNames),
    'report.json': `${JSON.stringify(report)}\n`,
    'report.csv': formatCsv(records),
    ...(suggestedAgentsFile !== null && { 'AGENTS.suggested.md': suggestedAgentsFile }),
  };
  const batches: [string, Record<string, string>][] =
    options.out === undefined
      ? sources.map(({ testbed, records: ownRecords }, index) => [
          testbed.dir,
          { ...(index === 0 && files), [SCORECARD_PATH]: formatScorecard(ownRecords) },
        ])
      : [[resolve(options.out), { ...files, 'scorecard.md': formatScorecard(records) }]];
  const notices = [...report.notices];
  for (const [dir, batch] of batches) notices.push(...(await saveFiles(dir, batch)));
  const written = batches.flatMap(([dir, batch]) =>
    Object.keys(batch).map((name) => join(dir, name)),
  );
  return { ...report, notices, written };
}
