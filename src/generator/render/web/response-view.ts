import type { Endpoint, Property } from '../../plan/contract.js';
import { toLiteral } from '../../../util/text.js';
import { toJsxAttribute, renderElement, toLabel, joinLines, renderIf } from './code.js';
import type { Component } from './component.js';
import { isNumeric } from './screen-context.js';
import {
  renderFactList,
  pickMainFields,
  getScalarFields,
  renderValue,
  renderTable,
} from './values.js';

export function getResponseType({ response }: Endpoint): string {
  if (!response) return 'void';
  return 'media' in response ? 'string' : `$${response.schema}${response.list ? '[]' : ''}`;
}

/** Renders a response by its schema: numbers as tiles, lists as tables or bars, text as is. */
export function renderResponse(component: Component, endpoint: Endpoint, value: string): string {
  const { response, path } = endpoint;
  if (!response) return '';
  if ('schema' in response) {
    return (response.list ? renderRows : renderObject)(component, response.schema, value);
  }
  const last = path.slice(path.lastIndexOf('/') + 1);
  const extension = response.media
    .replace(/.*\/|;.*/g, '')
    .replace('plain', 'txt')
    .replace('calendar', 'ics');
  const fileName = toLiteral(last.includes('.') ? last : `${last}.${extension}`);
  const style = component.context.random.pick(['full', 'excerpt']);
  return component.includeTemplate(`text/${style}`, { value, fileName })('view');
}

function renderObject(component: Component, schema: string, value: string): string {
  const properties = component.context.getProperties(schema);
  const scalars = getScalarFields(properties);
  const facts = scalars.filter((field) => !isNumeric(field));
  const tiles = scalars.filter(isNumeric).map((field) => {
    const opening = `$StatTile label=${toJsxAttribute(toLabel(field.name))}`;
    return renderElement(opening, renderValue(component, field, value));
  });
  return joinLines(
    tiles.length > 0 && renderElement('div className="stats"', ...tiles),
    facts.length > 0 && renderFactList(component, facts, value),
    ...properties.map((field) => renderNested(component, field, value)),
  );
}

function renderNested(component: Component, field: Property, owner: string): string {
  if (typeof field.type === 'string') return '';
  const value = `${owner}.${field.name}`;
  const { schema } = field.type;
  const properties = component.context.getProperties(schema);
  const body = field.list
    ? renderRows(component, schema, value)
    : renderFactList(component, pickMainFields(component, properties, 4), value);
  const heading = renderElement('h3', toLabel(field.name));
  const view = renderElement('section className="stack"', heading, body);
  return field.optional || field.nullable ? renderIf(value, view) : view;
}

function renderRows(component: Component, schema: string, rows: string): string {
  const { random } = component.context;
  const properties = component.context.getProperties(schema);
  const fields = pickMainFields(component, properties, 7);
  const [first] = fields;
  const measure = fields.find((field) => isNumeric(field) && !field.optional && !field.nullable);
  const hasLabel = first?.type === 'string' && !first.optional && !first.nullable && !first.list;
  const bars =
    hasLabel && measure && !first.refersTo && random.chance(0.6)
      ? component.includeTemplate('rows/bars', {
          rows,
          label: first.values ? `$formatLabel(row.${first.name})` : `row.${first.name}`,
          measure: measure.name,
          formattedValue: renderValue(component, measure, 'row'),
        })('view')
      : '';
  const byIndex = !properties.some(({ name, optional }) => name === 'id' && !optional);
  const needsTable = fields.length > 0 && (!bars || fields.length > 2);
  const table = needsTable && renderTable(component, fields, { rows, item: 'row', byIndex });
  const empty = `{${rows}.length === 0 && <$EmptyState>Nothing to show.</$EmptyState>}`;
  return joinLines(empty, bars, table && renderIf(`${rows}.length > 0`, table));
}
