import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../util/errors.js';
import { hasExited, PROCESS_ID } from '../util/process-id.js';
import { assertEmptyDirectory, STAGING_PREFIX } from './destination.js';

interface AtomicWriteOptions {
  /** Validates the destination before and after `populate`. Default: it must be new or empty. */
  check?: (dir: string) => void;
  signal?: AbortSignal;
}

/** Calls `populate` on a staging directory inside `out`, then moves its contents into `out`. */
export async function writeAtomically<T>(
  out: string,
  populate: (stagingDir: string) => Promise<T>,
  { check = assertEmptyDirectory, signal }: AtomicWriteOptions = {},
): Promise<T> {
  if (typeof out !== 'string' || out === '')
    throw new InputError(`Expected an output directory; received ${JSON.stringify(out)}.`);
  const dir = resolve(out);
  let created: string | undefined;
  let stagingDir: string | undefined;
  try {
    check(dir);
    created = fs.mkdirSync(dir, { recursive: true });
    removeStaleStaging(dir);
    stagingDir = fs.mkdtempSync(join(dir, `${STAGING_PREFIX}${PROCESS_ID}-`));
    const result = await populate(stagingDir);
    // Yields to the event loop, to handle a SIGINT received during synchronous writes.
    await setImmediate();
    await setImmediate();
    signal?.throwIfAborted();
    check(dir);
    for (const name of fs.readdirSync(stagingDir)) {
      if (fs.existsSync(join(dir, name)))
        fs.renameSync(join(dir, name), join(stagingDir, `old-${name}`));
      fs.renameSync(join(stagingDir, name), join(dir, name));
    }
    created = undefined;
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new InputError(`Cannot write to ${dir}: ${error.message}`, { cause: error });
  } finally {
    if (stagingDir) fs.rmSync(stagingDir, { recursive: true, force: true });
    if (created) removeEmptyDirectories(dir, created);
  }
}

/** Removes the staging directories of processes that have exited. */
function removeStaleStaging(dir: string): void {
  for (const name of fs.readdirSync(dir).filter((name) => name.startsWith(STAGING_PREFIX))) {
    const processId = name.slice(STAGING_PREFIX.length).replace(/-?\w*$/, '');
    const createdMs = fs.statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs;
    if (!processId || hasExited(processId, createdMs))
      fs.rmSync(join(dir, name), { recursive: true, force: true });
  }
}

/** Removes `dir` and its ancestors up to `top`, while they are empty. Another writer may share them. */
function removeEmptyDirectories(dir: string, top: string): void {
  for (let current = dir; current.startsWith(top); current = dirname(current)) {
    if (fs.readdirSync(current).length > 0) return;
    fs.rmdirSync(current);
  }
}
