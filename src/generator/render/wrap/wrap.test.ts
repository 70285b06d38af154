import { format } from 'prettier';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { wrapTs, wrapTsx } from './index.js';

const longName = 'aRatherLongNameForTheRecordsOfSomeModuleThatHasManyWords';

test.each([
  `const sorted = ${longName}.sort((a, b) => a.reference.localeCompare(b.reference));`,
  `const found = ${longName}.find((item) => item.reference === expected.reference);`,
  `const initial = { first: '${longName}', second: 'a, b', third: [1, 2, 3], fourth: false };`,
  `const label = ${longName} === 0 ? 'Nothing at all to show' : 'Something to show';`,
  `const { data: ${longName} = [], isPending, error } = useRecords({ page: 1 });`,
  `function Picker({ ${longName}, selected, onSelect, onChanged }: PickerProps) {\n  return 1;\n}`,
  `function Table({ ${longName} }: { records: SomeRecord[] }) {\n  return 1;\n}`,
  `const view = (\n  <input type="search" value={${longName}} onChange={(e) => set(e.target.value)} />\n);`,
  `const view = (\n  <Tile label="Average of ${longName}">{displayMoney(combined / count)}</Tile>\n);`,
])('breaks as Prettier does: %s', async (code) => {
  const formatted = await format(code, { parser: 'babel-ts', singleQuote: true, printWidth: 100 });
  expect(formatted).not.toBe(`${code}\n`);
  expect(`${wrapTsx(code)}\n`).toBe(formatted);
});

test('adds braces when it wraps a one-line if statement', () => {
  const condition = `if (${longName}.length === 0)`;
  const statement = "throw new Error('There are none.');";
  expect(wrapTs(`${condition} ${statement}`)).toBe(`${condition} {\n  ${statement}\n}`);
});

test('does not wrap JSX text, where a line break would remove spaces', () => {
  const line = `  {${longName}.length} of {${longName}.total}`;
  expect(wrapTsx(line)).toBe(line);
});

test.each([
  `const given = async (${longName}: number, ...changes: Partial<${longName}Record>[]) => {\n};`,
  `const { ${longName}, ${longName}Too, ...everythingElseThatItHas } = row;`,
  `const total = turnover[${longName}.${longName}.length - 1000000000];`,
  `const a = {\n  key: { ${longName}: 1, ${longName}Too: 2, andOneMoreToOverflow: 3 },\n};`,
])('a wrapped line still parses: %s', (code) => {
  const wrapped = wrapTs(code);

  expect(wrapped).not.toBe(code);
  expect(() => parseAst(wrapped, { lang: 'ts' })).not.toThrow();
});
