import type { Property } from '../../plan/contract.js';
import { toLiteral } from '../../../util/text.js';

export function renderType({ type, values, list }: Property): string {
  if (values) return values.map(toLiteral).join(' | ');
  const item = typeof type === 'object' ? `$${type.schema}` : type === 'integer' ? 'number' : type;
  return list ? `${item}[]` : item;
}

export const renderMember = (property: Property): string =>
  `${property.name}${property.optional ? '?' : ''}: ${renderType(property)}`;

const FORMAT_SCHEMAS: Partial<Record<string, string>> = {
  email: '$z.email()',
  date: '$z.iso.date()',
  'date-time': '$z.iso.datetime()',
};

function renderItemSchema(property: Property, inQuery: boolean, check: string): string {
  const { type, values, format = '', optional, refersTo } = property;
  if (values) return `$z.enum(${toLiteral(values)})`;
  if (type === 'boolean') return inQuery ? '$z.stringbool()' : '$z.boolean()';
  if (type !== 'string')
    return `$z.${inQuery ? 'coerce.' : ''}number()${type === 'integer' ? '.int()' : ''}`;
  if (refersTo) return '$z.string()';
  return (
    FORMAT_SCHEMAS[format] ??
    `$z.string().trim()${optional || check.includes('.min(') ? '' : '.min(1)'}`
  );
}

/** Renders the zod schema that accepts exactly what the contract specifies for `properties`. */
export function renderZodSchema(
  properties: readonly Property[],
  checks: Readonly<Record<string, string>>,
  inQuery: boolean,
): string {
  const members = properties.map((property) => {
    const check = checks[property.name] ?? '';
    const item = renderItemSchema(property, inQuery, check);
    const tail = property.optional && !check.includes('.default(') ? '.optional()' : '';
    return `${property.name}: ${property.list ? `$z.array(${item})` : item}${check}${tail}`;
  });
  return members.length === 1
    ? `$z.object({ ${members.join('')} })`
    : `$z.object({\n${members.map((member) => `  ${member},\n`).join('')}})`;
}
