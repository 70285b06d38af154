import { expect, test } from 'vitest';
import { generateTestbed, InputError } from '../index.js';

test.each([
  [{ traps: ['S9'] }, 'Unknown trap "S9". Valid: S1, S2, S3, S4, S5, S6, S7.'],
  [{ traps: 'S3' }, 'traps must be an array'],
  [{ traps: [null] }, 'Unknown trap'],
  [{ traps: [{ id: 'mine' }] }, 'site must be a function; received undefined.'],
  [{ traps: [{ id: '../up' }] }, 'id must be a letter, then'],
  [{ probes: ['S0'] }, 'Unknown probe "S0"'],
  [{ scale: 'huge' }, 'Valid: small, medium, large, or an integer file count from 50 to 5000.'],
  ...[0, -1, 1.5, 49, 5001, 1e9, NaN].map((scale) => [{ scale }, 'from 50 to 5000']),
  [{ domain: 'zoo' }, 'Valid: meeting-rooms, logistics, clinic.'],
  [{ seed: 1.5 }, 'seed must be an integer or a non-empty string; received 1.5.'],
  [{ seed: '' }, 'seed must be'],
  [{ sacle: 'large' }, 'Unknown option "sacle". Valid: scale, traps'],
  [{ git: 'no' }, "git must be true or false; received 'no'."],
  [{ outDir: '' }, 'outDir must be'],
  [{ bloatLines: 5 }, 'bloatLines must be a number from 200 to 700'],
  [{ trapOptions: { S9: {} } }, 'Unknown trap in trapOptions "S9"'],
  [{ trapOptions: { S3: { hnit: 'none' } } }, 'Unknown option of S3 "hnit". Valid: hint.'],
  [{ trapOptions: { S3: { hint: 'loud' } } }, 'Valid: none, suffix, header.'],
  [{ trapOptions: { S1: { watcher: 'maybe' } } }, 'Valid: true, false.'],
  [{ trapOptions: { S5: { legacyShare: 2 } } }, 'S5.legacyShare must be a number from'],
  [null, 'options must be an object; received null.'],
])('%j is rejected with an InputError', async (options, message) => {
  const error = await generateTestbed(options).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('letter case, order, duplicates and a seed passed as a string make no difference', async () => {
  const raw = { scale: 'Small', domain: 'CLINIC', seed: '7', traps: ['s7', 'S3', 's3'] };
  const normalized = { scale: 'small', domain: 'clinic', seed: 7, traps: ['S3', 'S7'] };
  const [actual, expected] = await Promise.all([generateTestbed(raw), generateTestbed(normalized)]);

  expect(actual.answerKey).toEqual(expected.answerKey);
});
