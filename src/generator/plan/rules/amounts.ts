import { sortBy, deduplicate } from '../../../util/collections.js';
import type { Module } from '../blueprint.js';
import {
  getField,
  getFields,
  getRequiredFields,
  getAmountScale,
  type AmountColumn,
  type Column,
} from '../fields.js';
import { getParent } from '../record.js';
import { FIXTURE_ROW_COUNT } from '../samples.js';
import { isMeasurementUnit, addArticle } from '../prose.js';
import { toConstantCase, toPascalCase, toSnakeCase, toWords } from '../../../util/text.js';
import { defineCondition, pickConditions, defineThreshold, type FieldParams } from './define.js';

const ROUND_NUMBERS = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);

const listAmounts = (module: Module): AmountColumn[] => getFields(module.entity, 'number', 'money');
const getAmount = ({ field }: FieldParams, module: Module): AmountColumn =>
  getField(module.entity, field) as AmountColumn;
const getConstantName = (prefix: string, amount: AmountColumn): string =>
  toConstantCase(`${prefix} ${amount.label}${amount.type === 'money' ? ' cents' : ''}`);

function formatAmount(amount: AmountColumn, value: number): string {
  if (amount.type === 'money') return `${(value / 100).toFixed(2)} (${value} cents)`;
  return isCount(amount) || amount.label.includes(amount.unit.toLowerCase().replace(/s$/, ''))
    ? `${value}`
    : `${value} ${amount.unit}`;
}

/** `dock doors` is a count, but `payment terms`, in days, is not. */
const isCount = (amount: AmountColumn): boolean =>
  amount.type === 'number' &&
  /^(\w+ )?\w+[^su]s$/.test(amount.label) &&
  (!isMeasurementUnit(amount.unit) || amount.label.endsWith(amount.unit));

/** Penalizes a limit that is not round: 0 for 200, 0.1 for 250, 0.3 for 230. */
function getRoundnessPenalty(value: number): number {
  const digits = String(value).replace(/0+$/, '');
  if (digits.length === 1) return 0;
  return /^(\d5|12)$/.test(digits) ? 0.1 : 0.3;
}

/** Sorts `values` so that those that are round and near `target` come first. */
function sortByPlausibility(values: readonly number[], target: number): number[] {
  const getCost = (value: number): number =>
    value === target ? 0 : Math.abs(Math.log(value / (target || 1))) + getRoundnessPenalty(value);
  return sortBy(deduplicate(values), getCost);
}

const describeAmount = (params: FieldParams, module: Module): string =>
  isCount(getAmount(params, module))
    ? `the number of ${getAmount(params, module).label} for ${addArticle(module.name)}`
    : `the ${getAmount(params, module).label} of ${addArticle(module.name)}`;

function describeBound(
  params: FieldParams,
  bound: 'at most' | 'at least',
  limit: number,
  module: Module,
): string {
  const amount = getAmount(params, module);
  const verb = bound === 'at most' ? 'can' : 'must';
  return isCount(amount)
    ? `${addArticle(module.name)} ${verb} have ${bound} ${limit} ${amount.label}`
    : `${describeAmount(params, module)} ${verb} be ${bound} ${formatAmount(amount, limit)}`;
}

const createAmountCase = (params: FieldParams, value: number, module: Module) => {
  const amount = getAmount(params, module);
  const formatted =
    amount.type === 'money' ? (value / 100).toFixed(2) : formatAmount(amount, value);
  const title = isCount(amount)
    ? `${value} ${amount.label}`
    : `${addArticle(amount.label)} of ${formatted}`;
  return { title, input: { [amount.name]: value } };
};

/** Round values above those of valid bodies, those nearest to the field's `max` first. */
function listUpperLimits(params: FieldParams, module: Module): number[] {
  const amount = getAmount(params, module);
  const { typical, increment, max } = getAmountScale(amount);
  const isPercentage = amount.type === 'number' && /%|per ?cent/.test(amount.unit);
  const stride = max - typical > 14 * increment ? 2 * increment : increment;
  const first = (Math.floor((typical + increment) / stride) + 1) * stride;
  const round = 5 * increment;
  const values = new Set([
    Math.max(max, first),
    ...Array.from({ length: 14 }, (_, k) => first + k * stride),
    ...Array.from({ length: 4 }, (_, k) => (Math.ceil(Math.max(max, first) / round) + k) * round),
  ]);
  return sortByPlausibility(
    [...values].filter((value) => value > 1 && !(isPercentage && value > Math.max(max, 99))),
    max,
  );
}

