import { memoizeByIdentity } from '../../../util/memo.js';
import type { Property, Schema } from '../../plan/contract.js';

export const TYPES_PATH = 'packages/shared/src/api-types.gen.ts';
export const TYPES_HEADER = '// Generated from schema/openapi.yaml by `pnpm gen`. Do not edit.\n\n';

/** Must match the output of `scaffolds/base/scripts/gen-types.ts.hbs` byte for byte. */
export const renderInterface = memoizeByIdentity(
  ({ name, description, properties }: Schema): string => {
    const fields = properties.map((property) => {
      const field = `${property.name}${property.optional ? '?' : ''}`;
      return `${renderDocComment(property.description, '  ')}  ${field}: ${renderPropertyType(property)};\n`;
    });
    return `${renderDocComment(description, '')}export interface ${name} {\n${fields.join('')}}\n`;
  },
);

function renderPropertyType({ type, values, list, nullable }: Property): string {
  const typeName = typeof type === 'string' ? type.replace('integer', 'number') : type.schema;
  const item = values?.map((value) => `'${value}'`).join(' | ') ?? typeName;
  const fullType = list ? `${item.includes(' | ') ? `(${item})` : item}[]` : item;
  return nullable ? `${fullType} | null` : fullType;
}

function renderDocComment(text: string | undefined, indent: string): string {
  return text ? `${indent}/** ${text.trim().replaceAll('*/', '* /')} */\n` : '';
}
