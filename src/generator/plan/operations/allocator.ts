import { toCamelCase } from '../../../util/text.js';
import { getField, type Column } from '../fields.js';
import { TIME_SLOT_PROPERTIES, getParent } from '../record.js';
import {
  prop,
  type InputProperty,
  type OperationKind,
  type OperationSpec,
  type OperationSubject,
} from './kind.js';

/** The parent that an allocator reserves, or whose balance a ledger tracks. */
export interface OwnerRef {
  label: string;
  /** The request property for its id. */
  input: InputProperty;
  getter: string;
}

export function getOwnerRef(subject: OperationSubject, field: string): OwnerRef {
  const ref = getField(subject.entity, field) as Column<'ref'>;
  return {
    label: ref.label,
    input: prop.string(toCamelCase(`${ref.label} id`), { refersTo: ref.to }),
    getter: `$get${getParent(subject, ref).schema}`,
  };
}

function defineOperation(
  kind: string,
  plan: (subject: OperationSubject, owner: OwnerRef) => OperationSpec,
  options: Partial<OperationKind> = {},
): OperationKind {
  return {
    kind,
    ...options,
    plan: (subject) =>
      subject.entity.kind === 'allocator' &&
      plan(subject, getOwnerRef(subject, subject.entity.resource)),
  };
}

export const ALLOCATOR_KINDS: readonly OperationKind[] = [
  defineOperation(
    'availability',
    ({ Name, plural }, { label, input, getter }) => ({
      name: `check${Name}Availability`,
      route: 'get /availability',
      summary: `Whether one ${label} is free for a period`,
      label: 'Check availability',
      change: `check availability for ${plural}`,
      query: [input, prop.timestamp('from'), prop.timestamp('to')],
      returns: {
        name: `${Name}Availability`,
        properties: [prop.boolean('isFree'), prop.string('blockedBy', { list: true })],
      },
      errors: [404],
      params: { getter },
    }),
    { isRequired: true },
  ),
  defineOperation(
    'release',
    ({ Name, aName, plural }) => ({
      name: `cancel${Name}`,
      route: 'delete /{id}',
      summary: `Cancel ${aName} that has not begun`,
      label: 'Cancel',
      change: `let ${plural} be cancelled`,
      returns: 'nothing',
      errors: [409],
    }),
    { isRequired: true },
  ),
  defineOperation('reschedule', ({ Name, aName, plural }) => ({
    name: `reschedule${Name}`,
    route: 'post /{id}/reschedule',
    summary: `Move ${aName} to another time`,
    label: 'Reschedule',
    change: `let ${plural} be rescheduled`,
    body: [prop.timestamp('startsAt')],
    returns: 'record',
    errors: [409, 422],
    action: 'rescheduled',
    params: { movesTo: 'startsAt' },
  })),
  defineOperation('extend', ({ Name, aName, plural }) => ({
    name: `extend${Name}`,
    route: 'post /{id}/extend',
    summary: `Make ${aName} run longer`,
    label: 'Extend',
    change: `let ${plural} be extended`,
    body: [prop.integer('minutes', { check: '.min(5).max(240)' })],
    returns: 'record',
    errors: [409, 422],
    action: 'extended',
    params: { rechecks: ['duration'] },
  })),
  defineOperation('next-free', ({ Name }, { label, input }) => ({
    name: `nextFree${Name}Slot`,
    route: 'get /next-free',
    summary: `The first gap of a given length for one ${label}`,
    label: 'Next free slot',
    change: `find the next free slot for any ${label}`,
    query: [input, prop.timestamp('from'), prop.bounded('minutes', 720, 60)],
    returns: { name: `Free${Name}Slot`, properties: TIME_SLOT_PROPERTIES },
  })),
  defineOperation('day-sheet', ({ Name, plural }, { label, input }) => ({
    name: `get${Name}DaySheet`,
    route: 'get /day',
    summary: `One day's ${plural} for one ${label}`,
    label: 'Day sheet',
    change: `lay out one day's ${plural}`,
    query: [input, prop.date('day')],
    returns: {
      name: `${Name}DayLine`,
      list: true,
      properties: [
        prop.string('id'),
        prop.string('time'),
        prop.integer('minutesUntilNext', { nullable: true }),
      ],
    },
  })),
  defineOperation('end-early', ({ Name, aName }, { label }) => ({
    name: `end${Name}Early`,
    route: 'post /{id}/end',
    summary: `End ${aName} now and free its ${label}`,
    label: 'End now',
    change: `let ${aName} end early`,
    returns: 'record',
    errors: [409],
    action: 'ended early',
  })),
  defineOperation('check-in', ({ Name, aName, plural }) => ({
    name: `checkIn${Name}`,
    route: 'post /{id}/check-in',
    summary: `Check in for ${aName}`,
    label: 'Check in',
    change: `add check-in to ${plural}`,
    returns: 'record',
    errors: [409],
    columns: [prop.timestamp('checkedInAt')],
    action: 'checked in',
  })),
  defineOperation('repeat', ({ entity, Name, aName, plural }) => ({
    name: `repeat${Name}Weekly`,
    route: 'post /{id}/repeat',
    summary: `Repeat ${aName} in the following weeks`,
    label: 'Repeat weekly',
    change: `let ${plural} repeat weekly`,
    body: [prop.integer('weeks', { check: '.min(1).max(12)' })],
    returns: {
      name: `Repeated${Name}`,
      properties: [
        prop.string('createdIds', { list: true }),
        prop.string('skipped', { list: true }),
      ],
    },
    params: { copied: Object.keys(entity.fields) },
  })),
  defineOperation('under-way', ({ Plural, plural }) => ({
    name: `listCurrent${Plural}`,
    route: 'get /now',
    summary: `The ${plural} that are running at this moment`,
    label: 'Happening now',
    change: `show which ${plural} are under way`,
    returns: 'records',
  })),
];
