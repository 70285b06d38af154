import { posix } from 'node:path';
import type { ImportSource } from './externals.js';
import { isScript } from './symbols.js';

export interface ImportBinding extends ImportSource {
  name: string;
}

const LINE_WIDTH = 100;
const PACKAGE_PATH = /^packages\/([^/]+)\/(?:src\/)?(.*)$/;

/** The import lines of the file at `path`: built-ins, dependencies, workspace packages, relative paths. */
export function formatImports(
  imports: readonly ImportBinding[],
  path: string,
  slug: string,
): string {
  const bySource = Map.groupBy(imports, ({ from }) => from);
  return Array.from(bySource, ([from, bindings]) => {
    const specifier = isScript(from) ? getSpecifier(from, path, slug) : from;
    const sortKey = `${getSortGroup(specifier, slug)}${specifier}`;
    return { sortKey, line: formatImport(bindings, specifier) };
  })
    .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
    .map(({ line }) => line)
    .join('\n');
}

function getSpecifier(target: string, importer: string, slug: string): string {
  const stem = target.slice(0, target.lastIndexOf('.'));
  const [, name, subpath] = PACKAGE_PATH.exec(stem) ?? [];
  if (importer.startsWith('packages/') && !importer.startsWith(`packages/${name}/`)) {
    return `@${slug}/${name}/${subpath}`;
  }
  const relative = posix.relative(`/${posix.dirname(importer)}`, `/${stem}`);
  return relative.startsWith('.') ? relative : `./${relative}`;
}

function getSortGroup(specifier: string, slug: string): number {
  const prefixes = ['node:', `@${slug}/`, '../', './'];
  const index = prefixes.findIndex((prefix) => specifier.startsWith(prefix));
  return index === -1 ? 1 : index * 2;
}

function formatImport(bindings: ImportBinding[], specifier: string): string {
  const [first] = bindings;
  if (first?.form === 'default') return `import ${first.name} from '${specifier}';`;
  const isTypeOnly = bindings.every(({ form }) => form === 'type');
  const names = bindings
    .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1))
    .map(({ name, form }) => (form === 'type' && !isTypeOnly ? `type ${name}` : name));
  const keyword = isTypeOnly ? 'import type' : 'import';
  const line = `${keyword} { ${names.join(', ')} } from '${specifier}';`;
  return line.length <= LINE_WIDTH || names.length === 1
    ? line
    : `${keyword} {\n  ${names.join(',\n  ')},\n} from '${specifier}';`;
}
