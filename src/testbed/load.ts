import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { readNormalized } from '../util/decode.js';
import { EditedMasterError, InputError } from '../util/errors.js';
import { hashContent, hashTree } from '../util/hash.js';
import { answerKeySchema, type AnswerKey } from './key.js';
import { createStoredTestbed } from './create.js';
import { KEY_PATH, listFiles, readManifest, REBUILDABLE, summarizePaths } from './manifest.js';
import type { StoredTestbed, Testbed } from './testbed.js';

/** Paths in the testbed's .gitignore, so that running the app does not count as an edit. */
const IGNORED = /^testbed\/(?:\.git|\.data|\.env\.local|coverage|.*\.log)$/;
const REGENERATED = /^experiment\/(?:manifest|answer-key|answer-key\.schema)\.json$/;

export async function loadTestbed(path: string): Promise<StoredTestbed> {
  const dir = resolve(path);
  const answerKey = readKey(dir);
  const readSubdirectory = (name: string): Map<string, string> => {
    const excludes = [REBUILDABLE, IGNORED, REGENERATED];
    const paths = existsSync(join(dir, name)) ? listFiles(dir, excludes, `${name}/`).sort() : [];
    return new Map(
      paths.map((file) => [file.slice(name.length + 1), readNormalized(join(dir, file))]),
    );
  };
  const files = readSubdirectory('testbed');
  if (hashTree(files) !== answerKey.treeHash) throw createEditedError(dir, files);

  const kit = readSubdirectory('experiment');
  const missing = answerKey.probes
    .flatMap(({ id, hiddenFiles, solutions }) => [
      ...hiddenFiles.map((file) => `hidden/${id}/${file}`),
      ...solutions.map(({ name }) => `solutions/${id}/${name}.patch`),
    ])
    .filter((file) => !kit.has(file));
  if (missing.length > 0) {
    const paths = summarizePaths(missing);
    throw new InputError(`${dir}/experiment is missing ${paths}. Generate the testbed again.`);
  }
  const gitDir = join(dir, 'testbed', '.git');
  const history = existsSync(gitDir) ? gitDir : undefined;
  return createStoredTestbed({ files, answerKey, kit: () => kit, history }, dir);
}

/** Loads `source` if it is a directory path. */
export const toTestbed = async (source: Testbed | string): Promise<Testbed> =>
  typeof source === 'string' ? loadTestbed(source) : source;

function readKey(dir: string): AnswerKey {
  const path = join(dir, KEY_PATH);
  if (!existsSync(path)) {
    const problem = existsSync(dir) ? `it has no ${KEY_PATH}` : 'there is no such directory';
    throw new InputError(
      `${dir} is not a testbed: ${problem}. Pass the directory that \`trapbed generate\` wrote.`,
    );
  }
  let json: { formatVersion?: unknown } | null;
  try {
    json = JSON.parse(readNormalized(path));
  } catch (error) {
    throw new InputError(`The answer key ${path} is damaged: ${(error as Error).message}`);
  }
  if (Number(json?.formatVersion) > answerKeySchema.shape.formatVersion.value) {
    throw new InputError(
      `The answer key ${path} has format ${json?.formatVersion}, from a newer version of trapbed. Upgrade trapbed to open it.`,
    );
  }
  const result = answerKeySchema.safeParse(json);
  if (result.success) return result.data;
  const [first] = result.error.issues;
  throw new InputError(
    `The answer key ${path} is damaged at ${z.core.toDotPath(first?.path ?? []) || 'its top level'}: ${first?.message}`,
  );
}

function createEditedError(dir: string, files: ReadonlyMap<string, string>): EditedMasterError {
  const manifest = readManifest(dir);
  const written = Object.keys(manifest ?? {}).flatMap(
    (path) => /^testbed\/(?!\.git\/)(.*)/.exec(path)?.[1] ?? [],
  );
  const differing = [...new Set([...written, ...files.keys()])].filter((path) => {
    const text = files.get(path);
    return manifest && (text === undefined || manifest[`testbed/${path}`] !== hashContent(text));
  });
  const detail = differing.length > 0 ? summarizePaths(differing) : '`treeHash` differs';
  return new EditedMasterError(
    `The master copy in ${join(dir, 'testbed')} was edited and no longer matches its key: ${detail}. Undo that, or generate it again; agents work in copies from \`trapbed prepare\`.`,
  );
}
