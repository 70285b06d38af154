import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';
import { diffTestbeds, findLocations } from '../../test/testbeds.js';

test('the trap removes one default, and changes nothing else', async () => {
  const testbed = await generateTestbed({ traps: ['S6'] });

  expect(diffTestbeds(await generateTestbed({ traps: [] }), testbed)).toEqual([
    findLocations(testbed, 'S6', 'unset-variable')[0]!.path,
  ]);
});

test('every other task starts with .env.local in place', async () => {
  const { answerKey, files } = await generateTestbed();

  for (const { id, ignoredFiles } of answerKey.probes) {
    expect(ignoredFiles).toEqual(id === 'S6' ? {} : { '.env.local': files.get('.env.example') });
  }
});
