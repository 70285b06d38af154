import { getField } from '../fields.js';
import { getOwnerRef, type OwnerRef } from './allocator.js';
import {
  prop,
  type InputProperty,
  type OperationKind,
  type OperationSpec,
  type OperationSubject,
} from './kind.js';

/** Creates an integer property in the unit of the ledger's amount. */
type AmountPropertyBuilder = (name: string) => InputProperty;

function defineOperation(
  kind: string,
  plan: (
    subject: OperationSubject,
    account: OwnerRef,
    createAmount: AmountPropertyBuilder,
  ) => OperationSpec,
  options: Partial<OperationKind> = {},
): OperationKind {
  return {
    kind,
    ...options,
    plan(subject) {
      const { entity } = subject;
      if (entity.kind !== 'ledger') return undefined;
      const isMoney = getField(entity, entity.amount).type === 'money';
      const createAmount: AmountPropertyBuilder = (name) =>
        prop.integer(name, isMoney ? { format: 'cents' } : {});
      return plan(subject, getOwnerRef(subject, entity.account), createAmount);
    },
  };
}

export const LEDGER_KINDS: readonly OperationKind[] = [
  defineOperation(
    'balance',
    ({ Name, plural }, { label, input, getter }, createAmount) => ({
      name: `get${Name}Balance`,
      route: 'get /balance',
      summary: `What the ${plural} of one ${label} add up to`,
      label: 'Balance',
      change: `work out balances from ${plural}`,
      query: [input],
      returns: {
        name: `${Name}Balance`,
        properties: [createAmount('credits'), createAmount('debits'), createAmount('balance')],
      },
      errors: [404],
      params: { getter },
    }),
    { isRequired: true },
  ),
  defineOperation(
    'reverse',
    ({ entity, Name, aName, plural }) => ({
      name: `reverse${Name}`,
      route: 'post /{id}/reverse',
      summary: `Cancel out ${aName} with an opposite one`,
      label: 'Reverse',
      change: `let ${plural} be reversed`,
      returns: 'record',
      status: 201,
      errors: [409],
      columns: [prop.string('reversesId')],
      action: 'reversed',
      params: { copied: Object.keys(entity.fields) },
    }),
    { isRequired: true },
  ),
  defineOperation('statement', ({ Name, plural }, { label, input }, createAmount) => ({
    name: `get${Name}RunningBalance`,
    route: 'get /running-balance',
    summary: `The ${plural} of one ${label}, with a running balance`,
    label: 'Running balance',
    change: `add a running balance to ${plural}`,
    query: [input, prop.optional(prop.date('from'))],
    nestedSchemas: [
      {
        name: `${Name}RunningLine`,
        properties: [
          prop.string('id'),
          prop.date('day'),
          createAmount('change'),
          createAmount('balance'),
        ],
      },
    ],
    returns: {
      name: `${Name}RunningBalance`,
      properties: [
        createAmount('opening'),
        prop.array('lines', `${Name}RunningLine`),
        createAmount('closing'),
      ],
    },
  })),
  defineOperation('transfer', ({ entity, Name, aName }, { label, input }) => ({
    name: `rebook${Name}`,
    route: 'post /{id}/rebook',
    summary: `Move ${aName} to the right ${label}`,
    label: 'Rebook',
    change: `move ${aName} that went to the wrong ${label}`,
    body: [input],
    returns: 'record',
    status: 201,
    errors: [409, 422],
    params: {
      copied: Object.keys(entity.fields).filter(
        (name) => entity.kind === 'ledger' && name !== entity.account,
      ),
    },
  })),
  defineOperation('reconcile', ({ Plural, plural }, { input }, createAmount) => ({
    name: `signOff${Plural}`,
    route: 'post /sign-off',
    summary: `Agree ${plural} with a balance counted elsewhere`,
    label: 'Sign off',
    change: `let ${plural} be signed off against a count`,
    body: [input, createAmount('counted')],
    returns: 'records',
    errors: [409],
    columns: [prop.timestamp('signedOffAt')],
  })),
  defineOperation('standings', ({ Name, plural }, { label, input }, createAmount) => ({
    name: `list${Name}Balances`,
    route: 'get /balances',
    summary: `The balance of each ${label}, lowest first`,
    label: 'Balances',
    change: `compare balances across ${plural}`,
    returns: {
      name: `${Name}BalanceRow`,
      list: true,
      properties: [input, createAmount('balance')],
    },
  })),
  defineOperation('runway', ({ Name }, { label, input }, createAmount) => ({
    name: `estimate${Name}Runway`,
    route: 'get /runway',
    summary: `How long the balance of one ${label} will last`,
    label: 'Runway',
    change: `estimate how long each ${label}'s balance lasts`,
    query: [input],
    returns: {
      name: `${Name}Runway`,
      properties: [createAmount('usedPerDay'), prop.integer('daysLeft', { nullable: true })],
    },
  })),
];
