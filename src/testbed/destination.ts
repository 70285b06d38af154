import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readNormalized } from '../util/decode.js';
import { InputError } from '../util/errors.js';
import { hashContent } from '../util/hash.js';
import {
  listFiles,
  MANIFEST_PATH,
  readPageHashes,
  readManifest,
  REBUILDABLE,
  summarizePaths,
  TOUR_PATH,
} from './manifest.js';

export const STAGING_PREFIX = '.trapbed-partial-';
const STAGING = /^\.trapbed-partial-/;
/** Git's internal files. Excludes refs and hooks, which can contain a user's changes. */
const GIT_INTERNALS = /^testbed\/\.git\/(?!refs\b|packed-refs|hooks(?!.*\.sample$))/;

export function assertEmptyDirectory(dir: string): void {
  const names = listEntries(dir);
  if (names.length === 0) return;
  const summary = summarizePaths(names);
  throw new InputError(`${dir} is not empty: it contains ${summary}. Choose another directory.`);
}

/** Throws if writing a testbed to `dir` would overwrite or mix with the user's files. */
export function validateDestination(dir: string, force: boolean): void {
  const manifest = readManifest(dir);
  if (!manifest) return assertEmptyDirectory(dir);
  if (!force) {
    throw new InputError(
      `${dir} already contains a testbed. Choose another directory, or pass --force to replace it.`,
    );
  }
  const userFiles = listFiles(dir, [STAGING, REBUILDABLE, GIT_INTERNALS]).filter(
    (path) =>
      path !== MANIFEST_PATH &&
      (!(path in manifest) || manifest[path] !== hashContent(readNormalized(join(dir, path)))),
  );
  if (isEditedPage(join(dir, TOUR_PATH))) userFiles.push(TOUR_PATH);
  if (userFiles.length > 0) {
    throw new InputError(
      `${dir} contains results, or files that were added or changed since it was written: ${summarizePaths(userFiles)}. Move them, or choose another directory.`,
    );
  }
}

function isEditedPage(file: string): boolean {
  if (!existsSync(file)) return false;
  return !readPageHashes(dirname(file)).has(`${hashContent(readFileSync(file))} ${basename(file)}`);
}

function listEntries(dir: string): string[] {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) throw new InputError(`${dir} is a file, not a directory.`);
  return readdirSync(dir).filter((name) => !STAGING.test(name) && !REBUILDABLE.test(name));
}
