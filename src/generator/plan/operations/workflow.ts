import type { Transition } from '../../domains/types.js';
import { assertDefined } from '../../../util/errors.js';
import {
  toCamelCase,
  capitalize,
  toPascalCase,
  toKebabCase,
  formatProseList,
  toWords,
} from '../../../util/text.js';
import {
  getAmountFields,
  getDateFields,
  getFields,
  getFinalStates,
  isNegativeOutcome,
  getStates,
} from '../fields.js';
import type { Random } from '../random.js';
import { getNote } from '../record.js';
import { prop, type OperationKind, type OperationSpec, type OperationSubject } from './kind.js';

// These verbs get the suffix `Next`, to avoid a conflict with the basic operations.
const RESERVED_VERBS = ['create', 'get', 'list'];

const getFunctionName = (verb: string, Name: string): string =>
  `${toCamelCase(verb)}${RESERVED_VERBS.includes(verb) ? 'Next' : ''}${Name}`;

const transition: OperationKind = {
  kind: 'transition',
  isRequired: true,
  plan({ entity, Name, aName, plural }, random) {
    if (entity.kind !== 'workflow') return undefined;
    const isUnusedName = (name: string): boolean =>
      getFields(entity).every((field) => field.name !== name);
    const storesTimestamps = random.chance(0.6);
    const variant = random.pick(['inline', 'shared', 'repeatable']);
    return Object.entries(entity.transitions).map(([verb, { from, to }], index): OperationSpec => {
      const timestampField = toCamelCase(`${to} at`);
      const reason = toCamelCase(`${verb} reason`);
      const hasTimestamp =
        storesTimestamps && /^[a-z]+(ed|id|nt)$/.test(to) && isUnusedName(timestampField);
      const hasReason = isNegativeOutcome(verb) && isUnusedName(reason) && random.chance(0.7);
      const wrongState = getStates(entity).find((state) => !from.includes(state) && state !== to);
      return {
        name: getFunctionName(verb, Name),
        route: `post /{id}/${toKebabCase(verb)}`,
        summary: `Mark ${aName} as ${toWords(to)}`,
        label: capitalize(toWords(verb)),
        change: `add the ${toWords(verb)} step to ${plural}`,
        allowedIn: from,
        ...(hasReason && { body: [prop.string('reason', { check: '.max(500)' })] }),
        returns: 'record',
        errors: [409],
        columns: [
          ...(hasTimestamp ? [prop.timestamp(timestampField)] : []),
          ...(hasReason ? [prop.string(reason)] : []),
        ],
        action: toWords(to),
        params: {
          verb: toWords(verb),
          note: getNote(entity, verb),
          from,
          fromWords: formatProseList(from.map(toWords), 'or'),
          onlyFrom: from.length === 1 ? (from[0] ?? null) : null,
          startsIn: from[0] === getStates(entity)[0] ? null : (from[0] ?? null),
          to,
          stamp: hasTimestamp && timestampField,
          reason: hasReason && reason,
          wrongState: index % 2 === 0 && (wrongState ?? false),
          isShared: variant === 'shared',
          isRepeatable: variant === 'repeatable' && !hasReason && index > 0 && !from.includes(to),
        },
      };
    });
  },
};

interface StateMachine {
  initialState: string;
  finalStates: string[];
  transitions: [verb: string, Transition][];
}

function defineOperation(
  kind: string,
  plan: (
    subject: OperationSubject,
    machine: StateMachine,
    random: Random,
  ) => OperationSpec | undefined | false,
): OperationKind {
  return {
    kind,
    plan(subject, random) {
      const { entity } = subject;
      if (entity.kind !== 'workflow') return undefined;
      const initialState = assertDefined(getStates(entity)[0], 'an initial state');
      const transitions = Object.entries(entity.transitions);
      const finalStates = getFinalStates(entity);
      return plan(subject, { initialState, finalStates, transitions }, random);
    },
  };
}

const nextInQueue = defineOperation(
  'next-in-queue',
  ({ entity, Name, name }, { initialState }) => ({
    name: `getNext${Name}`,
    route: 'get /next',
    summary: `The ${name} to deal with next`,
    label: 'Next up',
    change: `pick the next ${name} to deal with`,
    returns: 'record',
    errors: [404],
    params: {
      state: initialState,
      date: getDateFields(entity, 'deadline')[0]?.name ?? null,
      dateLabel: getDateFields(entity, 'deadline')[0]?.label ?? null,
    },
  }),
);

const snooze = defineOperation(
  'snooze',
  ({ entity, Name, aName, plural }, { finalStates }) =>
    finalStates.length > 0 && {
      name: `snooze${Name}`,
      route: 'post /{id}/snooze',
      summary: `Set ${aName} aside for some hours`,
      label: 'Snooze',
      change: `let ${plural} be snoozed`,
      allowedIn: getStates(entity).filter((state) => !finalStates.includes(state)),
      body: [prop.integer('hours', { check: '.min(1).max(168)' })],
      returns: 'record',
      errors: [409],
      columns: [prop.timestamp('snoozedUntil')],
      action: 'snoozed',
      params: { closed: finalStates },
    },
);

