import { compareRecords, type CompareOptions, type ResultsComparison } from './compare.js';
import { readTrials, type TestbedInput } from './sources.js';

/** Compares two sets of results, each a testbed directory or a saved `report.json`. */
export async function compareResults(
  before: TestbedInput,
  after: TestbedInput,
  options: CompareOptions = {},
): Promise<ResultsComparison> {
  const [earlier, later] = await Promise.all([readTrials(before), readTrials(after)]);
  const comparison = compareRecords(earlier.trials, later.trials, later.probes, options);
  return { ...comparison, notices: [...earlier.notices, ...later.notices, ...comparison.notices] };
}
