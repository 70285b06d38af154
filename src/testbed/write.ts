import { cpSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import keySchema from '../../docs/answer-key.schema.json?raw';
import { readNormalized } from '../util/decode.js';
import { hashContent } from '../util/hash.js';
import { writeFiles } from '../util/files.js';
import { formatJson } from '../util/json.js';
import type { Commit } from './commit.js';
import type { AnswerKey } from './key.js';
import { validateDestination } from './destination.js';
import { KEY_PATH, listFiles, MANIFEST_PATH } from './manifest.js';
import { writeAtomically } from './atomic-write.js';
import type { WriteOptions } from './testbed.js';

export interface TestbedContents {
  files: ReadonlyMap<string, string>;
  answerKey: AnswerKey;
  kit: () => ReadonlyMap<string, string>;
  /** The commits to import, or the `.git` directory of a stored testbed. */
  history?: (() => Commit[]) | string;
}

/** Writes the testbed atomically, and returns the absolute path of `destination`. */
export async function writeTestbed(
  contents: TestbedContents,
  destination: string,
  { force = false, signal, onProgress }: WriteOptions,
): Promise<string> {
  const populate = (stagingDir: string): Promise<void> => {
    onProgress?.({ message: `Writing ${contents.files.size} files` });
    return writeContents(stagingDir, contents, signal);
  };
  const check = (dir: string): void => validateDestination(dir, force);
  await writeAtomically(destination, populate, { check, signal });
  return resolve(destination);
}

async function writeContents(
  dir: string,
  contents: TestbedContents,
  signal?: AbortSignal,
): Promise<void> {
  const { files, answerKey, history } = contents;
  const repository = join(dir, 'testbed');
  writeFiles(repository, files);

  if (typeof history === 'string') cpSync(history, join(repository, '.git'), { recursive: true });
  const historyImport =
    typeof history === 'function' &&
    import('./import-history.js').then(({ importHistory }) =>
      importHistory(repository, history(), signal),
    );
  const kit = new Map([
    ...Array.from(contents.kit(), ([path, text]) => [`experiment/${path}`, text] as const),
    [KEY_PATH, formatJson({ $schema: './answer-key.schema.json', ...answerKey })],
    ['experiment/answer-key.schema.json', keySchema],
  ]);
  writeFiles(dir, kit);
  await historyImport;

  const refs = history ? listFiles(dir, [], 'testbed/.git/refs/') : [];
  const manifest = Object.fromEntries([
    ...Array.from(files, ([path, text]) => [`testbed/${path}`, hashContent(text)]),
    ...refs.map((path) => [path, hashContent(readNormalized(join(dir, path)))]),
    ...Array.from(kit, ([path, text]) => [path, hashContent(text)]),
  ]);
  writeFileSync(join(dir, MANIFEST_PATH), formatJson(manifest));
}
