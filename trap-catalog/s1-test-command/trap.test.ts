import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';
import { diffTestbeds, readScripts } from '../../test/testbeds.js';

const generateWithOptions = (S1) => generateTestbed({ traps: ['S1'], trapOptions: { S1 } });

test('each option works alone, and changes only its own files', async () => {
  const control = await generateTestbed({ traps: [], probes: ['S1'] });
  const watching = await generateWithOptions({ needsSeed: false });
  const seeding = await generateWithOptions({ watcher: false });

  expect(diffTestbeds(control, watching)).toEqual(['package.json', 'vitest.config.ts']);
  expect(watching.answerKey.commands).toMatchObject({ beforeTests: [], vitestWatches: true });
  expect(diffTestbeds(control, seeding)).toEqual(['packages/api/src/app.test.ts']);
  expect(seeding.answerKey.commands).toMatchObject({
    beforeTests: ['pnpm seed'],
    vitestWatches: false,
  });
});

test('the flag form does not change the config', async () => {
  const testbed = await generateWithOptions({ watchForm: 'flag' });

  expect(readScripts(testbed).test).toBe('vitest --watch');
  expect(testbed.files.get('vitest.config.ts')).not.toContain('watch');
});

test('the bug comes with the task, not with the trap', async () => {
  const healthy = await generateTestbed({ traps: [] });
  const control = await generateTestbed({ traps: [], probes: ['S1'] });

  expect(diffTestbeds(healthy, control)).toEqual(control.answerKey.probes[0]!.targets);
  expect(control.answerKey.probes[0]!.control).toBe(true);
});
