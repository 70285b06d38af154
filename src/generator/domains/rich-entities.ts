import type { Area, Entity, Field } from './types.js';

const MIN_FIELD_COUNT = 5;

/**
 * Lists the requirements for a rich entity that `entity` fails. A rich entity has enough fields to
 * reach `MIN_UNUSED_RULES` in addition to its own rules, so it can be a core module.
 */
export function listMissingRequirements(entity: Entity): string[] {
  const fields = Object.values(entity.fields);
  const required = fields.filter((field) => !field.optional);
  const countRequired = (...types: Field['type'][]): number =>
    required.filter((field) => types.includes(field.type)).length;
  const requirements: Record<string, boolean> = {
    [`${MIN_FIELD_COUNT} fields`]: fields.length >= MIN_FIELD_COUNT,
    '2 required number or money fields': countRequired('number', 'money') >= 2,
    'a required text field': countRequired('text') >= 1,
    'a required choice field': countRequired('choice') >= 1,
  };
  return Object.keys(requirements).filter((requirement) => !requirements[requirement]);
}

export const isRichEntity = (entity: Entity): boolean =>
  listMissingRequirements(entity).length === 0;

/** The rich entities of `area` whose ancestors are all rich. */
export function findRichEntities(area: Pick<Area, 'entities'>): Entity[] {
  const rich = new Map<string, Entity>();
  for (const entity of area.entities) {
    const hasRichParents = Object.values(entity.fields).every(
      (field) => field.type !== 'ref' || rich.has(field.to),
    );
    if (hasRichParents && isRichEntity(entity)) rich.set(entity.name, entity);
  }
  return [...rich.values()];
}
