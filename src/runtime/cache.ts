import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { WorkError } from '../util/errors.js';

/** A path in the user's cache directory, which contains installs and leases. */
export function getCachePath(...parts: string[]): string {
  const { TRAPBED_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  const userCache = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return resolve(TRAPBED_CACHE_DIR || join(XDG_CACHE_HOME || userCache, 'trapbed'), ...parts);
}

export async function createCacheDirectory(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: Error) => {
    throw new WorkError(
      `The cache cannot be written (${error.message}). Set TRAPBED_CACHE_DIR to a writable directory.`,
    );
  });
}
