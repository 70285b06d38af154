import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateTestbed } from './index.js';
import { STEP_RESULT_SCHEMAS, trapSchema } from './generator/traps/schemas.js';
import { EXTERNALS } from './generator/tree/externals.js';
import * as trapKit from './trap-kit.js';

const manual = readFileSync(`${import.meta.dirname}/../docs/writing-a-trap.md`, 'utf8');
const findUndocumented = (names: string[]) =>
  names.filter((name) => !new RegExp(`\`${RegExp.escape(name)}[\`(.]`).test(manual));

/** Returns the tree that a trap gets, and the names that its drafts export. */
async function inspectTree(options) {
  let tree;
  const trap = {
    ...{ id: 'spy', name: 'Spy', version: 1, summary: 'Spy', site: () => ({}), probe() {} },
    apply: (argument) => void (tree = argument),
    describe: () => ({ tempts: '', rightAction: '', locations: [], proofs: [] }),
  };
  await generateTestbed({ ...options, traps: [trap], probes: [] });
  const code = tree.drafts.map(({ text }) => text).join('\n');
  const matches = code.matchAll(/^export (?:async )?\w+ (\w+)/gm);
  return { tree, exportNames: new Set(matches.map(([, name]) => name)) };
}

test('the manual covers every export, key, tree method, role and dependency name', async () => {
  const { tree } = await inspectTree({ scale: 600 });
  const { describe, probe } = STEP_RESULT_SCHEMAS;
  const roles = tree.drafts.flatMap((draft) => draft.roles);

  expect(
    findUndocumented([
      ...[trapKit, tree, trapSchema.shape, describe.shape, probe.shape].flatMap(Object.keys),
      ...new Set(roles.filter((role) => !role.endsWith('-manifest'))),
      ...EXTERNALS.keys().map((name) => `$${name}`),
    ]),
  ).toEqual([]);
});

test("every $name in the manual's table exists", async () => {
  const { exportNames } = await inspectTree({ domain: 'meeting-rooms' });
  const table = /\| From \|[^]*?\n\n/.exec(manual)![0];
  const names = table.matchAll(/\$(\w+)/g).map(([, name]) => name);

  expect([...names.filter((name) => !exportNames.has(name) && !EXTERNALS.has(name))]).toEqual([]);
});
