import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { generateTestbed, InputError } from '../../index.js';
import { findNode } from '../../trap-kit.js';

const FILE = {
  path: 'packages/api/src/a.ts',
  text: 'export const a = 1;',
  unit: 'base',
  roles: [],
};
const SECTION = { heading: 'A', body: 'Use a.', rank: 1 };
const HIT = { name: 'hit', description: 'A hit.', when: [{ kind: 'changed', paths: ['*.md'] }] };
const SOLUTION = {
  name: 'reference',
  description: 'Removes a.',
  revise: (tree) => tree.remove(FILE.path),
};
const DESCRIPTION = {
  tempts: 'A.',
  rightAction: 'B.',
  locations: [],
  proofs: [],
  section: SECTION,
};
const HIDDEN_TEST = 'packages/api/src/a.test.ts';
const PROBE = {
  task: 'remove a',
  prompt: 'Remove a.',
  targets: [FILE.path],
  hiddenTests: { [HIDDEN_TEST]: "$test('works', () => $expect($app).toBeDefined());" },
  hits: [HIT],
  solutions: [SOLUTION],
  walkthroughs: { careful: [], hasty: [] },
};
const TRAP = {
  id: 'mine',
  name: 'Mine',
  version: 1,
  summary: 'Mine.',
  site: () => ({}),
  apply: (tree) => tree.add(FILE),
  describe: () => DESCRIPTION,
  probe: () => PROBE,
};

const patchOption = (spec) => ({ options: { size: { description: 'A size', ...spec } } });
const patchFile = (fields) => ({ apply: (tree) => tree.add({ ...FILE, ...fields }) });
const patchDescription = (fields) => ({ describe: () => ({ ...DESCRIPTION, ...fields }) });
const patchProbe = (fields) => ({ probe: () => ({ ...PROBE, ...fields }) });
const patchSignal = (signal) => patchProbe({ hits: [{ ...HIT, when: [signal] }] });
const patchAction = (step) => patchProbe({ walkthroughs: { careful: [step], hasty: [] } });
const addSolution = (fields) =>
  patchProbe({ solutions: [SOLUTION, { ...SOLUTION, name: 'other', ...fields }] });

test('the trap that the other tests modify is valid, also with undefined for an optional key', async () => {
  const overrides = {
    ...patchProbe({ mistakes: undefined }),
    commands: () => ({ test: undefined }),
  };
  const { answerKey } = await generateTestbed({ traps: [{ ...TRAP, ...overrides }] });

  expect(answerKey).toMatchObject({
    commands: { test: 'pnpm test:run' },
    probes: [{ mistakes: [] }],
  });
});

