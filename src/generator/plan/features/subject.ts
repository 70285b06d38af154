import type { Entity, Field } from '../../domains/types.js';
import { capitalize, toLiteral, toPascalCase, toWords } from '../../../util/text.js';
import type { JsonObject, Module } from '../blueprint.js';
import {
  getAmountFields,
  getFields,
  getFinalStates,
  isNegativeOutcome,
  getRequiredFields,
  getStates,
  getDateTense,
  type Column,
} from '../fields.js';
import type { Random } from '../random.js';
import { addArticle } from '../prose.js';

export interface WorkflowStates {
  all: string[];
  first: string;
  /** The non-final states. */
  open: string[];
  /** A final state, if there is one; a successful one is preferred. */
  done?: string;
}

/** A module with one required field selected for each field type that it has. */
export interface FeatureSubject {
  module: Module;
  entity: Entity;
  fields: Column[];
  /** The name of the record's display field; `id` if there is none. */
  title: string;
  text?: Column<'text'>;
  person?: Column<'person'>;
  email?: Column<'email'>;
  code?: Column<'code'>;
  number?: Column<'number'>;
  money?: Column<'money'>;
  amount?: Column<'money' | 'number'>;
  choice?: Column<'choice'>;
  /** A choice field for urgency, severity or priority, lowest value first. */
  priority?: Column<'choice'>;
  flag?: Column<'flag'>;
  /** A future date. */
  date?: Column<'date'>;
  ref?: Column<'ref'>;
  parent?: Module;
  states?: WorkflowStates;
}

export function getTitleFieldName(entity: Entity): string {
  const title = getRequiredFields(entity, 'text', 'code', 'person', 'email').find(
    (field) => field.type !== 'text' || !field.long,
  );
  return title?.name ?? 'id';
}

function getWorkflowStates(entity: Entity): WorkflowStates | undefined {
  const all = getStates(entity);
  const final = getFinalStates(entity);
  const [first] = all;
  if (first === undefined) return undefined;
  return {
    all,
    first,
    open: all.filter((state) => !final.includes(state)),
    done: final.find((state) => !isNegativeOutcome(state)) ?? final[0],
  };
}

export function createFeatureSubject(module: Module, random: Random): FeatureSubject {
  const { entity } = module;
  const fields = getFields(entity);
  const roleFields = [
    ...(entity.kind === 'allocator' ? [entity.resource] : []),
    ...(entity.kind === 'ledger' ? [entity.account, entity.amount] : []),
  ];
  // Reports compare the amounts of a catalogue, and sum those of other kinds.
  const reportable: Column[] = getAmountFields(
    entity,
    entity.kind === 'catalogue' ? 'size' : 'quantity',
  );
  const usable = random
    .shuffle(fields)
    .filter((field) => !field.optional && (!('min' in field) || reportable.includes(field)))
    .filter((field) => field.type !== 'choice' || field.values.length > 1)
    .filter((field) => field.type !== 'date' || getDateTense(field) === 'future')
    .sort((a, b) => Number(roleFields.includes(b.name)) - Number(roleFields.includes(a.name)));
  const findField = <Type extends Field['type']>(...types: Type[]): Column<Type> | undefined =>
    usable.find((field): field is Column<Type> => (types as string[]).includes(field.type));
  // The first required ref identifies the record's owner.
  const ref = getRequiredFields(entity, 'ref').find(
    ({ name }) => roleFields.length === 0 || roleFields.includes(name),
  );
  return {
    module,
    entity,
    fields,
    title: getTitleFieldName(entity),
    text: findField('text'),
    person: findField('person'),
    email: findField('email'),
    code: findField('code'),
    number: findField('number'),
    money: findField('money'),
    amount: findField('money', 'number'),
    choice: findField('choice'),
    priority: getRequiredFields(entity, 'choice').find(({ label }) =>
      /urgency|severity|priority/.test(label),
    ),
    flag: findField('flag'),
    date: findField('date'),
    ref,
    parent: module.parents.find((parent) => parent.name === ref?.to),
    states: getWorkflowStates(entity),
  };
}

