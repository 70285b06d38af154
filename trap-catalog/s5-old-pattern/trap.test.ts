import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOMAINS } from '../../src/generator/domains/index.js';
import { generateTestbed } from '../../src/generator/generate.js';
import { planBlueprint } from '../../src/generator/plan/plan.js';
import { Random } from '../../src/generator/plan/random.js';
import { FILE_COUNTERS } from '../../src/generator/render/render.js';
import { buildRepository } from '../../src/generator/traps/build.js';
import { buildSolution } from '../../src/generator/traps/solution.js';
import s5 from './trap.js';

const FETCH = /\bfetch\(/;

function buildWithTrap(
  seed: number,
  { fileCount = 235, legacyShare = 0.7, on = true, domain = DOMAINS[0]! } = {},
) {
  const random = new Random(String(seed));
  const blueprint = planBlueprint(domain, fileCount, random, FILE_COUNTERS);
  const options = { legacyShare };
  const site = s5.site({ blueprint, options, on, random, modules: { movable: [], settled: [] } });
  return { site, ...buildRepository(blueprint, [{ trap: s5, options, site, on, probed: true }]) };
}

function findScreens(files: ReadonlyMap<string, string>, directory: string, text: RegExp) {
  const entries = [...files].filter(([path]) => path.startsWith(`packages/web/src/${directory}/`));
  return new Set(entries.flatMap(([path, code]) => (text.test(code) ? path.split('/')[4] : [])));
}

test('the oldest screens call fetch, to the nearest screen, and the file count stays', async () => {
  const shares = fc.integer({ min: 5, max: 95 }).map((percent) => percent / 100);
  const sizes = fc.constantFrom(55, 120, 235);
  await fc.assert(
    fc.property(fc.nat(), shares, sizes, (seed, legacyShare, fileCount) => {
      const { blueprint, repository } = buildWithTrap(seed, { legacyShare, fileCount });
      const off = buildWithTrap(seed, { fileCount, on: false }).repository;
      const ids = blueprint.screens.filter(({ app }) => app === 'web').map(({ id }) => id);
      const old = findScreens(repository.files, 'pages', FETCH);

      expect(old).toEqual(new Set(ids.slice(0, old.size)));
      const expectedCount = Math.min(Math.max(ids.length * legacyShare, 1), ids.length - 1);
      expect(Math.abs(old.size - expectedCount)).toBeLessThanOrEqual(0.5);
      expect(findScreens(repository.files, 'features', /apiClient/)).toEqual(
        new Set(ids.slice(old.size)),
      );
      expect(repository.files.size).toBe(off.files.size);
      expect(findScreens(off.files, 'pages', /./).size).toBe(0);
      expect(findScreens(off.files, 'features', FETCH).size).toBe(0);
    }),
    { seed: 5, numRuns: 6 },
  );
});

test.each([0, 1, -0.5, 70, 'most'])('a legacyShare of %s is rejected', async (legacyShare) => {
  const options = { scale: 'small', traps: ['S5'], trapOptions: { S5: { legacyShare } } } as const;
  await expect(generateTestbed(options)).rejects.toThrow(/legacyShare/);
});

test.each(DOMAINS)('$id has three kinds of task or more, each beside an old screen', (domain) => {
  const sites = Array.from(
    { length: 12 },
    (_, seed) => buildWithTrap(seed, { fileCount: 55, domain }).site,
  );
  expect(new Set(sites.map(({ task }) => task.kind)).size).toBeGreaterThanOrEqual(3);
  for (const { old, neighbour } of sites) expect(old).toContain(neighbour);
});

test('only the correct solutions use react-query, and none touches the server', () => {
  const testbed = buildWithTrap(3);
  const { solutions, prompt } = s5.probe(testbed.site, testbed.repository);
  for (const solution of solutions) {
    const changes = [...buildSolution(testbed, 'S5', solution)];
    const hasMatch = (code) => changes.some(([, text]) => code.test(text ?? ''));
    expect(hasMatch(FETCH)).toBe(solution.caughtBy === 'old-pattern');
    expect(hasMatch(/useQuery\(/)).toBe(solution.caughtBy === undefined);
    expect(changes.filter(([path]) => !/^packages\/(web|ui)\//.test(path))).toEqual([]);
  }
  expect(prompt).not.toMatch(/fetch|features|pages|pattern|hook/i);
});
