import { createError, prefixPaths, validateChoice, type ValidationError } from './error.js';
import { validateEntityHints } from './entity-hints.js';
import { getFieldLabel } from '../field-meaning.js';
import { BUILT_IN_FIELDS, BUILT_IN_VERBS, KEYWORDS } from './reserved.js';
import type { Entity, Field, Transition } from '../types.js';

const FIELD_COUNT = { min: 2, max: 20 };
const SHORT_TEXT_LIMIT = 40;

/** Validates `entity`. `declared` holds the entities that precede it. */
export function* validateEntity(
  entity: Entity,
  declared: ReadonlyMap<string, Entity>,
): Generator<ValidationError> {
  const fields = Object.entries(entity.fields);
  if (fields.length < FIELD_COUNT.min || fields.length > FIELD_COUNT.max) {
    const { min, max } = FIELD_COUNT;
    yield createError(`must have ${min} to ${max} fields; received ${fields.length}`, 'fields');
  }
  for (const [index, [name, field]] of fields.entries()) {
    if (index === 0 && field.optional) {
      const message = 'cannot be optional, because the first field identifies the record';
      yield createError(message, 'fields', name);
    }
    yield* prefixPaths(['fields', name], validateFieldName(name, field, entity));
    yield* prefixPaths(['fields', name], validateField(field, declared));
  }
  if (entity.kind === 'workflow')
    yield* prefixPaths(['transitions'], validateTransitions(entity.transitions));
  if (entity.kind === 'allocator')
    yield* validateRoleField(entity, 'resource', entity.resource, ['ref']);
  if (entity.kind === 'ledger') {
    yield* validateRoleField(entity, 'account', entity.account, ['ref']);
    yield* validateRoleField(entity, 'amount', entity.amount, ['number', 'money']);
  }
  yield* validateEntityHints(entity, declared);
}

function* validateFieldName(
  name: string,
  field: Field,
  entity: Entity,
): Generator<ValidationError> {
  if (BUILT_IN_FIELDS.has(name)) yield createError(`"${name}" is a built-in field name`);
  if (KEYWORDS.has(name) || name in Object.prototype) {
    yield createError(`"${name}" is reserved in JavaScript`);
  }
  if (field.type === 'ref' && !name.endsWith('Id')) {
    yield createError(`is a ref, so its name must end in "Id", like "${name}Id"`);
  }
  const label = getFieldLabel(name, field);
  for (const [other, otherField] of Object.entries(entity.fields)) {
    if (other === name) return;
    if (getFieldLabel(other, otherField) === label)
      yield createError(`has the same label as "${other}"`);
  }
}

function* validateField(
  field: Field,
  declared: ReadonlyMap<string, Entity>,
): Generator<ValidationError> {
  if ('min' in field && field.min >= field.max) {
    yield createError(`must be greater than min (${field.min}); received ${field.max}`, 'max');
  }
  if (field.type === 'ref') {
    const expected = 'an entity listed before this one';
    yield* validateChoice(field.to, [...declared.keys()], expected, 'to');
  }
  if (field.type !== 'text') return;
  for (const [index, example] of field.examples.entries()) {
    if (field.long && !example.includes(' ')) {
      const message = `a note must have at least 2 words; received "${example}"`;
      yield createError(message, 'examples', index);
    }
    if (!field.long && example.length >= SHORT_TEXT_LIMIT) {
      const message = `must be under ${SHORT_TEXT_LIMIT} characters unless the field is a note; received ${example.length}`;
      yield createError(message, 'examples', index);
    }
  }
}

function* validateRoleField(
  entity: Entity,
  role: string,
  name: string,
  types: readonly Field['type'][],
): Generator<ValidationError> {
  const valid = Object.entries(entity.fields)
    .filter(([, field]) => types.includes(field.type) && !field.optional)
    .map(([key]) => key);
  yield* validateChoice(name, valid, `a required ${types.join(' or ')} field`, role);
}

function* validateTransitions(
  transitions: Readonly<Record<string, Transition>>,
): Generator<ValidationError> {
  const all = Object.values(transitions);
  if (all.length < 2) yield createError(`must have at least 2 entries; received ${all.length}`);
  const initialState = all[0]?.from[0];
  const reached = new Set([initialState]);
  // A Set iterator also visits items that are added during iteration.
  for (const state of reached) {
    for (const { from, to } of all) if (from.some((source) => source === state)) reached.add(to);
  }
  for (const [verb, { from, to }] of Object.entries(transitions)) {
    if (BUILT_IN_VERBS.has(verb))
      yield createError(`"${verb}" is reserved for a module's built-in functions`, verb);
    if (from.includes(to)) yield createError(`"${to}" is also listed in "from"`, verb, 'to');
    for (const state of from.filter((source) => !reached.has(source))) {
      const message = `"${state}" is unreachable from the initial state, "${initialState}"`;
      yield createError(message, verb, 'from');
    }
  }
}
