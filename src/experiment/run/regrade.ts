import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../util/errors.js';
import { loadTestbed } from '../../testbed/load.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import type { TrialRecord } from '../results/record.js';
import {
  promoteTrial,
  DamagedTrialError,
  readResults,
  readStoredInputs,
  getUngradedDir,
  updateRecord,
} from '../results/store.js';
import { VERSION } from '../../util/version.js';
import { lockResults, getLeaseOwner } from './lock.js';
import { describeTrial } from './progress.js';
import { gradeStoredTrial } from './grade-stored.js';

export interface RegradeOptions extends ProgressOptions {
  /** `false` disables the sandbox, for use inside a container. */
  sandbox?: boolean;
}

export interface RegradeResult {
  records: TrialRecord[];
  /** Ids of the trials whose metrics are now different. */
  changed: string[];
  /** Ids of the trials that errored, belong to another tree, are damaged, or were stored without changes. */
  skipped: string[];
}

/** Grades the stored trials again, and those that could not be graded before. No agent runs. */
export async function regradeResults(
  source: StoredTestbed | string,
  { onProgress, ...options }: RegradeOptions = {},
): Promise<RegradeResult> {
  const testbed = typeof source === 'string' ? await loadTestbed(source) : source;
  const { dir, answerKey } = testbed;
  await using lock = await lockResults([dir], { onProgress });
  const [graded, pending] = await Promise.all([readResults(dir), readResults(getUngradedDir(dir))]);
  const stored = [...graded, ...pending];
  if (stored.length === 0)
    throw new InputError(`${dir} has no stored trials. Use trapbed run to create them.`);

  const owner = getLeaseOwner(dir);
  async function regradeTrial(old: TrialRecord): Promise<TrialRecord | undefined> {
    const from = pending.includes(old) ? getUngradedDir(dir) : dir;
    if (old.status === 'errored' || old.testbed.treeHash !== answerKey.treeHash) return undefined;
    if ((await readStoredInputs(from, old.id)) === undefined) return undefined;
    const regraded = await gradeStoredTrial(testbed, from, old, { ...options, owner });
    const record = { ...regraded, trapbedVersion: VERSION };
    await (from === dir ? updateRecord(dir, record) : promoteTrial(dir, record));
    return record;
  }

  const result: RegradeResult = { records: [], changed: [], skipped: [] };
  for (const old of stored) {
    options.signal?.throwIfAborted();
    const record = await regradeTrial(old).catch((error: unknown) => {
      if (!(error instanceof DamagedTrialError)) throw error;
      onProgress?.({ message: error.message, ok: false });
    });
    const done = result.records.push(record ?? old);
    if (!record) result.skipped.push(old.id);
    else onProgress?.({ message: describeTrial(record), done, total: stored.length });
    if (record && !isDeepStrictEqual(getMetrics(old), getMetrics(record)))
      result.changed.push(old.id);
  }
  return result;
}

const getMetrics = ({ grade, guard }: TrialRecord): object => ({
  ...grade,
  evidence: null,
  note: null,
  guard,
});
