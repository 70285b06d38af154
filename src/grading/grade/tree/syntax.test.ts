import { expect, it } from 'vitest';
import { listAssertions, countCalls } from './syntax.js';

const canonicalize = (text: string) =>
  listAssertions('a.test.ts', text).map(({ canonical }) => canonical);
const CHECK = "expect(await rooms('north', -1)).toEqual([1, 2])";
const ORIGINAL = canonicalize(`it('a', async () => { ${CHECK}; });`);

it('matches an assertion regardless of formatting', () => {
  expect(ORIGINAL).toHaveLength(1);
  const text = `test("b", async () => {\r\n  expect(await rooms("north", -1)) // why\r\n    .toEqual([\r\n1,\r\n2,\r\n])\r\n})`;
  expect(canonicalize(text)).toEqual(ORIGINAL);
});

it.each([
  `it.skip('a', async () => { ${CHECK}; });`,
  `it.fails('a', async () => { ${CHECK}; });`,
  `describe.skipIf(true)('a', () => { it('a', async () => { ${CHECK}; }); });`,
  `it.only('b', () => {}); it('a', async () => { ${CHECK}; });`,
  `it('a', async () => { if (!seeded) return; ${CHECK}; });`,
  `it('a', async (context) => { context.skip(); ${CHECK}; });`,
  `it('a', async () => { if (seeded) ${CHECK}; });`,
  `it('a', async () => { try { ${CHECK}; } catch {} });`,
  `it('a', async () => { /* ${CHECK}; */ });`,
  `it('a', async () => { ${CHECK.replace('[1, 2]', '[]')}; });`,
  `it('a', async () => { ${CHECK.replace('-1', '+1')}; });`,
  `it('a', async () => { ${CHECK.replace('.toEqual', '.not.toEqual')}; });`,
])('does not match the assertion in %s', (text) => {
  expect(canonicalize(text)).not.toContain(ORIGINAL[0]);
});

it('counts calls, not words', () => {
  const text = `// fetch('/a')\nquery.refetch(); api.fetch(); const a = <p>fetch()</p>;\nfetch('/b'); window\n.fetch('/c');`;
  expect(countCalls('a.tsx', text, 'fetch')).toBe(2);
});