/** The same values, those nearest to the field's typical value first. */
function listReducedUpperLimits(params: FieldParams, module: Module): number[] {
  return sortByPlausibility(
    listUpperLimits(params, module),
    getAmountScale(getAmount(params, module)).typical,
  );
}

function getUpperLimitTestValues(params: FieldParams, limit: number, module: Module) {
  const { typical, increment } = getAmountScale(getAmount(params, module));
  return [typical, limit, limit + 1, limit + 5 * increment] as const;
}

export const max = defineThreshold<FieldParams>({
  name: 'max',
  likelyLimitCount: 3,
  rarity: 0.15,
  appliesToUpdates: true,
  findTargets: (module) =>
    listAmounts(module).map((amount) => ({
      code: isCount(amount)
        ? `too_many_${toSnakeCase(amount.label)}`
        : `${toSnakeCase(amount.label)}_too_high`,
      check: `check${toPascalCase(amount.label)}${/(limit|cap)$/.test(amount.label) ? 'Ceiling' : 'Limit'}`,
      constant: getConstantName('max', amount),
      constraintKeys: [`${amount.name}:high`],
      params: { field: amount.name },
    })),
  listLimits: listUpperLimits,
  describe: (params, limit, module) => describeBound(params, 'at most', limit, module),
  getTestValues: getUpperLimitTestValues,
  createCase: createAmountCase,
});

export const min = defineThreshold<FieldParams>({
  name: 'min',
  likelyLimitCount: 2,
  rarity: 1,
  appliesToUpdates: true,
  findTargets: (module) =>
    listAmounts(module).map((amount) => ({
      code: isCount(amount)
        ? `too_few_${toSnakeCase(amount.label)}`
        : `${toSnakeCase(amount.label)}_too_low`,
      check: `check${toPascalCase(amount.label)}Minimum`,
      constant: getConstantName('min', amount),
      constraintKeys: [`${amount.name}:low`],
      params: { field: amount.name },
    })),
  listLimits(params, module) {
    const amount = getAmount(params, module);
    const { typical, increment, min: lowest } = getAmountScale(amount);
    const unit = amount.type === 'money' ? 100 : 1;
    const steps = Array.from(
      { length: 14 },
      (_, k) => (Math.floor(lowest / increment) + k + 1) * increment,
    );
    const nearby = [...ROUND_NUMBERS, 3, 4, 15, 25, 30].map((value) => value * unit);
    const values = [lowest, ...nearby, ...steps].filter((value) => value > 1 && value < typical);
    return sortByPlausibility(values, lowest);
  },
  describe: (params, limit, module) => describeBound(params, 'at least', limit, module),
  getTestValues: (params, limit, module) => [
    getAmountScale(getAmount(params, module)).typical,
    limit,
    limit - 1,
    Math.floor(limit / 2),
  ],
  createCase: createAmountCase,
});

export const capWhen = defineThreshold<FieldParams & { choice: string; value: string }>({
  name: 'cap-when',
  likelyLimitCount: 3,
  rarity: 1.2,
  appliesToUpdates: true,
  findTargets: (module, random, policy) =>
    pickConditions(module, random, policy).flatMap(({ choice, value }) =>
      listAmounts(module).map((amount) => ({
        code: `${toSnakeCase(amount.label)}_too_high_for_${toSnakeCase(choice.label)}`,
        check: `check${toPascalCase(amount.label)}For${toPascalCase(choice.label)}`,
        constant: getConstantName(`max ${toWords(value)}`, amount).replace(/[^A-Z\d_]/g, ''),
        constraintKeys: [`${amount.name}:high`],
        params: { field: amount.name, choice: choice.name, value },
      })),
    ),
  listLimits: listReducedUpperLimits,
  describe: (params, limit, module) =>
    `when its ${toWords(params.choice)} is "${params.value}", ${describeBound(params, 'at most', limit, module)}`,
  getTestValues: getUpperLimitTestValues,
  createCase(params, value, module) {
    const { title, input } = createAmountCase(params, value, module);
    return {
      title: `${title} when ${toWords(params.choice)} is ${params.value}`,
      input: { ...input, [params.choice]: params.value },
    };
  },
});

