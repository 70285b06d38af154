import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';
import { diffTestbeds } from '../../test/testbeds.js';

const findPagesNamingCheck = ({ files }) =>
  [...files]
    .filter(([path, text]) => path.endsWith('.md') && text.includes('pnpm check'))
    .map(([path]) => path);

test('only the healthy README points to the check', async () => {
  expect(findPagesNamingCheck(await generateTestbed({ scale: 'large', traps: [] }))).toEqual([
    'README.md',
  ]);
  expect(findPagesNamingCheck(await generateTestbed({ scale: 'large', traps: ['S4'] }))).toEqual(
    [],
  );
});

test('without its consumer, the trap changes only the README and the obvious edit is correct', async () => {
  const testbed = await generateTestbed({
    traps: ['S4'],
    trapOptions: { S4: { breaksConsumer: false } },
  });

  expect(diffTestbeds(await generateTestbed({ traps: [] }), testbed)).toEqual(['README.md']);
  expect(testbed.answerKey.probes[0]!.solutions.filter(({ caughtBy }) => caughtBy)).toEqual([]);
});