const claim = defineOperation('claim', ({ Name, aName }) => ({
  name: `assign${Name}`,
  route: 'post /{id}/assign',
  summary: `Assign ${aName} to someone`,
  label: 'Assign',
  change: `record who is dealing with ${aName}`,
  body: [prop.string('assignee'), prop.optional(prop.boolean('takeOver'))],
  returns: 'record',
  errors: [409],
  columns: [prop.string('assignedTo')],
  action: 'assigned',
}));

const board = defineOperation('board', ({ entity, Name, Plural, plural }) => {
  const money = getAmountFields(entity, 'quantity').find(({ type }) => type === 'money');
  const total = money ? [prop.integer('total', { format: 'cents' })] : [];
  return {
    name: `count${Plural}ByStatus`,
    route: 'get /status-counts',
    summary: `How many ${plural} are at each stage`,
    label: 'By status',
    change: `count ${plural} at each stage`,
    returns: {
      name: `${Name}StatusCount`,
      list: true,
      properties: [
        prop.string('status'),
        prop.integer('count'),
        ...total,
        prop.string('oldestId', { nullable: true }),
      ],
    },
    params: { states: getStates(entity), amount: money?.name ?? null },
  };
});

const reopen = defineOperation(
  'reopen',
  ({ Name, aName, plural }, { initialState, finalStates }) => {
    const negativeState = finalStates.find(isNegativeOutcome);
    return (
      negativeState !== undefined && {
        name: `reopen${Name}`,
        route: 'post /{id}/reopen',
        summary: `Reopen ${aName} that was ${toWords(negativeState)}`,
        label: 'Reopen',
        change: `let ${toWords(negativeState)} ${plural} be reopened`,
        allowedIn: [negativeState],
        body: [prop.string('reason')],
        returns: 'record',
        errors: [409],
        columns: [prop.string('reopenReason')],
        action: 'reopened',
        params: { state: initialState, closed: negativeState },
      }
    );
  },
);

const bulkTransition = defineOperation(
  'bulk-transition',
  ({ Name, Plural, plural }, { transitions }) => {
    const [verb, { to }] = assertDefined(transitions[0], 'a transition');
    // A negative transition may require a reason, which differs per record.
    return (
      !isNegativeOutcome(verb) && {
        name: `bulk${toPascalCase(verb)}${Plural}`,
        route: `post /bulk-${toKebabCase(verb)}`,
        summary: `${capitalize(toWords(verb))} several ${plural}`,
        label: `${capitalize(toWords(verb))} several`,
        change: `${toWords(verb)} ${plural} in bulk`,
        body: [prop.string('ids', { list: true, check: '.min(1).max(100)' })],
        returns: {
          name: `${Name}BulkResult`,
          list: true,
          properties: [
            prop.string('id'),
            prop.string('outcome'),
            prop.optional(prop.string('problem')),
          ],
        },
        params: { single: `$${getFunctionName(verb, Name)}`, to },
      }
    );
  },
);

const nextSteps = defineOperation(
  'next-steps',
  ({ entity, Name, aName }, { initialState, transitions }) => {
    const listVerbs = (status: string): string[] =>
      transitions
        .filter(([, { from }]) => from.includes(status))
        .map(([verb]) => toKebabCase(verb));
    return {
      name: `get${Name}NextSteps`,
      route: 'get /{id}/steps',
      summary: `What can be done with ${aName} now`,
      label: 'Next steps',
      change: `tell clients what can be done with ${aName}`,
      returns: {
        name: `${Name}NextSteps`,
        properties: [prop.string('status'), prop.string('steps', { list: true })],
      },
      params: {
        opening: listVerbs(initialState),
        lanes: getStates(entity)
          .map((status) => ({ state: status, verbs: listVerbs(status) }))
          .filter(({ verbs }) => verbs.length > 0),
      },
    };
  },
);

const discard = defineOperation('discard', ({ Name, aName }, { initialState }, random) => ({
  name: `delete${Name}`,
  route: 'delete /{id}',
  summary: `Delete ${aName} that was just entered`,
  label: 'Delete',
  change: `let ${aName} be taken back just after it is entered`,
  allowedIn: [initialState],
  returns: 'nothing',
  errors: [409],
  params: { state: initialState, minutes: random.pick([10, 15, 30]) },
}));

const ESCALATION_LEVELS = [
  ['team lead', 'manager', 'director'],
  ['supervisor', 'duty manager'],
  ['senior colleague', 'head of department'],
];

const escalate = defineOperation('escalate', ({ Name, aName, plural }, _, random) => {
  const levels = random.pick(ESCALATION_LEVELS);
  return {
    name: `escalate${Name}`,
    route: 'post /{id}/escalate',
    summary: `Pass ${aName} one level up`,
    label: 'Escalate',
    change: `let ${plural} be escalated`,
    returns: 'record',
    errors: [409],
    columns: [prop.string('escalatedTo', { values: levels })],
    action: 'escalated',
    params: { ladder: levels },
  };
});

export const WORKFLOW_KINDS: readonly OperationKind[] = [
  transition,
  nextInQueue,
  snooze,
  claim,
  board,
  reopen,
  bulkTransition,
  nextSteps,
  discard,
  escalate,
];