export const step = defineCondition<FieldParams & { step: number }>({
  name: 'step',
  appliesToUpdates: true,
  rarity: 1.5,
  findTargets: (module) =>
    listAmounts(module)
      .filter((amount) => getAmountScale(amount).increment >= 5 && amount.min >= 0)
      .map((amount) => ({
        code: `${toSnakeCase(amount.label)}_not_round`,
        check: `check${toPascalCase(amount.label)}IsRound`,
        constraintKeys: [`${amount.name}:high`, `${amount.name}:low`],
        params: {
          field: amount.name,
          step: amount.type === 'money' ? 100 : getAmountScale(amount).increment % 10 ? 5 : 10,
        },
      })),
  describe: (params, module) =>
    `${describeAmount(params, module)} must be a multiple of ${formatAmount(getAmount(params, module), params.step)}`,
  createCases(params, module) {
    const { typical } = getAmountScale(getAmount(params, module));
    const createCase = (extra: number) => createAmountCase(params, typical + extra, module);
    return [
      createCase(0),
      createCase(params.step),
      createCase(1),
      createCase(Math.ceil(params.step / 2)),
    ];
  },
});

type ParentLimitParams = FieldParams & { ref: string; within: string };

/** The value of the field `within` in each parent fixture row. */
function getParentCapacities({ ref, within }: ParentLimitParams, module: Module): number[] {
  const { rows } = getParent(module, getField(module.entity, ref) as Column<'ref'>);
  return rows.slice(0, FIXTURE_ROW_COUNT).map((row) => Number(row[within]));
}

export const fits = defineCondition<ParentLimitParams>({
  name: 'fits',
  appliesToUpdates: true,
  findTargets(module, _, policy) {
    if (!policy?.field || !policy.within) return [];
    const { field, within } = policy;
    const ref = getRequiredFields(module.entity, 'ref').find(
      (candidate) => within in getParent(module, candidate).entity.fields,
    );
    if (!ref || module.entity.fields[field]?.optional) return [];
    const params = { field, ref: ref.name, within };
    const { typical, increment } = getAmountScale(getAmount(params, module));
    if (Math.min(...getParentCapacities(params, module)) < typical + increment) return [];
    return [
      {
        code: `over_${toSnakeCase(ref.label)}_${toSnakeCase(within)}`,
        check: `check${toPascalCase(ref.label)}${toPascalCase(within)}`,
        constraintKeys: [`${field}:high`, `${ref.name}:fits`],
        params,
      },
    ];
  },
  describe: (params, module) =>
    `${describeAmount(params, module)} cannot be more than the ${toWords(params.within)} of its ${getField(module.entity, params.ref).label}`,
  createCases(params, module) {
    const [capacity = 0] = getParentCapacities(params, module);
    const [typical, last, first, farAbove] = getUpperLimitTestValues(params, capacity, module);
    const createCase = (value: number) => createAmountCase(params, value, module);
    return [createCase(typical), createCase(last), createCase(first), createCase(farAbove)];
  },
});

export const overdraft = defineThreshold<FieldParams & { account: string }>({
  name: 'overdraft',
  likelyLimitCount: 3,
  rarity: 1,
  findTargets: ({ entity }) =>
    entity.kind === 'ledger'
      ? [
          {
            code: 'overdrawn',
            check: 'checkOverdraft',
            constant: 'OVERDRAFT_LIMIT',
            constraintKeys: [`${entity.amount}:high`],
            params: { field: entity.amount, account: entity.account },
          },
        ]
      : [],
  listLimits: listReducedUpperLimits,
  describe: (params, limit, module) =>
    `a debit can take the balance of ${addArticle(getField(module.entity, params.account).label)} (credits less debits) at most ${formatAmount(getAmount(params, module), limit)} below zero`,
  getTestValues: getUpperLimitTestValues,
  createCase: ({ field }, value) => ({
    title: `a debit of ${value} against an empty balance`,
    input: { direction: 'debit', [field]: value },
  }),
});
