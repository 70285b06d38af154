import { getFields, isNegativeOutcome, getRequiredFields, getStates } from '../fields.js';
import type { Random } from '../random.js';
import { getParent, toProperty } from '../record.js';
import { getCreateInputs, findTitleField } from './inputs.js';
import { prop, type InputProperty, type OperationKind, type OperationSubject } from './kind.js';

function planListFilters({ entity }: OperationSubject, random: Random): InputProperty[] {
  const states = getStates(entity);
  const fields = random.sample(
    getRequiredFields(entity, 'ref', 'choice', 'flag'),
    random.int(0, 2),
  );
  return [
    ...(states.length > 0 ? [prop.string('status', { values: states })] : []),
    ...fields.map(toProperty),
  ].map(prop.optional);
}

function planListOrder(
  { entity }: OperationSubject,
  random: Random,
): { field: string; isDescending?: true } {
  const title = findTitleField(entity);
  const [date] = getRequiredFields(entity, 'date');
  if (entity.kind === 'allocator') return { field: 'startsAt' };
  return random.pick([
    { field: '' },
    { field: 'createdAt', isDescending: true },
    ...(title && entity.kind === 'catalogue' ? [{ field: title.name }] : []),
    ...(date ? [{ field: date.name }] : []),
  ]);
}

const list: OperationKind = {
  kind: 'list',
  plan(subject, random) {
    const filters = planListFilters(subject, random);

    const order = planListOrder(subject, random);
    return {
      name: `list${subject.Plural}`,
      route: 'get /',
      summary: `List ${subject.plural}`,
      label: 'List',
      change: `list ${subject.plural}`,
      ...(filters.length > 0 && { query: filters, objectParameter: 'filter' }),
      returns: 'records',
      params: {
        style: subject.style,
        filters: filters.map(({ name, type }) => ({ name, isFlag: type === 'boolean' })),
        firstFilter: filters.find(({ name }) => name !== 'status')?.name ?? null,
        orderBy: order.field,
        isDescending: order.isDescending ?? false,
      },
    };
  },
};

const get: OperationKind = {
  kind: 'get',
  plan: ({ Name, aName }) => ({
    name: `get${Name}`,
    route: 'get /{id}',
    summary: `Get ${aName}`,
    label: 'Open',
    change: `fetch ${aName} by id`,
    returns: 'record',
  }),
};

/** A step that runs before a record is stored. `step` names a template in `scaffolds/steps/`. */
export type CreateStep = { step: string; field: string; [more: string]: string | boolean };

function planParentChecks(subject: OperationSubject, random: Random): CreateStep[] {
  return getFields(subject.entity, 'ref').map((ref) => {
    const parent = getParent(subject, ref);
    const closed = getStates(parent.entity).slice(1).find(isNegativeOutcome);
    const base = { field: ref.name, label: ref.label, getParent: `$get${parent.schema}` };
    if (ref.optional) return { ...base, step: 'optional-parent' };
    return closed && random.chance(0.7)
      ? { ...base, step: 'open-parent', closed }
      : { ...base, step: 'parent' };
  });
}

function planNormalizationSteps({ entity }: OperationSubject, random: Random): CreateStep[] {
  const steps = { email: 'lower-case', code: 'upper-case', person: 'single-spaces' };
  return getRequiredFields(entity, 'email', 'code', 'person')
    .filter(() => random.chance(0.6))
    .map(({ type, name }) => ({ step: steps[type], field: name }));
}

const create: OperationKind = {
  kind: 'create',
  plan(subject, random) {
    const { entity, Name, aName } = subject;
    const guards = planParentChecks(subject, random);
    const canConflict = entity.kind === 'allocator' || guards.some(({ closed }) => closed);
    return {
      name: `create${Name}`,
      route: 'post /',
      summary: `Create ${aName}`,
      label: 'Create',
      change: `create ${subject.plural}`,
      body: getCreateInputs(entity),
      bodyName: `New${Name}`,
      objectParameter: 'input',
      returns: 'record',
      status: 201,
      errors: [
        ...(guards.length > 0 ? [404 as const] : []),
        ...(canConflict ? [409 as const] : []),
        422,
      ],
      action: 'created',
      params: {
        guards,
        tidying: planNormalizationSteps(subject, random),
        firstStatus: getStates(entity)[0] ?? null,
        mustHave: getCreateInputs(entity).find((input) => !input.optional)?.name ?? null,
        parentField: guards[0]?.field ?? null,
        parentLabel: guards[0]?.label ?? null,
        setsLocation: random.chance(0.25),
      },
    };
  },
};

export const BASIC_KINDS = [list, get, create];
