import { dirname, resolve } from 'node:path';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { z } from 'zod';
import { readText } from '../../util/decode.js';
import { InputError } from '../../util/errors.js';
import { isVariantFile } from '../../testbed/variant.js';
import { formatIssue, namesSchema, settingsShape, type ExperimentSettings } from './settings.js';

export interface ExperimentConfig {
  testbeds: string[];
  settings: Partial<ExperimentSettings>;
  /** Adds the file and line to an error about a name that occurs in the file. */
  addLocation(error: unknown): unknown;
}

/** A no-break or full-width space where YAML needs U+0020: in an indent, or after `-` or `key:`. */
const NON_ASCII_SPACE = /^ *(?:-|\w+:)?[\u00A0\u3000]/m;

const stringArray = z.array(z.string());
const commandAgentSchema = z.strictObject({
  command: z.union([z.string(), stringArray]),
  name: z.string().optional(),
  env: stringArray.optional(),
  readable: stringArray.optional(),
});

const configSchema = z
  .strictObject({
    ...settingsShape,
    testbeds: namesSchema.default([]),
    agent: z
      .union([z.string(), commandAgentSchema], 'expected a name, or a command with env')
      .optional(),
  })
  // An untrusted file must not be able to disable the sandbox.
  .omit({ sandbox: true, dryRun: true });

/** Reads an experiment's YAML file. Its paths are relative to the file. */
export async function readConfig(file: string): Promise<ExperimentConfig> {
  const lineCounter = new LineCounter();
  const text = await readText(file);
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const createError = (offset: number, message: string): InputError =>
    new InputError(`${file}, line ${lineCounter.linePos(offset).line}: ${message}`);

  const [syntaxError] = document.errors;
  const spaceOffset = text.search(NON_ASCII_SPACE);
  if (spaceOffset !== -1)
    throw createError(spaceOffset, 'has a no-break or full-width space. Use an ASCII space.');
  if (syntaxError) throw createError(syntaxError.pos[0], `${syntaxError.message}.`);
  if (!isMap(document.contents)) throw createError(0, 'expected options, such as "agent: claude".');
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        throw createError(alias.range?.[0] ?? 0, `unresolved alias *${alias.source}.`);
    },
  });
  const { data, error } = configSchema.safeParse(document.toJS());
  if (!data) {
    const [issue] = error.issues as [z.core.$ZodIssue];
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys] : issue.path;
    throw createError(findPathOffset(document, path), formatIssue(issue, configSchema.shape));
  }

  const resolvePath = (path: string): string => resolve(dirname(file), path);
  const { testbeds, variants, ablate, ...settings } = data;
  return {
    testbeds: testbeds.map(resolvePath),
    settings: {
      ...settings,
      variants: variants?.map((name) =>
        isVariantFile(name, dirname(file)) ? resolvePath(name) : name,
      ),
      ablate: ablate?.map(resolvePath),
    },
    addLocation(error) {
      if (!(error instanceof InputError)) return error;
      const offset = findNameOffset(document, error.message);
      return offset === undefined ? error : createError(offset, error.message);
    },
  };
}

/** The offset of the list item at `path`, or else of the top-level key `path[0]`. */
function findPathOffset(document: Document, path: PropertyKey[]): number {
  const item = typeof path[1] === 'number' ? document.getIn(path.slice(0, 2), true) : undefined;
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const node = item ?? pairs.find(({ key }) => isScalar(key) && key.value === path[0])?.key;
  return (isNode(node) && node.range?.[0]) || 0;
}

function findNameOffset(document: Document, message: string): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Scalar(_, { value, range }) {
      if (message.includes(` ${JSON.stringify(String(value))}. Valid`)) offset ??= range?.[0];
    },
  });
  return offset;
}
