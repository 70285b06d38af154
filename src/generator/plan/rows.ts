import type { Json, JsonObject, Module, Rule } from './blueprint.js';
import { DAY, HOUR, getDateAt, getTimestampAt, createTimeSlot, getWorkdayOffset } from './dates.js';
import {
  getAmountFields,
  getField,
  getFields,
  getFinalStates,
  getAmountScale,
  getStates,
  getDateTense,
  type AmountColumn,
  type Column,
} from './fields.js';
import type { Random } from './random.js';
import { getParent } from './record.js';
import { FIXTURE_ROW_COUNT, getCyclicItem } from './samples.js';

/** The prefix of record ids: `cn` for `credit note`. */
export function getIdPrefix(name: string): string {
  const parts = name.split(' ');
  if (parts.length > 1) return parts.map((part) => part.charAt(0)).join('');
  return name.length <= 5 ? name : name.slice(0, 3);
}

/** The age of the first sample row in working days. Parents are older than their children. */
const getSampleAge = ({ entity, parents }: Module): number =>
  (entity.kind === 'catalogue' ? 40 : 7) + (parents.length === 0 ? 20 : 0);

function pickAmount(module: Module, amount: AmountColumn, index: number, random: Random): number {
  const { min, max, increment, typical } = getAmountScale(amount);
  const findRule = (side: string): Rule | undefined =>
    module.rules.find((rule) => rule.constraintKeys.includes(`${amount.name}:${side}`));
  const ruleMinimum = findRule('low')?.kind === 'min' ? findRule('low')?.limit?.value : undefined;
  // Fixture rows need enough capacity for valid child bodies to pass a `fits` rule.
  const isParentCapacity =
    index < FIXTURE_ROW_COUNT && getAmountFields(module.entity, 'size').includes(amount);
  const low = Math.min(
    typical,
    Math.max(min || increment, ruleMinimum ?? min, isParentCapacity ? typical * 0.7 : 0),
  );
  const high = findRule('high') ? typical + increment : Math.max(max, typical);
  return random.int(Math.ceil(low / increment), Math.floor(high / increment)) * increment;
}

function toEmail(person: string): string {
  const letters = person
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z ]/g, '');
  return `${letters.trim().replace(/ +/g, '.') || 'office'}@example.com`;
}

/** The value that the row's text mentions, or else the one at `index`. */
function pickChoice({ entity }: Module, { values }: Column<'choice'>, index: number): string {
  const texts = getFields(entity, 'text').map(({ examples }) => getCyclicItem(examples, index));
  const rowText = ` ${texts.join(' ').toLowerCase().replace('annual', 'yearly').replace(/\W+/g, ' ')}`;
  const mentioned = values.find(
    (value) => value.length > 2 && rowText.includes(` ${value.replaceAll('-', ' ')}`),
  );
  return mentioned ?? getCyclicItem(values, index);
}

/** Whether the row is in a final state, in which case its dates are in the past. */
function isInFinalState({ entity }: Module, index: number): boolean {
  const states = getStates(entity);
  return states.length > 0 && getFinalStates(entity).includes(getCyclicItem(states, index));
}

function pickValue(
  module: Module,
  column: Column,
  index: number,
  person: string,
  random: Random,
): Json {
  switch (column.type) {
    case 'text':
      return getCyclicItem(column.examples, index);
    case 'person':
      return person;
    case 'email':
      return toEmail(person);
    case 'code':
      return `${column.prefix}-${2040 + index * 7 + random.int(1, 6)}`;
    case 'number':
    case 'money':
      return pickAmount(module, column, index, random);
    case 'choice':
      return pickChoice(module, column, index);
    case 'flag':
      return random.chance(0.5);
    case 'date':
      return {
        birth: getDateAt(-random.int(7_000, 27_000)),
        past: getDateAt(getWorkdayOffset(-getSampleAge(module) - random.int(1, 12))),
        future: getDateAt(
          getWorkdayOffset(isInFinalState(module, index) ? -random.int(1, 3) : random.int(1, 14)),
        ),
      }[getDateTense(column)];
    case 'ref': {
      // A ledger uses three accounts, so that each is credited before it is debited.
      const parentIndex = module.entity.kind === 'ledger' ? index % 3 : index;
      return getCyclicItem(getParent(module, column).rows, parentIndex).id ?? null;
    }
  }
}

/** Plans sample records that satisfy `module.rules`. */
export function planRows(module: Module, people: readonly string[], random: Random): JsonObject[] {
  const { entity } = module;
  const columns = getFields(entity);
  const [title] = columns;
  const states = getStates(entity);
  const names = random.shuffle(people);
  const distinctCount = title?.type === 'text' ? title.examples.length : names.length;
  const count = Math.max(3, Math.min(distinctCount, random.int(4, 8)));
  const isNeeded = (column: Column): boolean =>
    !column.optional || module.rules.some((rule) => rule.params.field === column.name);

  return Array.from({ length: count }, (_, index) => {
    const row: Record<string, Json> = {
      id: `${getIdPrefix(entity.name)}_${String(index + 1).padStart(3, '0')}`,
    };
    let personCount = 0;
    for (const column of columns) {
      const wouldRepeat = column.type === 'text' && index >= column.examples.length;
      if (!isNeeded(column) && (wouldRepeat || random.chance(0.3))) continue;
      const person = getCyclicItem(names, index + (column.type === 'person' ? personCount++ : 0));
      row[column.name] = pickValue(module, column, index, person, random);
    }
    for (const { params } of module.rules.filter(({ kind }) => kind === 'fits')) {
      const [field, ref] = [String(params.field), String(params.ref)];
      const parent = getParent(module, getField(entity, ref) as Column<'ref'>).rows.find(
        ({ id }) => id === row[ref],
      );
      row[field] = Math.min(Number(row[field]), Number(parent?.[String(params.within)]));
    }
    if (entity.kind === 'workflow') row.status = getCyclicItem(states, index);
    if (entity.kind === 'allocator') {
      const start = getWorkdayOffset(index - 3) * DAY + random.int(1, 7) * HOUR;
      Object.assign(row, createTimeSlot(start, random.pick([60, 60, 90, 120])));
    }
    if (entity.kind === 'ledger') row.direction = index > 2 && index % 2 === 1 ? 'debit' : 'credit';
    row.createdAt = getTimestampAt(
      getWorkdayOffset(Math.floor(index / 3) - getSampleAge(module)) * DAY +
        (index % 3) * 150 +
        random.int(5, 140),
    );
    return row;
  });
}
