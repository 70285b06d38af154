import type { Entity } from '../../domains/types.js';
import { getFields, type Column } from '../fields.js';
import { getInputProperties, toProperty } from '../record.js';
import type { InputProperty } from './kind.js';

function getZodCheck(entity: Entity, column: Column): string | undefined {
  if (column.type !== 'number' && column.type !== 'money') return undefined;
  if (entity.kind === 'ledger' && entity.amount === column.name) return '.positive()';
  return column.min < 0 ? undefined : '.nonnegative()';
}

/** Converts a field to a request property. */
export const toInput = (entity: Entity, column: Column): InputProperty => ({
  ...toProperty(column),
  check: getZodCheck(entity, column),
});

export function getCreateInputs(entity: Entity): InputProperty[] {
  const declared = getFields(entity).map((column) => toInput(entity, column));
  return [...declared, ...getInputProperties(entity).slice(declared.length)];
}

/** The first required short text, person or code field. */
export function findTitleField(entity: Entity): Column | undefined {
  return getFields(entity, 'text', 'person', 'code').find(
    (column) => !column.optional && !(column.type === 'text' && column.long),
  );
}
