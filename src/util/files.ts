import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { chmod, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** A repository in memory, by POSIX path. */
export type FileMap = ReadonlyMap<string, string | Buffer>;

export type FileEntry = readonly [path: string, content: string | Buffer];

export function writeFiles(dir: string, files: Iterable<FileEntry>): void {
  const created = new Set<string>();
  for (const [path, content] of files) {
    const parent = dirname(path);
    if (!created.has(parent)) mkdirSync(`${dir}/${parent}`, { recursive: true });
    created.add(parent);
    writeFileSync(`${dir}/${path}`, content);
  }
}

/** Resolves the symlinks in `path`, whose last segments need not exist. */
export function resolveRealPath(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute)
    ? realpathSync(absolute)
    : join(resolveRealPath(dirname(absolute)), basename(absolute));
}

export const isWithin = (dir: string, path: string): boolean =>
  (path + sep).startsWith(dir.endsWith(sep) ? dir : dir + sep);

/** Removes `dir` recursively, even if a guard or an agent made part of it read-only. */
export async function removeDirectory(dir: string): Promise<void> {
  // Retries, because a `cp` that a killed run started may still be writing.
  const remove = (): Promise<void> => rm(dir, { recursive: true, force: true, maxRetries: 6 });
  await remove().catch(() => makeWritable(dir).then(remove));
}

async function makeWritable(dir: string): Promise<void> {
  await chmod(dir, 0o700).catch(() => {});
  for (const entry of await readdir(dir, { withFileTypes: true }).catch(() => [])) {
    if (entry.isDirectory()) await makeWritable(join(dir, entry.name));
  }
}

export const isRegularFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
