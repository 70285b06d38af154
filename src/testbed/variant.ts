import { parse, resolve } from 'node:path';
import { readText } from '../util/decode.js';
import { getByName, InputError } from '../util/errors.js';
import { isRegularFile } from '../util/files.js';
import { toShortHash } from '../util/hash.js';
import type { Testbed } from './testbed.js';

/** One version of the agent's instructions. */
export interface Variant {
  name: string;
  /** Each AGENTS.md, by its path in the repository. */
  files: Record<string, string>;
}

export const BLANK_VARIANT = 'S0-blank';

// Does not match `${{ secrets }}` in a workflow or `style={{ width }}` in JSX.
const PLACEHOLDER = /(?<![$=])(\\?)\{\{\s*([\w.-]+)\s*\}\}/g;

export function listBuiltInVariants(testbed: Testbed): Variant[] {
  const variants = new Map<string, Variant>();
  for (const [path, text] of testbed.kit) {
    const [, name, file = 'AGENTS.md'] = /^variants\/([^/]+?)(?:\.md|\/(.+))$/.exec(path) ?? [];
    if (name === undefined) continue;
    variants.set(name, { name, files: { ...variants.get(name)?.files, [file]: text } });
  }
  return [...variants.values()];
}

/** The variant with only the section of `probeId`, or BLOAT if the probe has no section. */
export function findProbeVariant(testbed: Testbed, probeId: string): Variant | undefined {
  const variants = new Map(listBuiltInVariants(testbed).map((variant) => [variant.name, variant]));
  return variants.get(probeId) ?? variants.get('BLOAT');
}

/** Whether `variant` is a file path, relative to `baseDir`, rather than a built-in name. */
export const isVariantFile = (variant: string, baseDir = '.'): boolean =>
  /[./\\]/.test(variant) || isRegularFile(resolve(baseDir, variant));

/** Finds a built-in variant by name, or reads it from a file. */
export async function resolveVariant(testbed: Testbed, input: string | Variant): Promise<Variant> {
  if (typeof input !== 'string') return input;
  const variants = listBuiltInVariants(testbed);
  const isBuiltIn = variants.some(({ name }) => name.toLowerCase() === input.toLowerCase());
  if (!isBuiltIn && isVariantFile(input)) return readVariantFile(testbed, input);
  return getByName('variant', input, variants, ({ name }) => name);
}

/** Reads `file` and substitutes its placeholders from `answerKey.facts`. */
export async function readVariantFile(testbed: Testbed, file: string): Promise<Variant> {
  const { facts } = testbed.answerKey;
  const source = await readText(file);
  const text = source.replace(PLACEHOLDER, (match, escape, name: string, offset: number) => {
    if (escape) return match.slice(1);
    if (Object.hasOwn(facts, name)) return String(facts[name]);
    const line = source.slice(0, offset).split('\n').length;
    throw new InputError(
      `${file}, line ${line}: unknown placeholder ${match}. Write \\${match} to keep it as text. ` +
        `Valid: ${Object.keys(facts).join(', ') || 'none'}.`,
    );
  });
  // Normalizes the trailing newline, so that an editor cannot change the variant's hash.
  const trimmed = text.trimEnd();
  return { name: parse(file).name, files: { 'AGENTS.md': trimmed && `${trimmed}\n` } };
}

/** Concatenates the variant's files, the root AGENTS.md first. */
export function formatVariant({ files }: Variant): string {
  const { 'AGENTS.md': root = '', ...nested } = files;
  const others = Object.keys(nested)
    .sort()
    .map((path) => `<!-- ${path} -->\n${nested[path]}`);
  return [root, ...others].join('\n');
}

export const hashVariant = (variant: Variant): string => toShortHash(formatVariant(variant));
