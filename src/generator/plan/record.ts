import type { Entity } from '../domains/types.js';
import { assertDefined } from '../../util/errors.js';
import { memoizeByIdentity } from '../../util/memo.js';
import type { Module } from './blueprint.js';
import type { Property, Schema } from './contract.js';
import { getFields, getStates, type Column } from './fields.js';
import { sanitizeProse, isMeasurementUnit } from './prose.js';

export function toProperty(column: Column): Property {
  const base = { name: column.name, ...(column.optional && { optional: true }) };
  switch (column.type) {
    case 'text':
      return { ...base, type: 'string', ...(column.long && { format: 'long-text' }) };
    case 'email':
    case 'date':
      return { ...base, type: 'string', format: column.type };
    case 'number':
      return {
        ...base,
        type: 'integer',
        ...(isMeasurementUnit(column.unit) && {
          unit: sanitizeProse(column.unit),
          description: `In ${sanitizeProse(column.unit)}.`,
        }),
      };
    case 'money':
      return { ...base, type: 'integer', format: 'cents' };
    case 'choice':
      return { ...base, type: 'string', values: column.values };
    case 'flag':
      return { ...base, type: 'boolean' };
    case 'ref':
      return { ...base, type: 'string', refersTo: column.to };
    default:
      return { ...base, type: 'string' };
  }
}

export const TIME_SLOT_PROPERTIES: readonly Property[] = [
  { name: 'startsAt', type: 'string', format: 'date-time' },
  { name: 'endsAt', type: 'string', format: 'date-time' },
];

/** `entity.notes[name]`, sanitized, or an empty string. */
export const getNote = ({ notes = {} }: Entity, name: string): string =>
  Object.hasOwn(notes, name) ? sanitizeProse(notes[name] ?? '') : '';

/** The properties of the create request's body. */
export const getInputProperties = memoizeByIdentity((entity: Entity): readonly Property[] => {
  const properties = getFields(entity).map((column) => {
    const property = toProperty(column);
    const note = getNote(entity, column.name);
    return note
      ? { ...property, description: `${property.description ?? ''} ${note}`.trim() }
      : property;
  });
  if (entity.kind === 'allocator') properties.push(...TIME_SLOT_PROPERTIES);
  if (entity.kind === 'ledger') {
    properties.push({ name: 'direction', type: 'string', values: ['credit', 'debit'] });
  }
  return properties;
});

/** The table's columns except `id` and `createdAt`. Columns that operations add are optional. */
export function getStoredProperties({ entity, operations }: Module): Property[] {
  const properties = [...getInputProperties(entity)];
  if (entity.kind === 'workflow') {
    properties.push({ name: 'status', type: 'string', values: getStates(entity) });
  }
  for (const column of operations.flatMap((operation) => operation.columns ?? [])) {
    if (!properties.some(({ name }) => name === column.name)) {
      properties.push({ ...column, optional: true });
    }
  }
  return properties;
}

/** The response schema of one record. */
export function getRecordSchema(module: Module): Schema {
  return {
    name: module.schema,
    description: sanitizeProse(module.entity.about),
    properties: [
      { name: 'id', type: 'string' },
      ...getStoredProperties(module),
      { name: 'createdAt', type: 'string', format: 'date-time' },
      ...module.derived.map(({ property }) => property),
    ],
  };
}

/** The module that a ref field points to. */
export function getParent(module: Module, ref: Column<'ref'>): Module {
  return assertDefined(
    module.parents.find((parent) => parent.name === ref.to),
    `${ref.to} to be a parent of ${module.name}`,
  );
}
