import { inspect } from 'node:util';
import { z } from 'zod';
import { answerKeySchema, isLogSignalKind } from '../../testbed/key.js';
import { InputError } from '../../util/errors.js';
import { isRelativePath } from '../tree/layer.js';

// The shapes of a trap and of what its steps return. validate.ts checks the references in them.

/** The key's own schemas ignore unknown keys, but in a trap's code one is a misspelling. */
function toStrict(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodObject) return z.strictObject(toStrictShape(schema));
  if (schema instanceof z.ZodOptional) return toStrict(schema.unwrap() as z.ZodType).optional();
  if (schema instanceof z.ZodArray) {
    return schema.clone({ ...schema.def, element: toStrict(schema.element as z.ZodType) });
  }
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return schema;
  return schema.clone({ ...schema.def, options: (schema.options as z.ZodType[]).map(toStrict) });
}

const toStrictShape = ({ shape }: z.ZodObject): Record<string, z.ZodType> =>
  Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, toStrict(field)]));

const { traps, probes, sections, commands, facts, staleStatements } = answerKeySchema.shape;
const { hits, solutions } = probes.element.shape;

const text = z.string().min(1);
const callback = z.custom((value) => typeof value === 'function', 'a function');
const path = z.string().refine(isRelativePath, 'a relative POSIX path');
const files = z.record(path, z.string());
const optionValue = z.union([z.string(), z.number(), z.boolean()], 'a string, number or boolean');
const ID = /^[A-Za-z][\w-]*$/;
const ID_FORMAT = 'a letter, then letters, digits, - or _';
// An id is also the name of a variant, and a value of --traps.
const RESERVED_IDS = /^(all|none|S0-blank|FULL(-no-.*)?|CHECKLIST|BLOAT(-CHECKLIST)?|NESTED)$/i;

/** A list of findings that accepts only the log's signals, or only the tree's. */
function createFindingsSchema(source: 'log' | 'tree'): z.ZodType {
  const signal = hits.element.shape.when.element;
  const options = signal.options.filter(
    ({ shape }) => isLogSignalKind(shape.kind.value) === (source === 'log'),
  );
  const allowedSignal = signal.clone({ ...signal.def, options: options as never });
  return toStrict(hits.element.extend({ when: allowedSignal.array().min(1) }).array());
}
const logFindings = createFindingsSchema('log');

export const trapSchema = z.strictObject({
  id: z
    .string()
    .regex(ID, ID_FORMAT)
    .refine((id) => !RESERVED_IDS.test(id), 'other than all, none and the names of variants'),
  name: text,
  version: z.int(),
  summary: text,
  inInstructions: z.boolean().optional(),
  options: z
    .record(
      z.string(),
      z.strictObject({
        description: text,
        default: z.custom(
          (value) => ['string', 'number', 'boolean', 'function'].includes(typeof value),
          'a string, number, boolean or function',
        ),
        values: optionValue.array().min(1).optional(),
        range: z.tuple([z.number(), z.number()], '[min, max]').optional(),
      }),
    )
    .optional(),
  site: callback,
  apply: callback,
  stage: callback.optional(),
  commands: callback.optional(),
  ignoredFiles: callback.optional(),
  describe: callback,
  probe: callback,
  wrongActions: callback.optional(),
  staleStatements: callback.optional(),
});

export const draftSchema = z.strictObject({
  path,
  text: z.string(),
  unit: text,
  roles: z.array(text),
  onDemand: z.boolean().optional(),
  change: text.optional(),
});

export const STEP_RESULT_SCHEMAS = {
  site: z.custom((value) => value !== undefined, 'a value, such as {}'),
  commands: toStrict(commands.partial()),
  ignoredFiles: files,
  wrongActions: logFindings,
  staleStatements: toStrict(staleStatements),
  describe: z.strictObject({
    ...toStrictShape(
      traps.element.pick({ tempts: true, rightAction: true, locations: true, proofs: true }),
    ),
    section: toStrict(
      sections.element.omit({ id: true }).extend({ isChecklist: z.boolean().optional() }),
    ).optional(),
    facts: facts.optional(),
  }),
  probe: z.strictObject({
    ...toStrictShape(
      probes.element.omit({ id: true, name: true, control: true, hiddenFiles: true }).partial({
        primaryMetric: true,
        outdatedTests: true,
        criteria: true,
        detectors: true,
        observations: true,
      }),
    ),
    task: text,
    prompt: text,
    hiddenTests: files,
    ignoredFiles: files.optional(),
    mistakes: createFindingsSchema('tree').optional(),
    wrongActions: logFindings.optional(),
    solutions: z
      .strictObject({
        ...solutions.element.shape,
        name: z.string().regex(/^\w[\w.-]*$/, 'letters, digits, ., - or _'),
        revise: callback,
      })
      .array()
      .min(1),
  }),
};

/** Throws an `InputError` with a line for each field of `value` that `schema` rejects. */
export function assertMatchesSchema(schema: z.ZodType, value: unknown, name: string): void {
  const { error } = schema.safeParse(value, {
    jitless: true,
    reportInput: true,
    error: formatExpectation,
  });
  if (!error) return;
  const lines = error.issues.map(({ code, path, message, input }) => {
    const field = z.core.toDotPath(path) || name;
    if (code === 'unrecognized_keys') return `${field} has ${message}`;
    const received = path.at(-1) === 'kind' ? Object(input).kind : input;
    return `${field} must be ${message}; received ${inspect(received, { depth: 0, maxStringLength: 80 })}.`;
  });
  throw new InputError(lines.join('\n  '));
}

function formatExpectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const valid = Object.keys((issue.inst as z.ZodObject).shape).join(', ');
      return `the unknown key "${issue.keys.join('", "')}". Valid: ${valid}.`;
    }
    case 'invalid_union': {
      const options = (issue.inst as z.ZodUnion<z.ZodObject[]>).options;
      return `one of ${options.map(({ shape }) => shape.kind.value).join(', ')}`;
    }
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    case 'invalid_key':
      return 'keyed by a relative POSIX path';
    case 'too_small':
      return issue.origin === 'number' ? `at least ${issue.minimum}` : 'non-empty';
    case 'invalid_type':
      return issue.inst instanceof z.ZodObject
        ? `an object with the keys ${Object.keys(issue.inst.shape).join(', ')}`
        : `of type ${issue.expected}`;
  }
}
