import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type FileMap, isWithin } from '../../util/files.js';
import { type Change, toChange } from './changes.js';

const MAX_FILE_BYTES = 5_000_000;
const MAX_CHANGED_BYTES = 50_000_000;
const MAX_NEW_FILES = 5000;

const IGNORED_NAMES = new Set(['.git', 'node_modules', '.pnpm-store', '.DS_Store']);
const OUTPUT_DIRECTORIES = new Set(['dist', 'coverage', '.data', '.cache']);

// Files written by a variant or a guard, and the agents' own state directories.
const CONDITION_PATH =
  /(^|\/)(AGENTS|CLAUDE|GEMINI)\.md$|^(\.(agents|claude|codex|gemini|opencode)|opencode\.json|\.github\/workflows\/up-to-date\.yml)$/;

/** Diffs `workspace` against `start` without git, so ignored files are included. */
export function scanWorkspace(workspace: string, start: FileMap): Change[] {
  const root = realpathSync(workspace);
  const changes: Change[] = [];
  const deleted = new Set(start.keys());
  let remainingBytes = MAX_CHANGED_BYTES;

  const added: string[] = [];
  const compareFile = (path: string): void => {
    const bytes = readFileWithin(root, path, Math.min(MAX_FILE_BYTES, remainingBytes));
    const before = start.get(path);
    if (typeof bytes === 'string') changes.push({ path, content: null, skipped: bytes });
    else if (before === undefined || !bytes.equals(Buffer.from(before))) {
      changes.push(toChange(path, bytes));
      remainingBytes -= bytes.length;
    }
  };
  for (const path of walkFiles(root, '', start)) {
    if (deleted.delete(path)) compareFile(path);
    else added.push(path);
  }
  // Files far from the existing directories sort last, so the limits drop them first.
  const dirs = new Set([...start.keys()].map((path) => posix.dirname(path)));
  const getDistance = (path: string): number =>
    dirs.has(posix.dirname(path)) ? 0 : 1 + getDistance(posix.dirname(path));
  added.sort((a, b) => getDistance(a) - getDistance(b));
  added.slice(0, MAX_NEW_FILES).forEach(compareFile);
  const [unread] = added.slice(MAX_NEW_FILES);
  if (unread) {
    const skipped = `it is one of ${added.length - MAX_NEW_FILES} new files past the limit of ${MAX_NEW_FILES}`;
    changes.push({ path: unread, content: null, skipped });
  }
  for (const path of deleted) changes.push({ path, content: null });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function* walkFiles(root: string, dir: string, start: FileMap): Generator<string> {
  const isPackage = start.has(posix.join(dir, 'package.json'));
  for (const entry of listEntries(join(root, dir))) {
    const path = posix.join(dir, entry.name);
    const isIgnored =
      IGNORED_NAMES.has(entry.name) || (isPackage && OUTPUT_DIRECTORIES.has(entry.name));
    if (!start.has(path) && (isIgnored || CONDITION_PATH.test(path))) continue;
    if (entry.isDirectory()) yield* walkFiles(root, path, start);
    else yield path;
  }
}

function listEntries(dir: string): { name: string; isDirectory(): boolean }[] {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    return []; // An unreadable directory is graded as empty.
  }
}

/** Whether any of `files` no longer has its content in `workspace`. */
export const isTampered = (workspace: string, files: Record<string, string>): boolean =>
  Object.entries(files).some(
    ([path, text]) => readFileWithin(realpathSync(workspace), path).toString() !== text,
  );

/** Returns the bytes, or the reason for skipping. Follows a symlink only within `root`. */
export function readFileWithin(
  root: string,
  path: string,
  limit = MAX_FILE_BYTES,
): Buffer | string {
  const file = join(root, path);
  try {
    if (lstatSync(file).isSymbolicLink() && !isWithin(root, realpathSync(file))) {
      return 'it is a link out of the workspace';
    }
    const stats = statSync(file);
    if (!stats.isFile()) return 'it is not a regular file';
    return stats.size > limit ? 'it is too large' : readFileSync(file);
  } catch (error) {
    return `it cannot be read (${(error as NodeJS.ErrnoException).code})`;
  }
}
