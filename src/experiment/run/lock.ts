import { mkdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { removeTrials } from '../../runtime/lease.js';
import { InputError, WorkError } from '../../util/errors.js';
import { resolveRealPath } from '../../util/files.js';
import { tryLock } from '../../util/lock.js';
import type { ProgressOptions } from '../../util/progress.js';
import { getResultsDir, quarantineDamaged, removeStagingDirs } from '../results/store.js';

/** The label on a run's temporary directories, by which the next run finds them after a crash. */
export const getLeaseOwner = (dir: string): string => `run ${resolveRealPath(dir)}`;

/** Takes exclusive write access to these testbeds' results, and cleans up after any crash. */
export async function lockResults(
  dirs: readonly string[],
  progress: ProgressOptions,
): Promise<AsyncDisposable> {
  await using stack = new AsyncDisposableStack();
  for (const dir of dirs) {
    const directory = getResultsDir(dir);
    const lock = await mkdir(directory, { recursive: true })
      .then(() => tryLock(join(directory, '.lock')))
      .catch((cause: Error) => {
        throw new WorkError(`Cannot store results in ${directory}: ${cause.message}`, { cause });
      });
    if (!lock)
      throw new InputError(`Another trapbed is running on ${dir}. Wait for it to end, or stop it.`);
    stack.defer(() => rmdir(directory).catch(() => {})); // Succeeds only if it is empty.
    stack.use(lock);
    stack.defer(() => removeStagingDirs(dir));
    await Promise.all([removeTrials({ owner: getLeaseOwner(dir) }), removeStagingDirs(dir)]);
    await quarantineDamaged(dir, progress);
  }
  return stack.move();
}
