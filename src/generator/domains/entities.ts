import { assertDefined } from '../../util/errors.js';
import type { Entity, EntityBase, EntityHints, Transition } from './types.js';

type FieldMap = Entity['fields'];
type EntityOptions = EntityHints & Pick<EntityBase, 'aka'>;

/** The source states, followed by the target state. */
type TransitionTuple = readonly [string, string, ...string[]];

export function defineCatalogue(
  name: string,
  about: string,
  fields: FieldMap,
  options?: EntityOptions,
): Entity {
  return { kind: 'catalogue', name, about, fields, ...options };
}

export function defineWorkflow(
  name: string,
  about: string,
  fields: FieldMap,
  tuples: Readonly<Record<string, TransitionTuple>>,
  options?: EntityOptions,
): Entity {
  const transitions = Object.fromEntries(
    Object.entries(tuples).map(([verb, states]) => [verb, toTransition(states)]),
  );
  return { kind: 'workflow', name, about, fields, transitions, ...options };
}

/** Uses the first ref field as `resource`. */
export function defineAllocator(
  name: string,
  about: string,
  fields: FieldMap,
  options?: EntityOptions,
): Entity {
  const resource = findFirstFieldName(fields, 'ref');
  return { kind: 'allocator', name, about, fields, resource, ...options };
}

/** Uses the first ref field as `account`, and the first number or money field as `amount`. */
export function defineLedger(
  name: string,
  about: string,
  fields: FieldMap,
  options?: EntityOptions,
): Entity {
  const account = findFirstFieldName(fields, 'ref');
  const amount = findFirstFieldName(fields, 'number', 'money');
  return { kind: 'ledger', name, about, fields, account, amount, ...options };
}

function toTransition(states: TransitionTuple): Transition {
  return { from: states.slice(0, -1), to: assertDefined(states.at(-1), 'a target state') };
}

function findFirstFieldName(fields: FieldMap, ...types: string[]): string {
  const found = Object.entries(fields).find(([, field]) => types.includes(field.type));
  return assertDefined(found, `a ${types.join(' or ')} field`)[0];
}
