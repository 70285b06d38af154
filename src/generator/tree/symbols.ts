import { memoizeByIdentity } from '../../util/memo.js';
import type { Draft } from './draft.js';

export interface DraftSymbols {
  /** The text as it will be written, without its imports. */
  body: string;
  /** Its top-level names. */
  declarations: string[];
  exports: Map<string, 'value' | 'type'>;
  /** Each `$name` in it. */
  references: Set<string>;
  /** The references that it does not declare, and so must import. */
  imports: string[];
}

const SYMBOL_REFERENCE = /\$(?<![\w\\]\$)(\$?[A-Za-z]\w*)/g;
const DECLARATION = /\n(export )?(?:async )?(function\*?|const|let|class|type|interface) \$?(\w+)/g;
/** A blank line just inside brackets, or before another. */
const REDUNDANT_BLANK_LINE = /\n(?=\n)(?:(?<=[{([]\n+)|(?=\n(?:\n| *[})\]])))/g;

export const isScript = (path: string): boolean => path.endsWith('.ts') || path.endsWith('.tsx');

export function scanSymbols(text: string): DraftSymbols {
  const references = new Set<string>();
  const parts = `\n${text}`.split(SYMBOL_REFERENCE);
  for (let index = 1; index < parts.length; index += 2) {
    const name = parts[index] ?? '';
    // `$$ref` is the escape for a literal `$ref`.
    if (!name.startsWith('$')) references.add(name);
  }
  const code = parts.join('');
  const declarations: string[] = [];
  const exports: DraftSymbols['exports'] = new Map();
  for (const [, exported, keyword, name = ''] of code.matchAll(DECLARATION)) {
    declarations.push(name);
    const form = keyword === 'type' || keyword === 'interface' ? 'type' : 'value';
    if (exported) exports.set(name, form);
  }
  const imports = [...references].filter((name) => !declarations.includes(name));
  const body = `${code.replace(REDUNDANT_BLANK_LINE, '').trim()}\n`;
  return { body, declarations, exports, references, imports };
}

export const getSymbols = memoizeByIdentity((draft: Draft) => scanSymbols(draft.text));
