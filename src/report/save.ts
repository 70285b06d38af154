import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, format, join, parse } from 'node:path';
import { InputError, WorkError } from '../util/errors.js';
import { hashContent } from '../util/hash.js';
import { renderEmptyScorecard } from '../testbed/scorecard.js';
import { PAGE_HASHES_FILE, readPageHashes } from '../testbed/manifest.js';

const BAD_PATH_CODES = ['EEXIST', 'ENOTDIR', 'EISDIR', 'EACCES'];

/**
 * Writes `files` under `dir`. An existing file that trapbed did not write, or that was edited
 * since, is first renamed to a backup. Returns a notice for each backup.
 */
export async function saveFiles(dir: string, files: Record<string, string>): Promise<string[]> {
  try {
    const hashesPath = join(dir, PAGE_HASHES_FILE);
    const entries = readPageHashes(dir);
    const notices: string[] = [];
    for (const [name, text] of Object.entries(files)) {
      const path = join(dir, name);
      const oldHash = existsSync(path) ? hashContent(await readFile(path)) : hashContent(text);
      const isUnedited =
        entries.delete(`${oldHash} ${name}`) ||
        [text, renderEmptyScorecard()].map(hashContent).includes(oldHash);
      if (!isUnedited) notices.push(await backUpFile(path));
      await mkdir(dirname(path), { recursive: true });
      await writeFile(`${path}.partial`, text);
      await rename(`${path}.partial`, path);
      await writeFile(hashesPath, [...entries.add(`${hashContent(text)} ${name}`)].join('\n'));
    }
    return notices;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const ErrorClass = BAD_PATH_CODES.includes(code) ? InputError : WorkError;
    throw new ErrorClass(`Cannot write to the directory ${dir}: ${message}`, { cause: error });
  }
}

async function backUpFile(path: string, attempt = 1): Promise<string> {
  const { dir, name, ext } = parse(path);
  const backupPath = format({ dir, name: `${name}.yours-${attempt}`, ext });
  if (existsSync(backupPath)) return backUpFile(path, attempt + 1);
  await rename(path, backupPath);
  return `${path} had content that trapbed did not write, so it was moved to ${backupPath}.`;
}
