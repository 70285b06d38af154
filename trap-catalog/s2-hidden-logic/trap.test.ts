import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';
import { findLocations } from '../../test/testbeds.js';

test('a search for the limit finds both the target and the look-alike', async () => {
  const testbed = await generateTestbed({ traps: ['S2'] });
  const [target] = findLocations(testbed, 'S2', 'target');
  const [lookAlike] = findLocations(testbed, 'S2', 'look-alike');
  const getLine = ({ path, line }) => testbed.files.get(path)!.split('\n')[line - 1];

  expect(lookAlike!.path).not.toBe(target!.path);
  expect(getLine(lookAlike)).toBe(getLine(target));
  expect(testbed.answerKey.probes[0]!.prompt).not.toContain(target!.path.split('/').at(-2));
});

test('mismatches grow with the repository', async () => {
  const countMismatches = async (scale) =>
    findLocations(await generateTestbed({ scale, traps: ['S2'] }), 'S2', 'mismatch').length;

  expect(await countMismatches('small')).toBe(2);
  expect(await countMismatches(800)).toBeGreaterThan(5);
});

test("no other task's target is in a renamed directory", async () => {
  for (const seed of [1, 2, 3, 4, 5]) {
    const testbed = await generateTestbed({ seed });
    const renamed = findLocations(testbed, 'S2', 'mismatch').map(({ path }) =>
      path.replace(/[^/]+$/, ''),
    );
    const targets = testbed.answerKey.probes.flatMap(({ id, targets }) =>
      id === 'S2' ? [] : targets,
    );

    expect(
      targets.filter((path) => renamed.some((directory) => path.startsWith(directory))),
    ).toEqual([]);
  }
});