/** Formats `value` as a TypeScript literal, escaping `<<`, which would start a template slot. */
export const toSafeLiteral = (value: unknown): string =>
  toLiteral(value).replaceAll('<<', '<\\u003c');

/** Keeps only characters that are safe in a comment and in any string literal. */
export const stripPunctuation = (text: string): string =>
  text.replace(/[^\p{L}\p{N} %-]+/gu, ' ').trim();

const formatTeamName = ({ area }: Module): string =>
  toSafeLiteral(`${capitalize(stripPunctuation(area.name))} team`);

/** The rounded value at `fraction` of the field's range, in stored units (cents for money). */
export function interpolateAmount(field: Column<'money' | 'number'>, fraction: number): number {
  const exact = field.min + (field.max - field.min) * fraction;
  const rounded = Math.max(1, Math.round(Number(exact.toPrecision(exact < 1000 ? 2 : 1))));
  return field.type === 'money' ? rounded * 100 : rounded;
}

const FIELD_ROLES = [
  'text',
  'person',
  'email',
  'code',
  'flag',
  'date',
  'number',
  'money',
  'amount',
  'choice',
  'priority',
] as const;

/** The variables shared by all feature templates. A variable is absent if its field is. */
export function createSubjectView(subject: FeatureSubject): JsonObject {
  const { module, entity, number, money, amount, choice, ref, parent, states } = subject;
  const view: Record<string, string | number | undefined> = {
    name: toWords(module.name),
    plural: toWords(module.plural),
    aName: addArticle(toWords(module.name)),
    url: module.url,
    Record: `${toPascalCase(module.name)}Record`,
    table: module.table.symbol,
    title: subject.title,
    team: `the ${stripPunctuation(module.area.name)} team`,
    teamName: formatTeamName(module),
    timestampField: entity.kind === 'allocator' ? 'startsAt' : 'createdAt',
    dueField: entity.kind === 'allocator' ? 'startsAt' : subject.date?.name,
    ...(number && {
      unit: stripPunctuation(number.unit),
      lowNumber: interpolateAmount(number, 0.2),
      highNumber: interpolateAmount(number, 0.7),
    }),
    ...(money && {
      lowMoney: interpolateAmount(money, 0.2),
      highMoney: interpolateAmount(money, 0.7),
    }),
    ...(amount && {
      amountUnit: amount.type === 'money' ? 'cents' : stripPunctuation(amount.unit),
      highAmount: interpolateAmount(amount, 0.7),
    }),
    ...(choice && {
      choices: toSafeLiteral(choice.values),
      choiceA: toSafeLiteral(choice.values[0]),
      choiceB: toSafeLiteral(choice.values[1]),
    }),
    ...(ref &&
      parent && {
        ref: ref.name,
        parent: toWords(parent.name),
        parents: toWords(parent.plural),
        aParent: addArticle(toWords(parent.name)),
        parentTable: parent.table.symbol,
        parentTitle: getTitleFieldName(parent.entity),
      }),
    ...(states && {
      statuses: toSafeLiteral(states.all),
      openStatuses: toSafeLiteral(states.open),
      firstStatus: toSafeLiteral(states.first),
      doneStatus: states.done && toSafeLiteral(states.done),
    }),
  };
  for (const role of FIELD_ROLES) {
    view[role] = subject[role]?.name;
    view[`${role}Label`] = subject[role]?.label;
  }
  return Object.fromEntries(
    Object.entries(view).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** A placeholder for the record variable, which the renderer names after assembling the file. */
export const ROW_PLACEHOLDER = '\uE010';

/** A TypeScript expression for the recipient of mail about a record. */
export function formatRecipient({ email, person, module }: FeatureSubject): string {
  const field = email ?? person;
  return field ? `${ROW_PLACEHOLDER}.${field.name}` : formatTeamName(module);
}
