import { existsSync, globSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { Dirent } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../../util/errors.js';

const CANDIDATE_FILE_NAME =
  /^\.?(agents?|claude|gemini)([._-](local|override))?(\.(md|markdown|mdx|txt))+$/i;
const SKIPPED_DIRECTORY =
  /\/(node_modules|\.git|\.venv|\.claude\/(agents|commands|skills|worktrees))$/;

export interface LoadStatus {
  status: 'loaded' | 'on-demand' | 'cut-off' | 'shadowed' | 'misnamed' | 'garbled' | 'not-loaded';
  /** The cause of the status, or how to fix it. */
  reason?: string;
}

/** The load status of each file for one CLI, by absolute path. */
export class LoadStatusMap extends Map<string, LoadStatus> {
  /** Sets the status of each of `files` that has none yet. */
  markFiles(files: string[], status: LoadStatus['status'], reason?: string): void {
    for (const file of files) if (!this.has(file)) this.set(file, { status, reason });
  }
}

/** The directories around `start`, the agent's working directory: absolute, outermost first. */
export interface InstructionScan {
  start: string;
  /** The git root, or `start` if there is none. */
  root: string;
  home: string;
  /** From the file system root to `start`, inclusive. */
  ancestors: string[];
  /** From `root` to `start`, inclusive. */
  projectAncestors: string[];
  /** The directories under `start` that contain a candidate. */
  subdirectories: string[];
  /** Files whose names resemble that of an instruction file. */
  candidates: string[];
}

export function scanInstructionFiles(dir: string, home: string): InstructionScan {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${dir} is not a directory.`);
  const start = realpathSync(dir);
  const ancestors = listAncestors(start);
  const root = ancestors.findLast((directory) => existsSync(join(directory, '.git'))) ?? start;
  const candidates = [...ancestors, ...listSubdirectories(start)]
    .flatMap((directory) => readDirectory(directory).map(({ name }) => join(directory, name)))
    .filter((file) => CANDIDATE_FILE_NAME.test(basename(file)) && isFile(file))
    .sort();
  const candidateDirectories = candidates.map((file) => dirname(file).replace(/\/\.claude$/, ''));
  return {
    start,
    root,
    home: existsSync(home) ? realpathSync(home) : home,
    ancestors,
    projectAncestors: ancestors.slice(ancestors.indexOf(root)),
    subdirectories: [...new Set(candidateDirectories).difference(new Set(ancestors))],
    candidates,
  };
}

/** Finds `names` in `directories`, case-sensitively even on a case-insensitive file system. */
export function findExistingFiles(directories: string | string[], names: string[]): string[] {
  const isListed = (file: string): boolean =>
    readDirectory(dirname(file)).some(({ name }) => name === basename(file));
  const files = [directories].flat().flatMap((dir) => names.map((name) => join(dir, name)));
  return files.filter((file) => isFile(file) && isListed(file));
}

/** Returns the files that match `pattern`, sorted. Follows symbolic links and skips node_modules. */
export function globFiles(cwd: string, pattern: string, { dot = true } = {}): string[] {
  // fs.glob has no `dot` option, so the pattern names dot files and up to two dot directories.
  const dotPattern = pattern
    .replace(/(?<=^|\/)\*(?!\*)/g, '{*,.*}')
    .replaceAll('**/', '**/{,.*/**/,.*/**/.*/**/}');
  // A pattern in `exclude` matches nothing when `cwd` contains glob characters.
  const exclude = (path: string): boolean => basename(path) === 'node_modules';
  return globSync(dot ? dotPattern : pattern, { cwd, exclude, followSymlinks: true })
    .map((path) => resolve(cwd, path))
    .filter(isFile)
    .sort();
}

export function readConfigFiles<T>(files: string[], parse: (text: string) => unknown): T[] {
  return files.filter(isFile).map((file) => {
    try {
      return (parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) ?? {}) as T;
    } catch (error) {
      throw new InputError(`Cannot read ${file}: ${(error as Error).message}`);
    }
  });
}

/** Unlike `isRegularFile`, returns false for a path that is too long or cannot be accessed. */
export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

// Not fs.glob, whose `**` skips dot directories.
function listSubdirectories(directory: string): string[] {
  return readDirectory(directory)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(directory, name))
    .filter((path) => !SKIPPED_DIRECTORY.test(path))
    .flatMap((path) => [path, ...listSubdirectories(path)]);
}

function readDirectory(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return []; // An ancestor of the repository may be unreadable.
  }
}

const listAncestors = (dir: string): string[] =>
  dirname(dir) === dir ? [dir] : [...listAncestors(dirname(dir)), dir];
