import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { InputError, WorkError } from '../util/errors.js';
import { isWithin, resolveRealPath, removeDirectory } from '../util/files.js';
import { getCachePath, createCacheDirectory } from './cache.js';
import type { Variant } from '../testbed/variant.js';
import { hasExited, PROCESS_ID } from '../util/process-id.js';
import { assertFreeSpace } from './disk.js';

/** A temporary directory, registered in the cache so that it can be removed after a crash. */
export interface Lease {
  id: string;
  folder: string;
  /** A `PROCESS_ID`, or a plain PID in a lease from 0.1.0. */
  pid: string | number;
  /** Unset once the user owns the trial, which may then outlive this process. */
  temporary?: boolean;
  owner?: string | undefined;
  /** The condition that was applied, which `gradeAndRecord` stores with the trial. */
  condition?: { variant?: string | Variant; guard?: string; agent?: string };
  trial?: { workspace: string; identity: string; treeHash: string; probe?: string };
}

// A lease's directory is created shortly before its lease.json.
const UNREADABLE_LEASE_MAX_AGE_MS = 60_000;

export const getLeasePath = (id: string, ...parts: string[]): string =>
  getCachePath('leases', id, ...parts);

export async function acquireLease(owner?: string): Promise<Lease> {
  const abandoned = (await listLeases()).filter((lease) => lease.isAbandoned);
  // Ignores failures: another user's directory may not be removable.
  await Promise.allSettled(abandoned.map(releaseLease));
  const lease = { ...createLease(randomBytes(5).toString('hex')), owner };
  await createCacheDirectory(getLeasePath(lease.id));
  try {
    await saveLease(lease);
    await mkdir(lease.folder, { mode: 0o700 }).catch((cause: Error) => {
      throw new WorkError(
        `Cannot create a temporary directory (${cause.message}). Set TMPDIR to a writable directory.`,
        { cause },
      );
    });
    assertFreeSpace(lease.folder);
    return lease;
  } catch (error) {
    await releaseLease(lease);
    throw error;
  }
}

const createLease = (id: string): Lease => ({
  id,
  folder: join(resolveRealPath(tmpdir()), `work-${id}`),
  pid: PROCESS_ID,
  temporary: true,
});

export async function saveLease(lease: Lease): Promise<void> {
  await writeFile(getLeasePath(lease.id, 'next.json'), JSON.stringify(lease));
  await rename(getLeasePath(lease.id, 'next.json'), getLeasePath(lease.id, 'lease.json'));
}

export async function releaseLease(lease: Lease): Promise<void> {
  const workspace = await findWorkspace(lease);
  const dirs = [workspace ?? [], lease.folder].flat().filter(existsSync);
  // `rm` is twice as fast as `fs.rm` on an install, but skips read-only directories.
  await execa('rm', ['-rf', ...dirs], { reject: false });
  for (const dir of [...dirs, getLeasePath(lease.id)]) await removeDirectory(dir);
}

/** Distinguishes `dir` from a later directory at the same path, which must not be removed. */
export async function getDirectoryId(dir: string): Promise<string> {
  const { ino, birthtimeNs } = await lstat(dir, { bigint: true });
  return `${ino}:${birthtimeNs}`;
}

async function findWorkspace({ trial }: Lease): Promise<string | undefined> {
  const identity = trial && (await getDirectoryId(trial.workspace).catch(() => undefined));
  return identity === trial?.identity ? trial?.workspace : undefined;
}

async function listLeases(): Promise<(Lease & { isAbandoned: boolean })[]> {
  const ids = await readdir(getCachePath('leases')).catch(() => []);
  return Promise.all(
    ids.map(async (id) => {
      const { mtimeMs } = await stat(getLeasePath(id)).catch(() => ({ mtimeMs: Date.now() }));
      try {
        const lease = JSON.parse(await readFile(getLeasePath(id, 'lease.json'), 'utf8')) as Lease;
        return {
          ...lease,
          isAbandoned: !mayHoldUserFiles(lease) && hasExited(String(lease.pid), mtimeMs),
        };
      } catch {
        const lease = createLease(id);
        return {
          ...lease,
          isAbandoned:
            !existsSync(lease.folder) && Date.now() - mtimeMs > UNREADABLE_LEASE_MAX_AGE_MS,
        };
      }
    }),
  );
}

/** A user may be working in a trial that was handed over, or in a directory that they chose. */
function mayHoldUserFiles({ trial, temporary, folder }: Lease): boolean {
  if (!trial || (temporary && isWithin(folder, trial.workspace))) return false;
  return existsSync(trial.workspace) || existsSync(folder);
}

/** Finds the lease of the trial that was prepared in `workspace`. */
export async function findLease(workspace: string): Promise<Lease | undefined> {
  const path = resolveRealPath(workspace);
  for (const lease of await listLeases()) {
    if (lease.trial?.workspace === path && (await findWorkspace(lease))) return lease;
  }
  return undefined;
}

/** For `removeTrials`. */
export interface RemoveOptions {
  /** Only these trials. */
  workspaces?: readonly string[];
  /** Only trials that were prepared with this owner. */
  owner?: string;
}

/** Removes prepared trials, except those that another process is using. Returns their paths. */
export async function removeTrials({ workspaces, owner }: RemoveOptions = {}): Promise<string[]> {
  const leases = workspaces
    ? await Promise.all(workspaces.map(getLease))
    : (await listLeases()).filter((lease) => (owner ? lease.owner === owner : !isInUse(lease)));
  const removed: string[] = [];
  for (const lease of leases) {
    const workspace = await findWorkspace(lease);
    await releaseLease(lease);
    if (workspace) removed.push(workspace);
  }
  return removed;
}

async function getLease(workspace: string): Promise<Lease> {
  const lease = await findLease(workspace);
  if (lease) return lease;
  throw new InputError(`${workspace} is not a trial that trapbed prepared. Nothing was removed.`);
}

function isInUse({ pid, trial, isAbandoned }: Lease & { isAbandoned: boolean }): boolean {
  return !isAbandoned && (pid === PROCESS_ID ? !trial : !hasExited(String(pid)));
}
