import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readText } from '../util/decode.js';
import { InputError } from '../util/errors.js';
import { hashTree } from '../util/hash.js';
import { answerKeySchema } from './key.js';
import { loadTestbed } from './load.js';
import type { StoredTestbed, Testbed } from './testbed.js';
import { parseJsonAs } from '../util/parse.js';

export const SUITE_MANIFEST = 'suite.jsonl';

const entrySchema = z.object({
  name: z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u, 'must be a single path segment'),
  trapbedVersion: z.string(),
  options: answerKeySchema.shape.options,
  treeHash: z.string(),
  experimentHash: z.string(),
});

/** One line of a suite manifest: the options and hashes to rebuild and verify a testbed. */
export type SuiteEntry = z.infer<typeof entrySchema>;

export function createSuiteEntry(name: string, testbed: Testbed): SuiteEntry {
  const { trapbedVersion, options, treeHash } = testbed.answerKey;
  return { name, trapbedVersion, options, treeHash, experimentHash: hashExperiment(testbed) };
}

/** Hashes the probes and the kit, except its top-level pages, which contain trapbed's version. */
function hashExperiment({ answerKey, kit }: Testbed): string {
  const nestedFiles = [...kit].filter(([path]) => path.includes('/'));
  return hashTree(new Map([...nestedFiles, ['probes', JSON.stringify(answerKey.probes)]]));
}

export async function readSuiteManifest(file: string): Promise<SuiteEntry[]> {
  const entries = (await readText(file)).split('\n').flatMap((line, index) => {
    const message = `${file}, line ${index + 1}, does not describe a testbed.`;
    return line.trim() === '' ? [] : [parseJsonAs(entrySchema, line, message)];
  });
  if (entries.length === 0) throw new InputError(`${file} lists no testbed.`);
  return entries;
}

/** Loads each path in `sources`. A suite's directory expands to all of its testbeds. */
export async function loadTestbeds<T extends Testbed>(
  sources: T | string | readonly (T | string)[],
): Promise<(T | StoredTestbed)[]> {
  const testbeds: (T | StoredTestbed)[] = [];
  for (const source of [sources].flat() as (T | string)[]) {
    if (typeof source !== 'string') testbeds.push(source);
    else for (const dir of await listTestbedDirs(source)) testbeds.push(await loadTestbed(dir));
  }
  return testbeds;
}

async function listTestbedDirs(dir: string): Promise<string[]> {
  const manifest = join(dir, SUITE_MANIFEST);
  if (!existsSync(manifest)) return [dir];
  return (await readSuiteManifest(manifest)).map(({ name }) => join(dir, name));
}