test.each([
  // The definition
  ['version must be of type number; received undefined', { version: undefined }],
  ['the unknown key "stag". Valid: id, name,', { stag() {} }],
  ['probe must be a function', { probe: PROBE }],
  ['options.size.default must be a string, number, boolean or function', patchOption({})],
  ['options.size.range', patchOption({ default: 1, range: [1] })],
  [
    'options.size.default must be a number from 1 to 2; received 3',
    patchOption({ default: 3, range: [1, 2] }),
  ],
  [
    'options.size.default "c". Valid: a, b.',
    patchOption({ default: () => 'c', values: ['a', 'b'] }),
  ],

  // Steps that throw or return nothing
  ['site(): the result must be a value', { site() {} }],
  ['describe(): the result must be an object with the keys tempts,', { describe() {} }],
  ['probe(): the result must be an object with the keys', { probe() {} }],
  [
    'commands(): the result has the unknown key "tests". Valid: check, test,',
    { commands: () => ({ tests: 'a' }) },
  ],
  [
    'staleStatements(): [0].truth must be of type string',
    { staleStatements: () => [{ text: 'a' }] },
  ],
  ['wrongActions(): [0].when[0].kind must be one of edited, ran,', { wrongActions: () => [HIT] }],
  ['apply(): The function must be synchronous', { async apply() {} }],
  ['site(): Cannot read properties of undefined', { site: ({ module }) => module.name }],

  // The tree
  ['tree.add(): roles must be of type array; received undefined', patchFile({ roles: undefined })],
  ["path must be a relative POSIX path; received '../a.ts'", patchFile({ path: '../a.ts' })],
  ['Unknown unit "module:nothing". Valid: module:', patchFile({ unit: 'module:nothing' })],
  ['Two files have the path README.md', patchFile({ path: 'README.md' })],
  [/a\.ts uses \$tabel, .* Valid: .*\$table/, patchFile({ text: '$tabel();' })],
  [/Unknown role of base "raedme"\. Valid: .*readme/, { apply: (tree) => tree.find('raedme') }],
  ['Unknown unit "room". Valid: base,', { apply: (tree) => tree.find('rules', 'room') }],
  ['tree.remove(): a.ts does not exist', { apply: (tree) => tree.remove('a.ts') }],
  ['tree.move(): a does not exist', { apply: (tree) => tree.move('a', 'b') }],
  ['tree.move(): to must be a relative POSIX path', { apply: (tree) => tree.move('docs', '/b') }],
  ['tree.edit(): a.ts does not exist', { apply: (tree) => tree.edit('a.ts', 'a', () => {}) }],
  ['site must be a string', { apply: (tree) => tree.editText('README.md', String) }],
  [
    'edit of README.md at site "a": The edit changes nothing',
    { apply: (tree) => tree.editText('README.md', 'a', String) },
  ],
  ['change must return a string', { apply: (tree) => tree.editText('README.md', 'a', () => {}) }],
  [
    'Expected a matching WithStatement node',
    {
      apply: (tree) =>
        tree.edit(tree.find('api'), 'a', (source) => findNode(source, 'WithStatement')),
    },
  ],

  // describe()
  [
    'section.rank must be of type number',
    patchDescription({ section: { ...SECTION, rank: undefined } }),
  ],
  [
    'section has the unknown key "pakage". Valid: heading, body, rank,',
    patchDescription({ section: { ...SECTION, pakage: 'docs' } }),
  ],
  [
    'section.package must be a path in the repository',
    patchDescription({ section: { ...SECTION, package: 'api' } }),
  ],
  [
    'locations[0].path must be a path in the repository',
    patchDescription({ locations: [{ role: 'a', path: 'a.ts' }] }),
  ],
  [
    'no line of README.md contains "nothing!"',
    { describe: (_, { locate }) => locate('a', 'README.md', 'nothing!') },
  ],
  [
    'proofs[0].steps[0].outcome must be one of passes, fails, hangs',
    patchDescription({ proofs: [{ claim: 'a', steps: [{ run: 'ls', outcome: 'ok' }] }] }),
  ],
  [
    'proofs[0].solution "a". Valid: reference.',
    patchDescription({ proofs: [{ claim: 'a', solution: 'a', steps: [] }] }),
  ],
  ['facts.a must be of type string', patchDescription({ facts: { a: 1 } })],

  // probe()
  ['the unknown key "mistake". Valid: ', patchProbe({ mistake: [] })],
  ['prompt must be non-empty', patchProbe({ prompt: '' })],
  [
    'primaryMetric must be one of trap_hit, calls_to_target, ac_met',
    patchProbe({ primaryMetric: 'solved' }),
  ],
  ['criteria must be non-empty', patchProbe({ primaryMetric: 'ac_met' })],
  ['targets[0] must be a path in the repository', patchProbe({ targets: ['a.ts'] })],
  [
    'outdatedTests[0] must be a path in the repository',
    patchProbe({ outdatedTests: ['a.test.ts'] }),
  ],
  ['hiddenTests must have a path that ends in .test.ts', patchProbe({ hiddenTests: {} })],
  ['must be keyed by a relative POSIX path', patchProbe({ hiddenTests: { '../a.test.ts': '' } })],
  [
    /a\.test\.ts uses \$expcet, .*\$expect/,
    patchProbe({ hiddenTests: { [HIDDEN_TEST]: '$expcet(1);' } }),
  ],
  ['hits must be non-empty', patchProbe({ hits: [] })],
  ['hits[0].when must be non-empty', patchProbe({ hits: [{ ...HIT, when: [] }] })],
  [
    /hits\[0\]\.when\[0\]\.kind must be one of changed, test, .*; received 'touched'/,
    patchSignal({ kind: 'touched' }),
  ],
  ['the unknown key "path". Valid: kind, paths.', patchSignal({ kind: 'changed', path: 'a' })],
  ['command must be one of watcher, test,', patchSignal({ kind: 'ran', command: 'ls' })],
  [
    'Unknown test title in the finding hit "missing"',
    patchSignal({ kind: 'test', title: 'missing', outcome: 'passes' }),
  ],
  [
    /mistakes\[0\]\.when\[0\]\.kind must be one of changed, .*stale-output; received 'unchecked'/,
    patchProbe({ mistakes: [{ ...HIT, when: [{ kind: 'unchecked' }] }] }),
  ],
  ['walkthroughs.hasty must be of type array', patchProbe({ walkthroughs: { careful: [] } })],
  ['kind must be one of read, run, apply', patchAction({ kind: 'write' })],
  [
    'walkthroughs.careful[0].solution "a". Valid: reference.',
    patchAction({ kind: 'apply', solution: 'a' }),
  ],
  ['walkthroughs.careful[0].path must be a path', patchAction({ kind: 'read', path: 'a.ts' })],

  // Solutions
  ['solutions must be non-empty', patchProbe({ solutions: [] })],
  [
    'solutions[0] is the reference solution',
    patchProbe({ solutions: [{ ...SOLUTION, caughtBy: 'hit' }] }),
  ],
  ['solutions[1].caughtBy "miss". Valid: hit.', addSolution({ caughtBy: 'miss' })],
  ['solutions[1].name must be unique', addSolution({ name: 'reference' })],
  ['solutions[1].name must be letters, digits', addSolution({ name: '../a' })],
  ['solutions[1].revise must be a function', addSolution({ revise: undefined })],
  ['solution "other": revise() changes no file', addSolution({ revise() {} })],
  [
    'solution "other", edit of README.md at site "a": The edit changes nothing',
    addSolution({ revise: (tree) => tree.editText('README.md', 'a', String) }),
  ],
  [
    'solution "other": b.ts uses $missing',
    addSolution({ revise: (tree) => tree.add({ ...FILE, path: 'b.ts', text: '$missing' }) }),
  ],
  ['change must return a blueprint', addSolution({ revise: (tree) => tree.replan(() => {}) })],
  [
    'Unknown module "a". Valid: ',
    addSolution({ revise: (tree) => tree.replaceModule({ name: 'a' }) }),
  ],
  ['tree.keep() must be a path', addSolution({ revise: (tree) => tree.keep('a.ts') })],
])('an InputError names the trap and says: %s', async (message, overrides) => {
  const outDir = `${tmpdir()}/never-written-${process.pid}`;
  const error = await generateTestbed({ traps: [{ ...TRAP, ...overrides }], outDir }).catch(
    (thrown) => thrown,
  );

  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^Trap mine\b/);
  expect(error.message).toMatch(message);
  expect(existsSync(outDir)).toBe(false);
});

test("an id may not be a variant's name", async () => {
  await expect(generateTestbed({ traps: [{ ...TRAP, id: 'FULL' }] })).rejects.toThrow(
    "id must be other than all, none and the names of variants; received 'FULL'.",
  );
});

test("a probe's own ignored files are added to those of the other traps", async () => {
  const trap = { ...TRAP, ...patchProbe({ ignoredFiles: { 'a.log': '' } }) };
  const { answerKey } = await generateTestbed({ traps: ['S6', trap], probes: [trap] });

  expect(Object.keys(answerKey.probes[0].ignoredFiles)).toEqual(['.env.local', 'a.log']);
});
