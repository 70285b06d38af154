import * as z from 'zod/mini';
import { FEATURE_NAMES, OPT_IN_OPERATIONS, RULE_TARGETS } from '../kind-names.js';

const MAX_AMOUNT = 10_000_000;
const MAX_NAME_LENGTH = 40;

function createPatternSchema(pattern: RegExp, expected: string): z.ZodMiniString<string> {
  return z
    .string()
    .check(
      z.regex(pattern, { error: ({ input }) => `${JSON.stringify(input)} must be ${expected}` }),
      z.maxLength(MAX_NAME_LENGTH),
    );
}

function createUniqueListSchema(
  item: z.ZodMiniString<string>,
  minLength: number,
): z.ZodMiniType<string[]> {
  return z.array(item).check(
    z.minLength(minLength, {
      error: ({ input }) =>
        `must have at least ${minLength} entries; received ${(input as string[]).length}`,
    }),
    z.refine(
      (items) => new Set(items.map((text) => text.toLowerCase())).size === items.length,
      'must not contain duplicates (case-insensitive)',
    ),
  );
}

const line = z
  .string()
  .check(
    z.trim(),
    z.regex(/^[^\p{Cc}\p{Zl}\p{Zp}]+$/u, 'must be one non-empty line of text'),
    z.maxLength(200),
  );
// This text is inserted into code comments, which have no escape syntax.
const commentText = line.check(
  z.refine(
    (text) => !/\*\/|\$[A-Za-z]/.test(text),
    'is inserted into code comments, so it must not contain "*/", or "$" before a letter',
  ),
);
const word = createPatternSchema(/^[a-z]+$/, 'one lower-case word, of the letters a to z');
const kebabWords = createPatternSchema(
  /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/,
  'lower-case words, like "in-transit"',
);
const entityName = createPatternSchema(
  /^[a-z]+( [a-z]+)*$/,
  'lower-case words of a to z, like "credit note"',
);
const fieldName = createPatternSchema(/^[a-z][A-Za-z0-9]*$/, 'in camel case, like "dueOn"');
const amountBound = z.int().check(z.gte(0), z.lte(MAX_AMOUNT));

const fieldBase = { optional: z.optional(z.boolean()), label: z.optional(entityName) };
const amountBase = {
  ...fieldBase,
  min: amountBound,
  max: amountBound,
  means: z.optional(z.enum(['quantity', 'size', 'setting'])),
};
const field = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    ...fieldBase,
    examples: createUniqueListSchema(line, 3),
    long: z.optional(z.boolean()),
  }),
  z.strictObject({ type: z.literal(['person', 'email', 'flag']), ...fieldBase }),
  z.strictObject({
    type: z.literal('date'),
    ...fieldBase,
    means: z.optional(z.enum(['deadline', 'expiry', 'past', 'birth'])),
  }),
  z.strictObject({
    type: z.literal('code'),
    ...fieldBase,
    prefix: createPatternSchema(/^[A-Z]{2,5}$/, 'two to five capital letters, like "INV"'),
  }),
  z.strictObject({
    type: z.literal('number'),
    ...amountBase,
    unit: createPatternSchema(/^[A-Za-z]+( [A-Za-z]+)*$/, 'letters only, like "kg" or "percent"'),
  }),
  z.strictObject({ type: z.literal('money'), ...amountBase }),
  z.strictObject({
    type: z.literal('choice'),
    ...fieldBase,
    values: createUniqueListSchema(kebabWords, 2),
  }),
  z.strictObject({ type: z.literal('ref'), ...fieldBase, to: z.string() }),
]);

const createKeySchema = <Key extends string>(table: Record<Key, unknown>): z.ZodMiniType<Key> =>
  z.enum(Object.keys(table) as Key[]);

const policy = z.strictObject({
  kind: createKeySchema(RULE_TARGETS),
  field: z.optional(z.string()),
  when: z.optional(z.string()),
  within: z.optional(z.string()),
  because: commentText,
  code: z.optional(createPatternSchema(/^[A-Z]+(_[A-Z]+)*$/, 'upper snake case, like "TOO_HEAVY"')),
  message: z.optional(line),
});
const formula = createPatternSchema(
  /^[a-z]\w*( [*/+-] ([a-z]\w*|[1-9]\d*))+$/,
  'a field followed by operators and fields or integers, like "cost / litres"',
);

const entityBase = {
  name: entityName,
  about: commentText,
  aka: z.optional(createUniqueListSchema(word, 0)),
  fields: z.record(fieldName, field),
  vital: z.optional(z.boolean()),
  features: z.optional(z.array(z.enum(FEATURE_NAMES))),
  operations: z.optional(z.array(createKeySchema(OPT_IN_OPERATIONS))),
  rules: z.optional(z.array(policy)),
  derived: z.optional(z.record(fieldName, formula)),
  notes: z.optional(z.record(z.string(), commentText)),
};
const transition = z.strictObject({ from: createUniqueListSchema(kebabWords, 1), to: kebabWords });
const entity = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('catalogue'), ...entityBase }),
  z.strictObject({
    kind: z.literal('workflow'),
    ...entityBase,
    transitions: z.record(word, transition),
  }),
  z.strictObject({ kind: z.literal('allocator'), ...entityBase, resource: z.string() }),
  z.strictObject({
    kind: z.literal('ledger'),
    ...entityBase,
    account: z.string(),
    amount: z.string(),
  }),
]);

const area = z.strictObject({
  name: word,
  about: commentText,
  backOffice: z.optional(z.boolean()),
  entities: z.array(entity).check(z.minLength(1, 'must not be empty')),
});

/** The structure of a domain. `validateDomain` checks the constraints between its parts. */
export const domainSchema = z.strictObject({
  id: kebabWords,
  products: createUniqueListSchema(
    createPatternSchema(
      /^[A-Za-z][A-Za-z0-9]*( [A-Za-z0-9]+)*$/,
      'letters, digits and spaces, like "Pedal Co"',
    ),
    1,
  ),
  summary: line,
  sideAreas: z.optional(createUniqueListSchema(word, 0)),
  areas: z.array(area).check(z.minLength(1, 'must not be empty')),
});
