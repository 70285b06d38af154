import { sortBy } from '../../../util/collections.js';
import type { Property } from '../../plan/contract.js';
import { toJsxAttribute, getCaption, renderMap, renderElement } from './code.js';
import type { Component } from './component.js';
import { isNumeric } from './screen-context.js';
import type { BlockGetter } from './templates.js';

const FORMATTERS: Record<string, string> = {
  cents: '$formatMoney',
  date: '$formatDate',
  'date-time': '$formatDateTime',
};

/** Renders one property of the expression `owner` as a JSX child. */
export function renderValue(component: Component, field: Property, owner: string): string {
  const value = `${owner}.${field.name}`;
  const isNullable = field.optional || field.nullable;
  const target = component.context.getParentModule(field);
  const formatter = FORMATTERS[field.format ?? ''];
  if (field.list) return `{${value}${isNullable ? '?' : ''}.join(', ') || '—'}`;
  if (target)
    return `{${component.renderNameLookup(target, isNullable ? `${value} ?? ''` : value)}}`;
  if (field.name === 'status' && field.values && !isNullable)
    return `<$StatusPill status={${value}} />`;
  if (field.values) return `{$formatLabel(${value})}`;
  if (formatter) return `{${formatter}(${value})}`;
  if (isNumeric(field)) return `{$formatNumber(${value})}`;
  if (field.type === 'boolean') return `{${value} ? 'Yes' : 'No'}`;
  return isNullable ? `{${value} ?? '—'}` : `{${value}}`;
}

/** Returns the non-object properties, except `id` and any `xId` that has a matching `xName`. */
export function getScalarFields(properties: readonly Property[]): Property[] {
  const hasNameField = ({ name, refersTo }: Property): boolean =>
    refersTo !== undefined &&
    properties.some((other) => other.name === name.replace(/Id$/, 'Name'));
  return properties.filter(
    (field) => field.name !== 'id' && typeof field.type === 'string' && !hasNameField(field),
  );
}

/** Picks up to `count` fields in declaration order, starting with the first and `status`. */
export function pickMainFields(
  component: Component,
  properties: readonly Property[],
  count: number,
): Property[] {
  const fields = getScalarFields(properties);
  const required = fields.filter(
    ({ name }, index) => index === 0 || name === 'status' || name === 'startsAt',
  );
  const candidates = fields
    .filter((field) => !required.includes(field) && field.format !== 'long-text')
    .filter(({ optional, format }) => !(optional && format === 'date-time'));
  const others = sortBy(component.context.random.shuffle(candidates), getRank);
  const kept = [...required, ...others].slice(0, count);
  return fields.filter((field) => kept.includes(field));
}

const getRank = ({ name, optional }: Property): number =>
  name === 'createdAt' || optional ? 1 : 0;

export function renderFactList(
  component: Component,
  fields: readonly Property[],
  owner: string,
): string {
  const facts = fields.map((field) => {
    const opening = `$FactItem label=${toJsxAttribute(getCaption(field))}`;
    return renderElement(opening, renderValue(component, field, owner));
  });
  return renderElement('dl className="facts"', ...facts);
}

const getCellTag = (tag: string, field: Property): string =>
  isNumeric(field) ? `${tag} className="numeric"` : tag;

interface TableOptions {
  rows: string;
  item: string;
  /** Whether the rows have no id to key them by. */
  byIndex?: boolean;
  /** The blocks of a widget that extends the table: `row`, `head`, `cell` and `foot`. */
  getBlock?: BlockGetter;
}

export function renderTable(
  component: Component,
  fields: Property[],
  options: TableOptions,
): string {
  const { rows, item, byIndex, getBlock = () => '' } = options;
  const headers = fields.map((field) => renderElement(getCellTag('th', field), getCaption(field)));
  const cells = fields.map((field) =>
    renderElement(getCellTag('td', field), renderValue(component, field, item)),
  );
  const opening = `tr key={${byIndex ? 'index' : `${item}.id`}} ${getBlock('row')}`.trimEnd();
  const row = renderElement(opening, ...cells, getBlock('cell'));
  return renderElement(
    'table',
    renderElement('thead', renderElement('tr', ...headers, getBlock('head'))),
    renderElement('tbody', renderMap(rows, byIndex ? `${item}, index` : item, row)),
    getBlock('foot'),
  );
}
