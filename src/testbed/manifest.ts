import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readNormalized } from '../util/decode.js';

/** The hash of each file as it was written, by its path in the testbed's directory. */
export type FileHashes = Record<string, string>;

export const MANIFEST_PATH = 'experiment/manifest.json';
export const KEY_PATH = 'experiment/answer-key.json';
export const TOUR_PATH = 'experiment/tour.html';
/** Has a `hash name` line for each page that trapbed wrote in its directory, to detect edits. */
export const PAGE_HASHES_FILE = '.trapbed-written';

/** Reproducible output of installing, building and `trapbed tour`. */
export const REBUILDABLE =
  /^testbed\/(?:.*\/)?(?:node_modules|dist)$|^experiment\/(?:tour\.html|\.trapbed-written)$|(?:^|\/)\.DS_Store$/;

/** Lists the files and symlinks under `dir/prefix`, pruning the paths that match `excludes`. */
export function listFiles(dir: string, excludes: RegExp[], prefix = ''): string[] {
  return readdirSync(join(dir, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = prefix + entry.name;
    if (excludes.some((pattern) => pattern.test(path))) return [];
    return entry.isDirectory() ? listFiles(dir, excludes, `${path}/`) : path;
  });
}

export function readManifest(dir: string): FileHashes | undefined {
  try {
    return JSON.parse(readNormalized(join(dir, MANIFEST_PATH))) as FileHashes;
  } catch {
    return undefined;
  }
}

export function readPageHashes(dir: string): Set<string> {
  const file = join(dir, PAGE_HASHES_FILE);
  return new Set(existsSync(file) ? readNormalized(file).split('\n') : []);
}

export function summarizePaths(paths: readonly string[]): string {
  const more = paths.length > 3 ? ` and ${paths.length - 3} more` : '';
  return paths.slice(0, 3).join(', ') + more;
}
