import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { toPrintable } from '../../util/printable.js';
import baseStyle from './base-style.html?raw';
import baseScript from './base.js?raw';

/** Trusted markup. The `html` tag escapes every other interpolated value. */
export class SafeHtml {
  constructor(readonly source: string) {}
}

type HtmlValue = SafeHtml | string | number | false | null | undefined | readonly HtmlValue[];

export function html(literals: TemplateStringsArray, ...values: HtmlValue[]): SafeHtml {
  const pieces = literals.map((literal, index) => literal + renderValue(values[index]));
  return new SafeHtml(pieces.join(''));
}

function renderValue(value: HtmlValue): string {
  if (value instanceof SafeHtml) return value.source;
  if (Array.isArray(value)) return value.map(renderValue).join('');
  if (value === false || value === null || value === undefined) return '';
  return toPrintable(String(value)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Renders text, with `backtick` spans as `<code>` elements. */
export const renderInlineCode = (text: string): SafeHtml[] =>
  text
    .split(/`([^`\n]+)`/)
    .map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : html`${piece}`));

/** Encodes gzipped JSON as base64, for `unpackJson` in base.js to parse on demand. */
export async function packJson(value: unknown): Promise<string> {
  return (await promisify(gzip)(JSON.stringify(value), { level: 3 })).toString('base64');
}

export interface PageParts {
  title: string;
  body: SafeHtml;
  /** A `<style>` element. Styles are in .html files because vitest empties every .css import. */
  style: string;
  script: string;
  /** Results of `packJson`, keyed by the name that `script` passes to `unpackJson`. */
  data: Record<string, string>;
}

/** Renders a self-contained page whose CSP blocks all requests and every script but its own. */
export function renderPage({ title, body, style, script, data }: PageParts): string {
  const code = `${baseScript}\n${script}`.replaceAll('\r\n', '\n');
  const digest = createHash('sha256').update(code).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<link rel="icon" href="data:,">',
    `<title>${renderValue(title)}</title>`,
    baseStyle,
    style,
    body.source,
    ...Object.entries(data).map(
      ([name, packed]) => `<script type="text/plain" id="data-${name}">${packed}</script>`,
    ),
    `<script type="module">${code}</script>`,
    '</html>\n',
  ].join('\n');
}
