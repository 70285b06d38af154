import type { Module } from '../blueprint.js';
import { DAY, HOUR, getDateAt, createTimeSlot } from '../dates.js';
import { getField, getFields, getDateTense, type Column } from '../fields.js';
import { getValidDayOffset } from '../samples.js';
import { formatCount, addArticle } from '../prose.js';
import { toConstantCase, toPascalCase, toSnakeCase } from '../../../util/text.js';
import {
  defineCondition,
  defineThreshold,
  describeField,
  type RuleCase,
  type FieldParams,
} from './define.js';

// The limits here are chosen so that every example starts on a weekday, between 07:00 and 17:00,
// which lets these rules be combined with each other.
const WEEKDAY_HORIZONS = [90, 30, 120, 28, 365, 42, 56, 70, 100, 35];
const DEFAULT_DAY = getValidDayOffset(0) * DAY;
const DEFAULT_START = DEFAULT_DAY + 2 * HOUR;

type EmptyParams = Record<string, never>;

const listAllocatorTargets = <Target>(
  module: Module,
  target: Target,
): (Target & { params: EmptyParams })[] =>
  module.entity.kind === 'allocator' ? [{ ...target, params: {} }] : [];

const getDatesByTense = ({ entity }: Module, tense: string): Column<'date'>[] =>
  getFields(entity, 'date').filter((date) => getDateTense(date) === tense);

/** Drops a trailing "date": `delivery date` gives `MIN_DELIVERY_LEAD_DAYS`. */
const toConstantStem = (label: string): string => toConstantCase(label.replace(/ date$/, ''));

function formatDuration(minutes: number): string {
  if (minutes % DAY === 0) return formatCount(minutes / DAY, 'day');
  if (minutes % HOUR === 0) return formatCount(minutes / HOUR, 'hour');
  if (minutes < 2 * HOUR) return formatCount(minutes, 'minute');
  return `${formatDuration(minutes - (minutes % HOUR))} and ${formatCount(minutes % HOUR, 'minute')}`;
}

const createStartOffsetCase = (_: EmptyParams, minutes: number): RuleCase => ({
  title: `a start ${formatDuration(minutes)} from now`,
  input: createTimeSlot(minutes),
});

const createDurationCase = (_: EmptyParams, minutes: number): RuleCase => ({
  title: `a length of ${formatDuration(minutes)}`,
  input: createTimeSlot(DEFAULT_START, minutes),
});

function createStartTimeCase(hour: number, minute = 0): RuleCase {
  const input = createTimeSlot(DEFAULT_DAY + (hour - 8) * HOUR + minute);
  return { title: `a start at ${input.startsAt.slice(11, 16)}`, input };
}

const createDateCase = ({ field }: FieldParams, days: number, module: Module): RuleCase => ({
  title: `${addArticle(getField(module.entity, field).label)} ${days === 0 ? 'today' : `${formatCount(Math.abs(days), 'day')} ${days < 0 ? 'ago' : 'ahead'}`}`,
  input: { [field]: getDateAt(days) },
});

export const notice = defineThreshold<EmptyParams>({
  name: 'notice',
  rarity: 0.5,
  findTargets: (module) =>
    listAllocatorTargets(module, {
      code: 'too_little_notice',
      check: 'checkNotice',
      constant: 'MIN_NOTICE_HOURS',
      constraintKeys: ['startsAt:low'],
    }),
  listLimits: () => [2, 4, 24, 3, 6, 48, 5, 8, 72],
  describe: (_, limit, { name }) =>
    `${addArticle(name)} must be made at least ${limit} hours before it starts`,
  getTestValues: (_, limit) => [7 * DAY, limit * HOUR, limit * HOUR - 1, 30],
  createCase: createStartOffsetCase,
});

export const horizon = defineThreshold<EmptyParams>({
  name: 'horizon',
  findTargets: (module) =>
    listAllocatorTargets(module, {
      code: 'too_far_ahead',
      check: 'checkHorizon',
      constant: 'MAX_DAYS_AHEAD',
      constraintKeys: ['startsAt:high'],
    }),
  listLimits: () => WEEKDAY_HORIZONS,
  describe: (_, limit, { name }) =>
    `${addArticle(name)} can start at most ${limit} days (of 24 hours) from the moment it is made`,
  getTestValues: (_, limit) => [7 * DAY, limit * DAY, limit * DAY + 1, (limit + 14) * DAY],
  createCase: createStartOffsetCase,
});

export const maxDuration = defineThreshold<EmptyParams>({
  name: 'max-duration',
  rarity: 1,
  appliesToUpdates: true,
  findTargets: (module) =>
    listAllocatorTargets(module, {
      code: 'too_long',
      check: 'checkDuration',
      constant: 'MAX_DURATION_HOURS',
      constraintKeys: ['duration:high'],
    }),
  listLimits: () => [4, 8, 3, 6, 5, 10, 12, 7, 9],
  describe: (_, limit, { name }) => `${addArticle(name)} can last at most ${limit} hours`,
  getTestValues: (_, limit) => [HOUR, limit * HOUR, limit * HOUR + 1, (limit + 1) * HOUR],
  createCase: createDurationCase,
});

export const minDuration = defineThreshold<EmptyParams>({
  name: 'min-duration',
  appliesToUpdates: true,
  findTargets: (module) =>
    listAllocatorTargets(module, {
      code: 'too_short',
      check: 'checkMinimumDuration',
      constant: 'MIN_DURATION_MINUTES',
      constraintKeys: ['duration:low'],
    }),
  listLimits: () => [15, 30, 20, 10, 45, 25, 40, 50, 35],
  describe: (_, limit, { name }) => `${addArticle(name)} must last at least ${limit} minutes`,
  getTestValues: (_, limit) => [HOUR, limit, limit - 1, 5],
  createCase: createDurationCase,
});

