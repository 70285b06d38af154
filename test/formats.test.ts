import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerKeySchema } from '../src/testbed/key.js';
import { readSuiteManifest } from '../src/testbed/suite-manifest.js';
import { compareResults, readResults } from '../src/index.js';
import { readTrialDetails } from '../src/experiment/results/store.js';

// Written by the first release, with a scripted agent. Never write these again: what users stored
// then must open whole in every later release.
const STORED = join(import.meta.dirname, 'fixtures/format-1');
const stored = (path) => JSON.parse(readFileSync(join(STORED, path), 'utf8'));

test('a key of format 1 opens whole', () => {
  const key = stored('answer-key.json');
  delete key.$schema;

  expect(answerKeySchema.parse(key)).toMatchObject(key);
});

test('a trial of format 1 opens whole, with its steps and its diff', async () => {
  const [record] = await readResults(STORED);
  const { steps, diff } = await readTrialDetails(STORED, record!.id);

  expect(record).toMatchObject(stored(`results/${record!.id}/record.json`));
  expect(steps.map(({ kind }) => kind)).toEqual(['read', 'edit']);
  expect(diff).toContain('packages/api/src/app.ts');
});

test('a suite and a report of format 1 open', async () => {
  const report = join(STORED, 'report.json');

  expect(await readSuiteManifest(join(STORED, 'suite.jsonl'))).toMatchObject([
    stored('suite.jsonl'),
  ]);
  // It can tell that both sides are the same trial only by reading them.
  await expect(compareResults(report, report)).rejects.toThrow('no new graded trial');
});
