import type { JsonObject, Module } from '../blueprint.js';
import { DAY, HOUR, createTimeSlot } from '../dates.js';
import { getField, getRequiredFields, getStates, getDateTense } from '../fields.js';
import { createValidBody, getValidDayOffset } from '../samples.js';
import { addArticle } from '../prose.js';
import { toConstantCase, toPascalCase, toSnakeCase } from '../../../util/text.js';
import { defineThreshold, type RuleCase, type FieldParams } from './define.js';

// A module has at most one count rule: the examples of one would exceed the other's limit.
const COUNT_CONSTRAINT_KEYS = ['count'];
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');

const listCountLimits = (): number[] => [5, 4, 6, 8, 7, 3];

// No count above `limit + 1` is reachable, so both rejected cases use it.
const getCountTestValues = (_: FieldParams, limit: number) =>
  [2, limit, limit + 1, limit + 1] as const;

function createNthRecordCase(
  count: number,
  title: string,
  createBody: (index: number) => JsonObject,
): RuleCase {
  return {
    title: `${addArticle(ORDINALS[count - 1] ?? `${count}th`)} ${title}`,
    earlier: Array.from({ length: count - 1 }, (_, index) => createBody(index)),
    input: createBody(count - 1),
  };
}

const copyFirstValue = (module: Module, field: string): JsonObject => ({
  [field]: createValidBody(module, 0)[field] ?? null,
});

export const quota = defineThreshold<FieldParams>({
  name: 'quota',
  rarity: 1.3,
  findTargets: ({ entity, plural }) =>
    (entity.kind === 'ledger' ? [] : getRequiredFields(entity, 'ref')).map(({ name, label }) => ({
      code: `too_many_${toSnakeCase(plural)}`,
      check: `check${toPascalCase(plural)}Per${toPascalCase(label)}`,
      constant: toConstantCase(`max ${plural} per ${label}`),
      constraintKeys: COUNT_CONSTRAINT_KEYS,
      params: { field: name },
    })),
  listLimits: listCountLimits,
  describe({ field }, limit, { entity, plural }) {
    const [first] = getStates(entity);
    const qualifier = first
      ? ` with the status "${first}"`
      : entity.kind === 'allocator'
        ? ' that have not ended yet'
        : '';
    return `one ${getField(entity, field).label} can have at most ${limit} ${plural}${qualifier}`;
  },
  getTestValues: getCountTestValues,
  createCase: ({ field }, count, module) =>
    createNthRecordCase(
      count,
      `${module.name} for one ${getField(module.entity, field).label}`,
      () => copyFirstValue(module, field),
    ),
});

export const dailyCap = defineThreshold<FieldParams>({
  name: 'daily-cap',
  rarity: 1,
  findTargets: ({ entity, plural }) =>
    entity.kind === 'allocator'
      ? [
          {
            code: 'day_is_full',
            check: 'checkDailyCap',
            constant: toConstantCase(`max ${plural} per day`),
            constraintKeys: COUNT_CONSTRAINT_KEYS,
            params: { field: entity.resource },
          },
        ]
      : [],
  listLimits: listCountLimits,
  describe: ({ field }, limit, { entity, plural }) =>
    `one ${getField(entity, field).label} can have at most ${limit} ${plural} starting on the same day (UTC)`,
  getTestValues: getCountTestValues,
  createCase: ({ field }, count, module) =>
    createNthRecordCase(count, `${module.name} in one day`, (index) => ({
      ...copyFirstValue(module, field),
      ...createTimeSlot(getValidDayOffset(0) * DAY + index * HOUR),
    })),
});

export const dateCap = defineThreshold<FieldParams>({
  name: 'date-cap',
  rarity: 1.4,
  findTargets: ({ entity, plural }) =>
    getRequiredFields(entity, 'date')
      .filter((date) => entity.kind === 'workflow' && getDateTense(date) === 'future')
      .map(({ name, label }) => ({
        code: `${toSnakeCase(label)}_fully_booked`,
        check: `check${toPascalCase(label)}Capacity`,
        constant: toConstantCase(`max ${plural} per day`),
        constraintKeys: COUNT_CONSTRAINT_KEYS,
        params: { field: name },
      })),
  listLimits: listCountLimits,
  describe: ({ field }, limit, { entity, plural }) =>
    `at most ${limit} ${plural}, whatever their status, can have the same ${getField(entity, field).label}`,
  getTestValues: getCountTestValues,
  createCase: ({ field }, count, module) =>
    createNthRecordCase(count, `${module.name} for one date`, () => copyFirstValue(module, field)),
});
