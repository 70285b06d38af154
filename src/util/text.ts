import { camelCase, constantCase, kebabCase, noCase, pascalCase, snakeCase } from 'change-case';

const MAX_CACHE_SIZE = 20_000;

// Memoized because one render converts the same names thousands of times.
function memoizeConversion(convert: (text: string, options: { locale: false }) => string) {
  const cache = new Map<string, string>();
  return (text: string): string => {
    let result = cache.get(text);
    if (result === undefined) {
      if (cache.size > MAX_CACHE_SIZE) cache.clear();
      cache.set(text, (result = convert(text, { locale: false })));
    }
    return result;
  };
}

export const toCamelCase = memoizeConversion(camelCase);
export const toConstantCase = memoizeConversion(constantCase);
export const toKebabCase = memoizeConversion(kebabCase);
export const toPascalCase = memoizeConversion(pascalCase);
export const toSnakeCase = memoizeConversion(snakeCase);
export const toWords = memoizeConversion(noCase);

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Leaves an acronym such as `API` unchanged. */
export const uncapitalize = (text: string): string =>
  text.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase());

/** Prepends `prefix` to every non-empty line. */
export function indentLines(text: string, prefix = '  '): string {
  return `\n${text}`.replace(/\n(?=.)/g, `\n${prefix}`).slice(1);
}

/** Formats `items` as "a, b and c". */
export function formatProseList(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** Formats a JSON value as a one-line TypeScript literal, in Prettier's style. */
export function toLiteral(value: unknown): string {
  if (typeof value === 'string') {
    const quoted = JSON.stringify(value).replace(/\$(?=[A-Za-z])/g, '\\u0024');
    return /['"]/.test(value) ? quoted : `'${quoted.slice(1, -1)}'`;
  }
  if (Array.isArray(value)) return `[${value.map(toLiteral).join(', ')}]`;
  if (value === null || typeof value !== 'object') return String(value);
  const entries = Object.entries(value).map(
    ([key, item]) => `${/^[A-Za-z_]\w*$/.test(key) ? key : toLiteral(key)}: ${toLiteral(item)}`,
  );
  return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
}
