import { createError, prefixPaths, validateChoice, type ValidationError } from './error.js';
import { getDateMeaning, isIdentifying } from '../field-meaning.js';
import { BUILT_IN_FIELDS } from './reserved.js';
import type { Entity, Field, Policy } from '../types.js';
import { OPT_IN_OPERATIONS, RULE_TARGETS, type RuleName } from '../kind-names.js';

type DeclaredEntities = ReadonlyMap<string, Entity>;

type FieldConstraint = [
  qualifier: string,
  isAllowed: (field: Field, entity: Entity, name: string) => boolean,
];

const REQUIRED: FieldConstraint = [' that is required', ({ optional }) => !optional];

/** Rule kinds with a field requirement in addition to `RULE_TARGETS`. */
const FIELD_CONSTRAINTS: Partial<Record<RuleName, FieldConstraint>> = {
  fits: REQUIRED,
  'min-length': REQUIRED,
  'required-when': [' that is optional', ({ optional }) => optional === true],
  quota: [
    ' that is required, outside a ledger',
    ({ optional }, { kind }) => !optional && kind !== 'ledger',
  ],
  'date-cap': [
    ' that is required, in a workflow',
    ({ optional }, { kind }) => !optional && kind === 'workflow',
  ],
  unique: [' that identifies a record', (_, entity, name) => isIdentifying(name, entity)],
};

/** Validates the `operations`, `rules`, `derived` and `notes` of `entity`. */
export function* validateEntityHints(
  entity: Entity,
  declared: DeclaredEntities,
): Generator<ValidationError> {
  const { kind, fields, operations = [], rules = [], derived = {}, notes = {} } = entity;
  for (const [index, name] of operations.entries()) {
    const entityKinds: readonly string[] = OPT_IN_OPERATIONS[name];
    if (entityKinds.includes(kind)) continue;
    const message = `"${name}" requires an entity of kind ${entityKinds.join(' or ')}`;
    yield createError(message, 'operations', index);
  }
  for (const [index, policy] of rules.entries()) {
    yield* prefixPaths(['rules', index], validatePolicy(policy, entity, declared));
  }
  const amounts = listRequiredAmounts(entity);
  for (const [name, formula] of Object.entries(derived)) {
    if (name in fields || BUILT_IN_FIELDS.has(name)) {
      yield createError(`"${name}" is already a field`, 'derived', name);
    }
    for (const term of formula.match(/[a-z]\w*/g) ?? []) {
      yield* validateChoice(term, amounts, 'a required amount', 'derived', name);
    }
  }
  const noteKeys = Object.keys({ ...fields, ...(kind === 'workflow' && entity.transitions) });
  for (const name of Object.keys(notes)) {
    yield* validateChoice(name, noteKeys, 'a field or a transition', 'notes', name);
  }
}

function* validatePolicy(
  policy: Policy,
  entity: Entity,
  declared: DeclaredEntities,
): Generator<ValidationError> {
  const { kind, field, when, within } = policy;
  const target = RULE_TARGETS[kind];
  if (target === 'allocator' || target === 'ledger') {
    if (entity.kind !== target)
      yield createError(`"${kind}" requires an entity of kind ${target}`, 'kind');
    if (field !== undefined) yield createError(`does not apply to a "${kind}" rule`, 'field');
  } else {
    const [qualifier = '', isAllowed = () => true] = FIELD_CONSTRAINTS[kind] ?? [];
    const valid = filterFieldNames(
      entity,
      (candidate, name) =>
        target.split(' or ').includes(getFieldCategory(name, candidate)) &&
        isAllowed(candidate, entity, name),
    );
    yield* validateChoice(field, valid, `a ${target} field${qualifier}`, 'field');
  }

  const required = Object.values(entity.fields).filter(({ optional }) => !optional);
  if (kind.endsWith('-when')) {
    const values = required.flatMap((candidate) =>
      candidate.type === 'choice' ? candidate.values : [],
    );
    yield* validateChoice(when, values, 'a value of a required choice field', 'when');
  } else if (when !== undefined) yield createError(`does not apply to a "${kind}" rule`, 'when');
  if (kind === 'fits') {
    const parents = required.flatMap(
      (candidate) => (candidate.type === 'ref' && declared.get(candidate.to)) || [],
    );
    const valid = parents.flatMap(listRequiredAmounts);
    yield* validateChoice(within, valid, 'a required amount of a parent', 'within');
  } else if (within !== undefined)
    yield createError(`does not apply to a "${kind}" rule`, 'within');
}

function getFieldCategory(name: string, field: Field): string {
  if (field.type !== 'date') return field.type;
  return ['past', 'birth'].includes(getDateMeaning(name, field)) ? 'past date' : 'future date';
}

const filterFieldNames = (
  { fields }: Entity,
  predicate: (field: Field, name: string) => boolean,
): string[] =>
  Object.entries(fields).flatMap(([name, field]) => (predicate(field, name) ? name : []));

const listRequiredAmounts = (entity: Entity): string[] =>
  filterFieldNames(
    entity,
    ({ type, optional }) => !optional && (type === 'number' || type === 'money'),
  );
