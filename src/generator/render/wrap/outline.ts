export type BracketPair = [open: number, close: number];

/** The top-level structure of one line of code. */
export interface LineOutline {
  code: string;
  /** `code` with the contents of strings and brackets replaced by `_`. */
  masked: string;
  /** Each outermost pair of brackets. */
  pairs: BracketPair[];
  /** Whether the line has an unclosed bracket. */
  isOpen: boolean;
}

const QUOTE_OR_BRACKET =
  /[()[\]{}]|(?<!\w)'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|\/(?<=\(\/)(?:\\.|[^/\\])+\//g;

export function parseOutline(code: string): LineOutline {
  const pairs: BracketPair[] = [];
  let masked = '';
  let depth = 0;
  let open = 0;
  for (const { 0: token, index } of code.matchAll(QUOTE_OR_BRACKET)) {
    if (token.length > 1) {
      if (depth === 0) masked += code.slice(masked.length, index) + '_'.repeat(token.length);
    } else if ('([{'.includes(token)) {
      if (depth++ > 0) continue;
      open = index;
      masked += code.slice(masked.length, index + 1);
    } else if (depth > 0 && --depth === 0) {
      pairs.push([open, index]);
      masked = masked.padEnd(index, '_');
    }
  }
  const isOpen = depth > 0;
  masked = isOpen ? masked.padEnd(code.length, '_') : masked + code.slice(masked.length);
  return { code, masked, pairs, isOpen };
}

/** Splits the code after each top-level match of `separator`. */
export function splitAfter({ code, masked }: LineOutline, separator: RegExp): string[] {
  const ends = Array.from(masked.matchAll(separator), (match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => code.slice(start, ends[index]).trim());
}

export const nestLines = (open: string, inner: readonly string[], ...close: string[]): string[] => [
  open,
  ...inner.map((line) => `  ${line}`),
  ...close,
];

export const indentContinuation = ([first = '', ...rest]: readonly string[]): string[] =>
  nestLines(first, rest);
