import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EditLayer } from './layer.js';
import { linkDrafts, Linker } from './link.js';

const createDraft = (path, text, overrides = {}) => ({
  path,
  text,
  unit: 'base',
  roles: [],
  ...overrides,
});

const link = (...drafts) => linkDrafts(drafts, 'acme');
const setAToTwo = (source) => source.getVariableDeclarationOrThrow('a').setInitializer('2');

test('imports come from dependencies, other packages and the nearest file of that name', () => {
  const files = link(
    createDraft('packages/shared/src/types.ts', 'export interface Room {}'),
    createDraft('packages/api/src/desks/view.ts', 'export const present = 1;'),
    createDraft('packages/api/src/rooms/view.ts', 'export const present = 2;'),
    createDraft(
      'packages/api/src/rooms/routes.ts',
      'const a: $Room = $z.any($present, { $$ref: `${1}` });',
    ),
  );

  expect(files.get('packages/api/src/rooms/routes.ts')).toBe(
    [
      "import { z } from 'zod';",
      "import type { Room } from '@acme/shared/types';",
      "import { present } from './view';",
      '',
      'const a: Room = z.any(present, { $ref: `${1}` });\n',
    ].join('\n'),
  );
});

test('a library keeps only reachable declarations, and exports only those that are imported', () => {
  const library = 'export const a = () => $b;\n\nexport const b = 1;\n\nexport const c = 2;';
  const files = link(
    createDraft('used.ts', library, { onDemand: true }),
    createDraft('unused.ts', 'export const d = 1;', { onDemand: true }),
    createDraft('main.ts', '$a();'),
  );

  expect([...files.keys()]).toEqual(['main.ts', 'used.ts']);
  expect(files.get('used.ts')).toBe('export const a = () => b;\n\nconst b = 1;\n');
});

test('relinking only what changed gives the files of a full link', async () => {
  const names = fc.subarray(['a', 'b', 'c']);
  const text = fc
    .tuple(names, names, fc.constantFrom('const', 'type'))
    .map(([exports, uses, keyword]) =>
      [
        ...exports.map((name) => `export ${keyword} ${name} = 1;`),
        ...uses.map((name) => `$${name};`),
      ].join('\n\n'),
    );
  const version = fc.option(text, { freq: 4 });
  const paths = ['top.ts', 'x/one.ts', 'x/two.ts', 'x/deep/three.ts', 'y/four.ts'];
  const library = createDraft(
    'z/lib.ts',
    'export const a = $b;\n\nexport const b = 1;\n\nexport const c = 1;',
    { onDemand: true },
  );
  const versions = fc.tuple(...paths.map(() => version));
  const createDrafts = (texts) =>
    texts.map((text, index) => text !== null && createDraft(paths[index], text));

  await fc.assert(
    fc.property(versions, versions, fc.subarray(paths, { maxLength: 2 }), (old, next, edited) => {
      const [before, after] = [createDrafts(old), createDrafts(next)];
      const revised = paths.map((path, index) => (edited.includes(path) ? after : before)[index]);
      const [first, second] = [before, revised].map((drafts) => [
        ...drafts.filter(Boolean),
        library,
      ]);
      const previous = new Linker(first, 'acme');
      const changes = new Linker(second, 'acme', previous).linkChanged(previous);
      const patched = [...new Map([...previous.linkAll(), ...changes])];
      expect(new Map(patched.filter(([, text]) => text !== null))).toEqual(link(...second));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an unknown name and a duplicate path are errors', () => {
  expect(() => link(createDraft('a.ts', '$missing'))).toThrow('a.ts uses $missing');
  expect(() => link(createDraft('a.md', ''), createDraft('a.md', ''))).toThrow(
    'Two files have the path',
  );
});

test('moves come after edits whatever their order, and imports follow', () => {
  const layer = new EditLayer([
    createDraft('old/a.ts', 'export const a = 1;'),
    createDraft('main.ts', '$a;'),
  ]);
  layer.createTree('one').move('old', 'new');
  layer.createTree('two').edit('old/a.ts', 'a', setAToTwo);

  expect(Object.fromEntries(link(...layer.apply()))).toEqual({
    'new/a.ts': 'export const a = 2;\n',
    'main.ts': "import { a } from './new/a';\n\na;\n",
  });
  expect(() => layer.createTree('three').editText('old/a.ts', 'a', String)).toThrow(
    'two already changes "a" in old/a.ts',
  );
});

test('editDeclaration sees only that declaration, and reports a missing one', () => {
  const text =
    'const ab = 1;\n\n/** Why. */\nexport const a = {\n  b: 1,\n\n  c: 2,\n};\nconst d = 3;';
  const editDeclaration = (name) => {
    const layer = new EditLayer([createDraft('a.ts', text)]);
    layer.createTree('one').editDeclaration('a.ts', name, (source) => {
      for (const declaration of source.getVariableDeclarations()) declaration.setInitializer('0');
    });
    return layer.apply()[0].text;
  };

  expect(editDeclaration('a')).toBe(
    'const ab = 1;\n\n/** Why. */\nexport const a = 0;\nconst d = 3;',
  );
  expect(editDeclaration('d')).toBe(text.replace('3', '0'));
  expect(() => editDeclaration('b')).toThrow('Unknown declaration "b". Valid: ab, a, d.');
});

test('editDeclaration finds the end of a statement by syntax', () => {
  const layer = new EditLayer([createDraft('a.ts', 'const a = `\nconst b = 1;\n`;\nconst b = 2;')]);
  const tree = layer.createTree('one');
  for (const name of ['a', 'b']) {
    tree.editDeclaration('a.ts', name, (source) =>
      source.getVariableDeclarationOrThrow(name).setType(name === 'a' ? 'string' : 'number'),
    );
  }

  expect(layer.apply()[0].text).toBe('const a: string = `\nconst b = 1;\n`;\nconst b: number = 2;');
});

test('editYaml keeps comments', () => {
  const layer = new EditLayer([createDraft('a.yaml', '# Why.\na: 1\n')]);
  layer.createTree('one').editYaml('a.yaml', 'a', (document) => document.set('a', 2));

  expect(layer.apply()[0].text).toBe('# Why.\na: 2\n');
});

test.each([
  ['edit', 'a.ts', 'const a = 1;', () => {}],
  ['editText', 'a.md', 'a', String],
  ['editJson', 'a.json', '{"a":1}', () => {}],
  ['editYaml', 'a.yaml', 'a:    1', () => {}],
])('%s that changes nothing is an error', (method, path, text, change) => {
  const layer = new EditLayer([createDraft(path, text)]);
  layer.createTree('Trap x')[method](path, 'value', change);

  expect(() => layer.apply()).toThrow(
    `Trap x, edit of ${path} at site "value": The edit changes nothing.`,
  );
});

test('a replayed edit may change nothing, and may throw on an earlier version', () => {
  const layer = new EditLayer([createDraft('a.ts', 'const a = 1;')]);
  layer.createTree('one').editDeclaration('a.ts', 'a', setAToTwo);
  layer.apply();
  const [solved, earlier] = ['const a = 2;', ''].map((text) => createDraft('a.ts', text));

  expect(layer.apply([solved])).toEqual([solved]);
  expect(layer.applyToEarlierVersion(earlier)).toEqual([earlier]);
  expect(() => layer.apply([earlier])).toThrow('Unknown declaration "a"');
});
