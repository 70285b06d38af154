import {
  splitAfter,
  nestLines,
  parseOutline,
  type BracketPair,
  type LineOutline,
} from './outline.js';

/** Whether `code` fits in the line width at the current indentation. */
export type WidthCheck = (code: string) => boolean;

const getWidth = ([open, close]: BracketPair): number => close - open;

/** Expands the line's last bracket pair if that is enough, and otherwise its widest. */
export function breakBrackets(line: LineOutline, fits: WidthCheck): string[] | undefined {
  const { code, pairs, isOpen } = line;
  const nonEmpty = pairs.filter((group) => getWidth(group) > 1);
  // Prettier always expands a destructuring pattern that has default values.
  const last = /^const \{[^}]* = /.test(code) ? nonEmpty[0] : nonEmpty.at(-1);
  const chosen =
    last && getWidth(last) > 12 && !isOpen && fits(code.slice(0, last[0] + 1))
      ? last
      : nonEmpty.toSorted((a, b) => getWidth(b) - getWidth(a))[0];
  return chosen && expandBrackets(code, chosen, fits);
}

/** Puts each item between a pair of brackets on a line of its own. */
function expandBrackets(code: string, [open, close]: BracketPair, fits: WidthCheck): string[] {
  const head = code.slice(0, open + 1);
  const tail = code.slice(close);
  const inside = parseOutline(code.slice(open + 1, close).trim());
  const enclose = (lines: string[]): string[] => nestLines(head, lines, tail);
  const splitItems = (separator: ',' | ';', last: string = separator): string[] => {
    const lines = splitAfter(inside, separator === ',' ? /, /g : /; /g);
    return enclose(lines.with(-1, `${lines.at(-1)}${last}`));
  };

  if (/^(if|while) \($/.test(head)) return enclose(splitAfter(inside, / (&&|\|\|) /g));
  const isGrouping = /(^|[^\w>])\($/.test(head) && !/^\)(:| =>)/.test(tail);
  const isIndex = /[\w)\]]\[$/.test(head);
  const isJsxValue = /^\{$|\w=\{$/.test(head) && tail === '}';
  if (isGrouping || isIndex) return enclose([inside.code]);
  const isType = /^(\w+|\}): \{$/.test(head) && /^\}(\)|.*;$)/.test(tail);
  if (isType || inside.masked.includes(';')) return splitItems(';');

  const [lastOpen = 0, lastClose] = inside.pairs.at(-1) ?? [];
  const before = inside.code.slice(0, lastOpen);
  // A last argument that is an object or a list stays on the line of the call.
  if ((head.endsWith('(') || isJsxValue) && lastClose === inside.code.length - 1) {
    const isLiteral = inside.code[lastOpen] !== '(' && /(^|, |^\w+: )$/.test(before);
    const returnsObject = before.endsWith('=> ') && inside.code.startsWith('({', lastOpen);
    const [offset, shift] = [open + 1, Number(returnsObject)];
    if ((isLiteral || returnsObject) && fits(`${head}${before}({`)) {
      return expandBrackets(code, [offset + lastOpen + shift, offset + lastClose - shift], fits);
    }
  }
  // So do the braces of a sole destructured parameter.
  if (head.endsWith('(') && /^\{_+\}: [^,]*$/.test(inside.masked)) {
    const lines = expandBrackets(code, [open + 1, open + 1 + inside.masked.indexOf('}')], fits);
    const [, members, end] = /^\}: \{ (.*) (\}\).*)$/.exec(lines.at(-1) ?? '') ?? [];
    return end ? [...lines.slice(0, -1), ...nestLines('}: {', [`${members};`], end)] : lines;
  }
  // So do the parameters of a callback whose body is a call or a conditional.
  const [opening = '', body = ''] = splitAfter(inside, /^(_+, )?\(_*\) => (?!.*(, |&&|\|\|))/g);
  const keepsParameters =
    isJsxValue || (head.endsWith('(') && /^_|=> [\w$.()]+\)$/.test(inside.masked));
  if (body && keepsParameters && fits(head + opening)) {
    const bare = body.replace(/^\((.* \? .*)\)$/, '$1');
    return nestLines(head + opening, [isJsxValue ? bare : `${bare},`], tail);
  }
  if (isJsxValue) return enclose([inside.code]);
  // Nothing may follow a rest parameter, not even a comma.
  const endsWithRest = /(^|, )\.\.\.[^,]*$/.test(inside.masked) && /^.(:| =| \{|\) =>)/.test(tail);
  return splitItems(',', endsWithRest ? '' : ',');
}
