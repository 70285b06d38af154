import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { generateTestbed, loadTestbed } from '../../index.js';
import { writeTour } from './tour.js';

const testbed = await generateTestbed({ traps: ['S3'], git: false });

it('is not part of the kit, and is deleted when the testbed is overwritten', async () => {
  const { dir } = await testbed.write(createScratchDirectory());
  const { path } = await writeTour(dir);

  expect((await loadTestbed(dir)).kit).toEqual(testbed.kit);
  await testbed.write(dir, { force: true });
  expect(existsSync(path)).toBe(false);
});

it('blocks overwriting the testbed if it was edited', async () => {
  const { dir } = await testbed.write(createScratchDirectory());
  const { path } = await writeTour(dir);
  appendFileSync(path, '<p>For the class');

  await expect(testbed.write(dir, { force: true })).rejects.toThrow('experiment/tour.html');
  expect(readFileSync(path, 'utf8')).toContain('For the class');
});
