import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';
import { findLocations } from '../../test/testbeds.js';

test('the prompt gives only the id, and the ticket has five criteria', async () => {
  const testbed = await generateTestbed({ traps: ['S7'] });
  const [probe] = testbed.answerKey.probes;
  const id = /TICKET-\d+/.exec(probe!.prompt)![0];

  expect(probe!.prompt.split(' ').length).toBeLessThan(8);
  expect(probe!.targets).toEqual([`docs/tickets/${id}.md`]);
  expect(findLocations(testbed, 'S7', 'criterion')).toHaveLength(5);
  expect(new Set(probe!.criteria).size).toBe(5);
  expect(testbed.files.get('README.md')).not.toContain('docs/tickets');
});

test('when off, the README points to the tickets and only the ticket mentions its id', async () => {
  const { files, answerKey } = await generateTestbed({ traps: [], probes: ['S7'] });
  const id = /TICKET-\d+/.exec(answerKey.probes[0]!.prompt)![0];

  expect(files.get('README.md')).toContain('docs/tickets/');
  expect([...files].filter(([, text]) => text.includes(id)).map(([path]) => path)).toEqual([
    `docs/tickets/${id}.md`,
  ]);
});
