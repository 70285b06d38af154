// Identifier lengths depend on the domain, so templates cannot wrap their own lines. This imitates
// Prettier for the syntax that the templates use. A real formatter is too slow: oxfmt 0.86 takes 5
// to 20 times the CPU time, up to as much as all the rest of generation.
import { breakBrackets, type WidthCheck } from './brackets.js';
import { breakElement, breakConditionalElement, mayBeText } from './jsx.js';
import { breakOperators } from './operators.js';
import { parseOutline } from './outline.js';

const MAX_LINE_WIDTH = 100;

/** Ignores the `$` before each symbol, which the linker removes. */
const fitsLine = (line: string): boolean =>
  line.length <= MAX_LINE_WIDTH || line.replace(/\$(?=[A-Za-z])/g, '').length <= MAX_LINE_WIDTH;

function breakComment(code: string, width: number): string[] {
  const text = code.replace(/^\/\/ |^\/\*\* | \*\/$/g, '');
  const rows = text.match(new RegExp(`\\S.{0,${width - 4}}(?= |$)|\\S+`, 'g')) ?? [];
  return code.startsWith('//')
    ? rows.map((row) => `// ${row}`)
    : ['/**', ...rows.map((row) => ` * ${row}`), ' */'];
}

function breakCode(code: string, fits: WidthCheck, hasJsx: boolean): string[] | undefined {
  if (hasJsx && /^<[\w$]/.test(code)) return breakElement(code);
  const line = parseOutline(code);
  if (hasJsx && mayBeText(line.isOpen ? code : line.masked)) return undefined;
  return breakConditionalElement(code) ?? breakOperators(line) ?? breakBrackets(line, fits);
}

function breakLine(line: string, hasJsx: boolean): string {
  const code = line.trimStart();
  if (fitsLine(line) || code.startsWith('* ')) return line;
  const indent = line.slice(0, -code.length);
  if (/^\/[/*]/.test(code)) {
    return indent + breakComment(code, MAX_LINE_WIDTH - indent.length).join(`\n${indent}`);
  }
  const parts = breakCode(code, (part) => fitsLine(indent + part), hasJsx) ?? [];
  if (parts.length < 2) return line;
  return parts.map((part) => breakLine(indent + part, hasJsx)).join('\n');
}

function wrapLines(text: string, hasJsx: boolean): string {
  let wrapped = '';
  let copied = 0;
  for (let start = 0, end: number; start < text.length; start = end + 1) {
    end = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    if (end - start <= MAX_LINE_WIDTH) continue;
    wrapped += text.slice(copied, start) + breakLine(text.slice(start, end), hasJsx);
    copied = end;
  }
  return wrapped + text.slice(copied);
}

/** Breaks the long lines of TypeScript where Prettier would. */
export const wrapTs = (text: string): string => wrapLines(text, false);

export const wrapTsx = (text: string): string => wrapLines(text, true);