export const openingHours = defineCondition<{ opens: number; closes: number }>({
  name: 'opening-hours',
  rarity: 1,
  appliesToUpdates: true,
  findTargets: (module, random) =>
    listAllocatorTargets(module, {
      code: 'outside_opening_hours',
      check: 'checkOpeningHours',
      constraintKeys: ['startsAt:hour'],
    }).map((target) => ({
      ...target,
      params: { opens: random.int(6, 7), closes: random.int(18, 21) },
    })),
  describe: ({ opens, closes }, { name }) =>
    `${addArticle(name)} must start at 0${opens}:00 UTC or later, and before ${closes}:00 UTC`,
  createCases: ({ opens, closes }) => [
    createStartTimeCase(11),
    createStartTimeCase(opens),
    createStartTimeCase(closes),
    createStartTimeCase(3),
  ],
});

export const weekdays = defineCondition<EmptyParams>({
  name: 'weekdays',
  rarity: 1,
  appliesToUpdates: true,
  findTargets: (module) =>
    listAllocatorTargets(module, {
      code: 'closed_at_weekends',
      check: 'checkWeekday',
      constraintKeys: ['startsAt:day'],
    }),
  describe: (_, { name }) => `${addArticle(name)} cannot start on a Saturday or Sunday (UTC)`,
  createCases() {
    const createCase = (day: string, offset: number): RuleCase => ({
      title: `a ${day}`,
      input: createTimeSlot(DEFAULT_START + offset * DAY),
    });
    return [
      createCase('Wednesday', 1),
      createCase('Friday', 3),
      createCase('Saturday', 4),
      createCase('Sunday', 5),
    ];
  },
});

export const alignment = defineCondition<{ minutes: number }>({
  name: 'alignment',
  appliesToUpdates: true,
  rarity: 1,
  findTargets: (module, random) =>
    listAllocatorTargets(module, {
      code: 'start_off_grid',
      check: 'checkStartAlignment',
      constraintKeys: ['startsAt:low', 'startsAt:high'],
    }).map((target) => ({ ...target, params: { minutes: random.pick([5, 10, 15, 30]) } })),
  describe: ({ minutes }, { name }) =>
    `${addArticle(name)} must start on the hour or a multiple of ${minutes} minutes past it`,
  createCases: ({ minutes }) => [
    createStartTimeCase(11),
    createStartTimeCase(11, minutes),
    createStartTimeCase(11, 1),
    createStartTimeCase(11, 37),
  ],
});

export const leadTime = defineThreshold<FieldParams>({
  name: 'lead-time',
  rarity: 1,
  findTargets: (module) =>
    getDatesByTense(module, 'future').map(({ name, label }) => ({
      code: `${toSnakeCase(label)}_too_soon`,
      check: `check${toPascalCase(label)}LeadTime`,
      constant: `MIN_${toConstantStem(label)}_LEAD_DAYS`,
      constraintKeys: [`${name}:low`],
      params: { field: name },
    })),
  listLimits: () => [2, 3, 5, 4, 6],
  describe: (params, limit, module) =>
    `${describeField(params, module)} must be at least ${limit} days after today (UTC)`,
  getTestValues: (_, limit) => [14, limit, limit - 1, 0],
  createCase: createDateCase,
});

export const dateHorizon = defineThreshold<FieldParams>({
  name: 'date-horizon',
  rarity: 0.15,
  findTargets: (module) =>
    getDatesByTense(module, 'future').map(({ name, label }) => ({
      code: `${toSnakeCase(label)}_too_far_ahead`,
      check: `check${toPascalCase(label)}Horizon`,
      constant: `MAX_${toConstantStem(label)}_DAYS_AHEAD`,
      constraintKeys: [`${name}:high`],
      params: { field: name },
    })),
  listLimits: () => [90, 180, 365, 60, 120, 30, 45, 270, 540, 730],
  describe: (params, limit, module) =>
    `${describeField(params, module)} can be at most ${limit} days after today (UTC)`,
  getTestValues: (_, limit) => [14, limit, limit + 1, limit + 30],
  createCase: createDateCase,
});

export const backdating = defineThreshold<FieldParams>({
  name: 'backdating',
  findTargets: (module) =>
    getDatesByTense(module, 'past').map(({ name, label }) => ({
      code: `${toSnakeCase(label)}_too_long_ago`,
      check: `check${toPascalCase(label)}IsRecent`,
      constant: `MAX_${toConstantStem(label)}_AGE_DAYS`,
      constraintKeys: [`${name}:low`],
      params: { field: name },
    })),
  listLimits: () => [30, 90, 60, 180, 365, 45, 120, 28, 270],
  describe: (params, limit, module) =>
    `${describeField(params, module)} can be at most ${limit} days before today (UTC)`,
  getTestValues: (_, limit) => [-7, -limit, -limit - 1, -limit - 30],
  createCase: createDateCase,
});

export const notFuture = defineCondition<FieldParams>({
  name: 'not-future',
  findTargets: (module) =>
    [...getDatesByTense(module, 'past'), ...getDatesByTense(module, 'birth')].map(
      ({ name, label }) => ({
        code: `${toSnakeCase(label)}_in_future`,
        check: `check${toPascalCase(label)}NotInFuture`,
        constraintKeys: [`${name}:high`],
        params: { field: name },
      }),
    ),
  describe: (params, module) => `${describeField(params, module)} cannot be later than today (UTC)`,
  createCases: (params, module) => [
    createDateCase(params, -7, module),
    createDateCase(params, 0, module),
    createDateCase(params, 1, module),
    createDateCase(params, 30, module),
  ],
});
