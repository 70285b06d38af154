import { splitAfter, nestLines, parseOutline } from './outline.js';

/** Puts the children on a line of their own, or each attribute if there are none. */
export function breakElement(code: string): string[] | undefined {
  const end = parseOutline(code).masked.indexOf('>') + 1;
  const close = code.lastIndexOf('</');
  if (close >= end)
    return nestLines(code.slice(0, end), [code.slice(end, close)], code.slice(close));
  const ending = code.endsWith('/>') ? '/>' : '>';
  const outline = parseOutline(code.slice(0, -ending.length).trimEnd());
  const [tag = '', ...attributes] = splitAfter(outline, / /g);
  return end === code.length && attributes.length > 0
    ? nestLines(tag, attributes, ending)
    : undefined;
}

/** `{isShown && <Element />}`. */
export function breakConditionalElement(code: string): string[] | undefined {
  const [, test, element] = /^(\{.*? &&) (<.*>)\}$/.exec(code) ?? [];
  return element ? nestLines(`${test} (`, [element], ')}') : undefined;
}

/** Breaking text among JSX children could drop the spaces around its expressions. */
export const mayBeText = (masked: string): boolean =>
  !/[;,({]$|^\{_*\}$|^\w+=\{|^[.?:]/.test(masked) || /^\{_*\} /.test(masked);
