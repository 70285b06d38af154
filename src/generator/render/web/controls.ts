import type { Property } from '../../plan/contract.js';
import { toLiteral } from '../../../util/text.js';
import { toJsxAttribute, getCaption, renderMap, renderElement } from './code.js';
import type { Component } from './component.js';
import { isNumeric } from './screen-context.js';

const INPUT_TYPES: Record<string, string> = {
  cents: 'type="number" step="0.01"',
  date: 'type="date"',
  'date-time': 'type="datetime-local"',
  email: 'type="email"',
};

function renderOptions(component: Component, field: Property): string | undefined {
  const { screen, nouns } = component.context;
  // A form for one record may reference another record of the same module.
  const isSibling =
    field.refersTo === screen.module.name && !field.list && component.props.has(nouns.item);
  const target = isSibling ? screen.module : component.context.getParentModule(field);
  if (target) {
    const { item, items, title } = component.addLookup(target);
    const option = `<option key={${item}.id} value={${item}.id}>\n  {${item}.${title}}\n</option>`;
    return renderMap(items, item, option);
  }
  return field.values && !field.list
    ? `<$ChoiceOptions values={${toLiteral(field.values)}} />`
    : undefined;
}

function getInputAttributes(field: Property): string {
  if (field.list) return 'placeholder="Separate with commas"';
  if (field.type === 'boolean') return 'type="checkbox"';
  const step = field.type === 'number' ? ' step="any"' : '';
  return INPUT_TYPES[field.format ?? ''] ?? (isNumeric(field) ? `type="number"${step}` : '');
}

/** `binding` holds the state attributes; `emptyLabel` labels the empty option of a select. */
export function renderControl(
  component: Component,
  field: Property,
  binding: string,
  emptyLabel?: string,
): string {
  const options = renderOptions(component, field);
  const emptyOption = emptyLabel && `<option value="">${emptyLabel}</option>`;
  const input = options
    ? renderElement(`select ${binding}`, emptyOption, options)
    : field.format === 'long-text'
      ? `<textarea rows={3} ${binding} />`
      : `<input ${`${getInputAttributes(field)} ${binding}`.trimStart()} />`;
  return renderElement(`$FormField label=${toJsxAttribute(getCaption(field))}`, input);
}

/** Renders a control's initial value: the expression `current`, or empty if there is none. */
export function renderInitialValue(field: Property, current?: string): string {
  if (field.type === 'boolean') return current ? `Boolean(${current})` : 'false';
  if (!current) return "''";
  if (field.list) return `${current}.join(', ')`;
  if (field.format === 'cents') return `(${current} / 100).toFixed(2)`;
  if (field.format === 'date-time') return `$toLocalDateTime(${current})`;
  return isNumeric(field) || field.values ? `String(${current})` : current;
}

function renderConversion(field: Property, raw: string): string {
  if (field.list) return `${raw}.split(',').map((part) => part.trim())`;
  if (field.format === 'cents') return `Math.round(Number(${raw}) * 100)`;
  if (field.format === 'date-time') return `$fromLocalDateTime(${raw})`;
  if (isNumeric(field)) return `Number(${raw})`;
  return field.values || field.refersTo || field.format ? raw : `${raw}.trim()`;
}

/** Renders the request value for `field` from `raw`, the expression for its control's value. */
export function renderRequestValue(field: Property, raw: string, bodyType: string): string {
  if (field.type === 'boolean') return raw;
  const value = renderConversion(field, raw);
  const isText = value === raw || value === `${raw}.trim()`;
  const cast = field.values ? ` as ${bodyType}[${toLiteral(field.name)}]` : '';
  if (!field.optional) return value + cast;
  const expression = isText ? `${value} || undefined` : `${raw} ? ${value} : undefined`;
  return cast ? `(${expression})${cast}` : expression;
}
