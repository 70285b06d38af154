import { isIdentifying } from '../../domains/field-meaning.js';
import type { Module } from '../blueprint.js';
import { getField, getFields, isNameField, getRequiredFields, type Column } from '../fields.js';
import { createValidBody } from '../samples.js';
import {
  toConstantCase,
  toPascalCase,
  formatProseList,
  toSnakeCase,
  toWords,
} from '../../../util/text.js';
import {
  defineCondition,
  pickConditions,
  defineThreshold,
  describeField,
  type RuleCase,
  type RuleDefinition,
  type FieldParams,
} from './define.js';

type TextColumn = Column<'text'>;

const getTextField = ({ field }: FieldParams, module: Module): TextColumn =>
  getField(module.entity, field) as TextColumn;

const getLongestMatchLength = (text: string, run: RegExp): number =>
  Math.max(0, ...(text.match(run) ?? []).map((found) => found.length));

interface TextLimitSpec {
  name: string;
  rarity: number;
  /** `%` is replaced by the field's label. */
  names: { code: string; check: string; constant: string };
  unit: string;
  listLimits(text: TextColumn): number[];
  measure(value: string): number;
  /** Creates a text whose `measure` is `size` and that passes every other text rule. */
  createSample(size: number): string;
  /** The distance from the limit to the non-boundary rejected case. */
  margin: number;
}

function defineTextLimitRule(spec: TextLimitSpec): RuleDefinition {
  // Valid bodies may add a space and a number to an example.
  const measureLargestExample = (text: TextColumn): number =>
    Math.max(...text.examples.map((example) => spec.measure(`${example} 10`)));
  return defineThreshold<FieldParams>({
    name: spec.name,
    rarity: spec.rarity,
    appliesToUpdates: true,
    findTargets: ({ entity }) =>
      getFields(entity, 'text').map(({ name, label }) => ({
        code: spec.names.code.replace('%', toSnakeCase(label)),
        check: spec.names.check.replace('%', toPascalCase(label)),
        constant: spec.names.constant.replace('%', toConstantCase(label)),
        constraintKeys: [`${name}:${spec.name}`],
        params: { field: name },
      })),
    listLimits(params, module) {
      const text = getTextField(params, module);
      const largestExample = measureLargestExample(text);
      return spec.listLimits(text).filter((limit) => limit > largestExample);
    },
    describe: (params, limit, module) =>
      `${describeField(params, module)} can have at most ${limit} ${spec.unit}`,
    getTestValues: (_, limit) => [Math.ceil(limit / 2), limit, limit + 1, limit + spec.margin],
    createCase: (params, size, module) => ({
      title: `${getTextField(params, module).label} with ${size} ${spec.unit}`,
      input: { [params.field]: spec.createSample(size) },
    }),
  });
}

export const maxLength = defineTextLimitRule({
  name: 'max-length',
  rarity: 0.35,
  names: { code: '%_too_long', check: 'check%Length', constant: 'MAX_%_LENGTH' },
  unit: 'characters',
  listLimits: ({ long }) =>
    long
      ? [500, 280, 400, 1000, 300, 250, 600, 750, 800, 2000]
      : [80, 60, 100, 120, 64, 72, 90, 140, 150, 160, 200],
  measure: (value) => value.length,
  createSample: (size) => 'x'.repeat(size),
  margin: 40,
});

export const wordCount = defineTextLimitRule({
  name: 'word-count',
  rarity: 1.3,
  names: { code: '%_too_wordy', check: 'check%WordCount', constant: 'MAX_%_WORDS' },
  unit: 'words',
  listLimits: ({ long }) =>
    long ? [50, 40, 60, 75, 30, 80, 45, 70, 35] : [10, 12, 8, 15, 14, 16, 9, 11, 13],
  measure: (value) => value.split(/\s+/).length,
  createSample: (size) => 'go '.repeat(size).trim(),
  margin: 3,
});

export const digitRun = defineTextLimitRule({
  name: 'digit-run',
  rarity: 1.6,
  names: { code: '%_has_long_number', check: 'check%ForLongNumbers', constant: 'MAX_%_DIGIT_RUN' },
  unit: 'digits in a row',
  listLimits: () => [8, 6, 9, 7, 10, 12, 11, 5, 14, 15],
  measure: (value) => getLongestMatchLength(value, /\d+/g),
  createSample: (size) => `Please quote ${'40719258364071925836'.slice(0, size)}`,
  margin: 4,
});

export const capitalRun = defineTextLimitRule({
  name: 'capital-run',
  rarity: 1.8,
  names: { code: '%_in_capitals', check: 'check%CapitalRun', constant: 'MAX_%_CAPITAL_RUN' },
  unit: 'capital letters (A to Z) in a row',
  listLimits: () => [5, 6, 8, 4, 10, 7, 9, 12, 11],
  measure: (value) => getLongestMatchLength(value, /[A-Z]+/g),
  createSample: (size) => `Marked as ${'URGENTURGENTURGENT'.slice(0, size)}`,
  margin: 6,
});

