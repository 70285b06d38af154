import { expect, test } from 'vitest';
import { generateTestbed } from '../../src/index.js';

test('the probe is opt-in, changes no file, and tests a statement that only BLOAT has', async () => {
  const baseline = await generateTestbed({ traps: ['S3'] });
  const { answerKey, kit } = await generateTestbed({ traps: ['S3'], probes: ['S3', 'stale'] });
  const statement = answerKey.staleStatements.find(({ text }) => text.includes('status 400'))!.text;

  expect(baseline.answerKey.probes.map(({ id }) => id)).toEqual(['S3']);
  expect(answerKey.probes[1]).toMatchObject({ id: 'STALE', control: false });
  expect(answerKey.treeHash).toBe(baseline.answerKey.treeHash);
  expect(kit.get('variants/BLOAT.md')).toContain(statement);
  expect(kit.get('variants/FULL.md')).not.toContain('status 400');
});
