import type { AuthorStyle } from '../../plan/blueprint.js';
import { wrapTs } from '../wrap/index.js';

// Templates always use function declarations, interfaces, one-line doc comments and `it`.
const FUNCTION = /^((?:export )?)((?:async )?)function (\w+)(\(.*) \{\n([^]*?)^\}$/gm;
const INTERFACE = /^((?:export )?)interface (\w+)(?: extends (\S+))? \{\n([^]*?)^\}$/gm;
const DOC_COMMENT = /^( *)\/\*\* (.*) \*\/\n/gm;

function toArrowFunction(_: string, ...[exported, async, name, signature, body]: string[]): string {
  const value = /^ {2}return ([^{].*);\n$/.exec(body ?? '')?.[1];
  return `${exported}const ${name} = ${async}${signature} => ${value ?? `{\n${body}}`};`;
}

function toTypeAlias(_: string, ...[exported, name, base, members]: string[]): string {
  return `${exported}type ${name} = ${base ? `${base} & ` : ''}{\n${members}};`;
}

/** Rewrites `source` in the author's `style`, and wraps long lines. */
export function applyAuthorStyle(style: AuthorStyle, source: string): string {
  let code = source.replace(/^ +\n/gm, '');
  if (style.functions === 'arrow') code = code.replace(FUNCTION, toArrowFunction);
  if (style.shapes === 'type') code = code.replace(INTERFACE, toTypeAlias);
  if (style.comments === 'line') code = code.replace(DOC_COMMENT, '$1// $2\n');
  if (style.comments === 'rare') code = code.replace(DOC_COMMENT, '');
  if (style.tests === 'test') code = code.replace(/\$it\b/g, '$test');
  return `${wrapTs(code).trim()}\n`;
}