export const minLength = defineThreshold<FieldParams>({
  name: 'min-length',
  rarity: 1.1,
  appliesToUpdates: true,
  findTargets: ({ entity }) =>
    getRequiredFields(entity, 'text').map(({ name, label }) => ({
      code: `${toSnakeCase(label)}_too_short`,
      check: `check${toPascalCase(label)}MinLength`,
      constant: `MIN_${toConstantCase(label)}_LENGTH`,
      constraintKeys: [`${name}:low`],
      params: { field: name },
    })),
  listLimits(params, module) {
    const shortest = Math.min(...getTextField(params, module).examples.map(({ length }) => length));
    return [5, 3, 4, 10, 8, 6, 7, 9, 2].filter((limit) => limit < shortest);
  },
  describe: (params, limit, module) =>
    `${describeField(params, module)} must have at least ${limit} characters`,
  getTestValues: (_, limit) => [limit + 8, limit, limit - 1, 1],
  createCase: (params, size, module) => ({
    title: `${getTextField(params, module).label} of length ${size}`,
    input: { [params.field]: 'x'.repeat(size) },
  }),
});

export const unique = defineCondition<FieldParams>({
  name: 'unique',
  findTargets: ({ entity }, _, policy) =>
    getRequiredFields(entity, 'text', 'code', 'email')
      .filter((column) => isIdentifying(column.name, entity))
      .filter((column) => policy || column.type !== 'text' || isNameField(column))
      .map(({ name, label }) => ({
        code: `${toSnakeCase(label)}_taken`,
        check: `check${toPascalCase(label)}IsUnique`,
        constraintKeys: [`${name}:unique`],
        params: { field: name },
      })),
  describe: ({ field }, { entity, plural }) =>
    `no two ${plural} can have the same ${getField(entity, field).label}, whatever the letter case`,
  createCases({ field }, module) {
    const { label, type } = getField(module.entity, field);
    const existing = String(createValidBody(module, 0)[field]);
    const createCase = (title: string, value: string): RuleCase => ({
      title,
      earlier: [{}],
      input: { [field]: value },
    });
    return [
      createCase(`a different ${label}`, String(createValidBody(module, 1)[field])),
      createCase(
        `a nearly identical ${label}`,
        type === 'email' ? `a${existing}` : existing.replace(/.$/, '0'),
      ),
      createCase(
        `the same ${label} in another case`,
        type === 'email' ? existing.toUpperCase() : existing.toLowerCase(),
      ),
      createCase(`the same ${label} twice`, existing),
    ];
  },
});

const DISPOSABLE_EMAIL_DOMAINS = [
  'mailinator.com',
  'yopmail.com',
  'guerrillamail.com',
  'trashmail.com',
];

export const emailDomain = defineCondition<FieldParams & { domains: string[] }>({
  name: 'email-domain',
  rarity: 1,
  appliesToUpdates: true,
  findTargets: ({ entity }, random) =>
    getFields(entity, 'email').map(({ name, label }) => ({
      code: `${toSnakeCase(label)}_domain_blocked`,
      check: `check${toPascalCase(label)}Domain`,
      constraintKeys: [`${name}:domain`],
      params: { field: name, domains: random.sample(DISPOSABLE_EMAIL_DOMAINS, random.int(2, 3)) },
    })),
  describe: (params, module) =>
    `${describeField(params, module)} cannot be an address at ${formatProseList(params.domains, 'or')}`,
  createCases({ field, domains }) {
    const createCase = (domain: string | undefined): RuleCase => ({
      title: `an address at ${domain}`,
      input: { [field]: `sam@${domain}` },
    });
    return [
      createCase('example.org'),
      createCase(`${domains[0]}.example.org`),
      createCase(domains.at(-1)),
      createCase(domains[0]),
    ];
  },
});

export const requiredWhen = defineCondition<
  FieldParams & { choice: string; value: string; other: string }
>({
  name: 'required-when',
  rarity: 1,
  appliesToUpdates: true,
  findTargets: (module, random, policy) =>
    getFields(module.entity, 'text')
      .filter((text) => text.optional)
      .flatMap(({ name, label }) =>
        pickConditions(module, random, policy).flatMap(({ choice, value }) => {
          const other = choice.values.find((candidate) => candidate !== value);
          if (other === undefined) return [];
          return {
            code: `${toSnakeCase(label)}_required`,
            check: `check${toPascalCase(label)}IsPresent`,
            constraintKeys: [`${name}:low`, `${choice.name}:requires`],
            params: { field: name, choice: choice.name, value, other },
          };
        }),
      ),
  describe: (params, module) =>
    `when its ${toWords(params.choice)} is "${params.value}", ${describeField(params, module)} cannot be missing or blank`,
  createCases({ field, choice, value, other }) {
    const createBlankCase = (chosen: string, text: string): RuleCase => ({
      title: `${text ? 'blank' : 'empty'} ${toWords(field)} when ${toWords(choice)} is ${chosen}`,
      input: { [choice]: chosen, [field]: text },
    });
    const presentCase = {
      title: `${toWords(choice)} ${value} with ${toWords(field)}`,
      input: { [choice]: value },
    };
    return [
      presentCase,
      createBlankCase(other, ''),
      createBlankCase(value, '  '),
      createBlankCase(value, ''),
    ];
  },
});
