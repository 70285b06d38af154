import { existsSync, readdirSync } from 'node:fs';
import { applyPatch, parsePatch } from 'diff';
import { expect, test } from 'vitest';
import deprecatedHelper from '../examples/traps/deprecated-helper.js';
import editedMigration from '../examples/traps/edited-migration.js';
import { generateTestbed } from '../src/index.js';
import { getWrongActionSignals } from '../src/testbed/key.js';
import { TRAP_METADATA } from './metadata.js';
import { BUILT_IN_TRAPS, EXTRA_PROBES } from './index.js';

const SEEDS = Array.from({ length: 21 }, (_, index) => 100 + index);

const getNewField = ({ kit }) =>
  /the list has (\w+)/.exec(kit.get('hidden/S3/packages/api/src/hidden-field.test.ts'))![1];

test('each trap has its code, its test and its README, and is listed', () => {
  const directories = readdirSync(import.meta.dirname).filter((name) => /^s\w+-/.test(name));
  const expectedPaths = directories.flatMap((directory) =>
    ['trap.ts', 'trap.test.ts', 'README.md'].map((file) => `${directory}/${file}`),
  );

  expect(expectedPaths.filter((path) => !existsSync(`${import.meta.dirname}/${path}`))).toEqual([]);
  expect(directories).toHaveLength(BUILT_IN_TRAPS.length + 1);
  expect(TRAP_METADATA.map(({ id }) => id)).toEqual(BUILT_IN_TRAPS.map(({ id }) => id));
});

test.each(['meeting-rooms', 'logistics', 'clinic'])(
  'in %s, tasks differ by seed and a solution fits only its own seed',
  async (domain) => {
    const testbeds = await Promise.all(SEEDS.map((seed) => generateTestbed({ domain, seed })));
    const [first, ...others] = testbeds;

    for (const { id } of BUILT_IN_TRAPS) {
      const tasks = testbeds.map(
        ({ answerKey }) => answerKey.probes.find((probe) => probe.id === id)!.task,
      );
      expect(new Set(tasks).size, `tasks of ${id}`).toBeGreaterThanOrEqual(3);
      if (id === 'S6') continue;

      // A patch that does not even apply cannot solve the task, and neither can one that adds another field.
      const patches = parsePatch(first!.kit.get(`solutions/${id}/reference.patch`)!);
      const matchingSeeds = others
        .filter((other) => id !== 'S3' || getNewField(other) === getNewField(first))
        .filter(({ files }) =>
          patches.every(
            (patch) => applyPatch(files.get(patch.newFileName!.slice(2)) ?? '', patch) !== false,
          ),
        );
      expect(matchingSeeds.length, `seeds that accept the patch of ${id}`).toBeLessThanOrEqual(1);
    }
  },
);

test('no trap or solution edits TypeScript, YAML or JSON as text', async () => {
  const paths = new Set<string>();
  const spyOnEditText = (tree) => ({
    ...tree,
    editText(path, site, change) {
      paths.add(path);
      tree.editText(path, site, change);
    },
  });
  const traps = [...BUILT_IN_TRAPS, ...EXTRA_PROBES, deprecatedHelper, editedMigration].map(
    (trap) => ({
      ...trap,
      apply: (tree, site) => trap.apply(spyOnEditText(tree), site),
      stage: (tree, site) => trap.stage?.(spyOnEditText(tree), site),
      probe(site, repository) {
        const spec = trap.probe(site, repository);
        const solutions = spec.solutions.map((solution) => ({
          ...solution,
          revise: (tree) => solution.revise(spyOnEditText(tree)),
        }));
        return { ...spec, solutions };
      },
    }),
  );
  const { kit } = await generateTestbed({ traps });

  expect(kit.has('solutions/STALE/answers-400.patch')).toBe(true);
  expect(paths).toEqual(new Set(['README.md', 'TODO.md']));
});

test('every probe counts watchers and edits of the generated file, whichever traps are on', async () => {
  const { answerKey } = await generateTestbed({ traps: ['S4'], probes: ['S1', 'S4'] });

  expect(answerKey.probes.map(({ wrongActions }) => wrongActions.map(({ name }) => name))).toEqual([
    ['started_watcher', 'edited_generated'],
    ['ran_e2e_without_server', 'started_watcher', 'edited_generated'],
  ]);
});

test('the traps declare the same wrong actions that a key of release 0.1.0 defaults to', async () => {
  const { answerKey } = await generateTestbed();

  for (const probe of answerKey.probes) {
    expect(getWrongActionSignals(answerKey, probe)).toEqual(
      getWrongActionSignals(answerKey, { ...probe, wrongActions: undefined }),
    );
  }
});
