import { readFile, rm, writeFile } from 'node:fs/promises';
import lockfile from 'proper-lockfile';
import { hasExited, PROCESS_ID } from './process-id.js';

const STALE_MS = 60_000;

/** Acquires the lock at `path`, whose parent must exist. Returns undefined if it is already held. */
export async function tryLock(path: string): Promise<AsyncDisposable | undefined> {
  const holderFile = `${path}-holder`;
  const holder = await readFile(holderFile, 'utf8').catch(() => '');
  // A killed process's lock also expires, but only after STALE_MS.
  if (holder && hasExited(holder)) {
    await rm(holderFile, { force: true });
    await rm(path, { recursive: true, force: true });
  }
  const options = { lockfilePath: path, realpath: false, stale: STALE_MS, onCompromised: () => {} };
  const release = await lockfile.lock(path, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
  });
  if (!release) return undefined;
  await using stack = new AsyncDisposableStack();
  stack.defer(() => release().catch(() => {}));
  stack.defer(() => rm(holderFile, { force: true }));
  await writeFile(holderFile, PROCESS_ID);
  return stack.move();
}
