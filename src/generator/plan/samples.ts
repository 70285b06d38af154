import { assertDefined } from '../../util/errors.js';
import type { Json, JsonObject, Module } from './blueprint.js';
import { DAY, HOUR, getDateAt, createTimeSlot, getWorkdayOffset } from './dates.js';
import { getFields, getAmountScale, getStates, getDateTense, type Column } from './fields.js';
import { getFirstName } from './people.js';
import { getParent } from './record.js';

export const FIXTURE_ROW_COUNT = 3;
const SAMPLE_NAMES = [
  'Maya Okafor',
  'Jonas Lindqvist',
  'Priya Raman',
  'Tomas Ferreira',
  'Hana Sato',
];

export const getCyclicItem = <T>(items: readonly T[], index: number): T =>
  assertDefined(items[index % items.length], '`items` to be non-empty');

/** The days from `NOW` to the date of valid body `index`: a working day at least a week ahead. */
export const getValidDayOffset = (index: number): number => getWorkdayOffset(5 + index);

function createValidValue(module: Module, column: Column, index: number): Json {
  switch (column.type) {
    case 'text': {
      // A catalogue's names may have to be unique, among the sample rows too.
      const isName = module.entity.kind === 'catalogue' && column === getFields(module.entity)[0];
      const example = getCyclicItem(column.examples, index);
      if (!isName && index < column.examples.length) return example;
      return /\d$/.test(example) ? example + 'BCDEFGHJK'.charAt(index) : `${example} ${index + 2}`;
    }
    case 'person':
      return getCyclicItem(SAMPLE_NAMES, index);
    case 'email':
      return `${getFirstName(getCyclicItem(SAMPLE_NAMES, index)).toLowerCase()}${index < SAMPLE_NAMES.length ? '' : index}@example.org`;
    case 'code':
      return `${column.prefix}-${7301 + index}`;
    case 'number':
    case 'money': {
      const { typical, increment } = getAmountScale(column);
      return typical + (index % 2) * increment;
    }
    case 'choice':
      return getCyclicItem(column.values, index);
    case 'flag':
      return index % 2 === 0;
    case 'date':
      return {
        birth: getDateAt(-12_000 - 411 * index),
        past: getDateAt(getWorkdayOffset(-1 - index)),
        future: getDateAt(getValidDayOffset(index)),
      }[getDateTense(column)];
    case 'ref':
      return getCyclicItem(getParent(module, column).rows, index % FIXTURE_ROW_COUNT).id ?? null;
  }
}

/**
 * Creates a body that POST accepts at `NOW`, given the fixtures, under any rule that `module` could
 * have. The bodies for `index` 0 to 8 do not conflict with each other.
 */
export function createValidBody(module: Module, index: number): JsonObject {
  const { entity } = module;
  return {
    ...Object.fromEntries(
      getFields(entity).map((column) => [column.name, createValidValue(module, column, index)]),
    ),
    ...(entity.kind === 'allocator' && createTimeSlot(getValidDayOffset(index) * DAY + 2 * HOUR)),
    ...(entity.kind === 'ledger' && { direction: 'credit' }),
  };
}

/** The parents' rows that valid bodies point to, by table name. */
export function getFixtures(module: Module): Record<string, JsonObject[]> {
  return Object.fromEntries(
    module.parents.map((parent) => {
      const [status] = getStates(parent.entity);
      const rows = parent.rows.slice(0, FIXTURE_ROW_COUNT);
      return [parent.table.name, rows.map((row) => (status ? { ...row, status } : row))];
    }),
  );
}
