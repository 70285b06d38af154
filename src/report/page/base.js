/* eslint-disable @typescript-eslint/no-unused-vars -- renderPage appends each page's script to this file */

/** String children become text nodes, so text from a log or file is never parsed as HTML. */
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const unpackCache = new Map();

function unpackJson(name) {
  if (!unpackCache.has(name)) {
    const packed = atob(document.getElementById(`data-${name}`).textContent);
    const bytes = new Blob([Uint8Array.from(packed, (character) => character.charCodeAt(0))]);
    const stream = bytes.stream().pipeThrough(new DecompressionStream('gzip'));
    unpackCache.set(name, new Response(stream).json());
  }
  return unpackCache.get(name);
}

function renderDiff(diff) {
  const linePatterns = [
    [/^(diff |index |Index: |===|--- |\+\+\+ )/, 'file'],
    [/^@@/, 'hunk'],
    [/^\+/, 'added'],
    [/^-/, 'removed'],
  ];
  const lines = diff.trimEnd().split('\n');
  const getClassName = (line) => linePatterns.find(([pattern]) => pattern.test(line))?.[1] ?? '';
  return createElement(
    'pre',
    { className: 'diff card' },
    lines.map((line) => createElement('span', { className: getClassName(line) }, `${line}\n`)),
  );
}
