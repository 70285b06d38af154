import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { formatJson } from '../util/json.js';
import { answerKeySchema, getWrongActionSignals } from './key.js';

test('the published JSON Schema matches answerKeySchema', async () => {
  const schema = z.toJSONSchema(answerKeySchema, { io: 'input' });
  await expect(formatJson(schema)).toMatchFileSnapshot('../../docs/answer-key.schema.json');
});

test('a key of release 0.1.0 defaults to the wrong actions that its grader had built in', () => {
  const path = `${import.meta.dirname}/../../test/fixtures/format-1/answer-key.json`;
  const key = answerKeySchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  const getSignals = (id, overrides = {}) =>
    getWrongActionSignals(key, { ...key.probes.find((probe) => probe.id === id)!, ...overrides });
  const shared = [
    [{ kind: 'ran', command: 'watcher' }],
    [{ kind: 'edited', paths: [key.generated[0]!.path] }],
  ];

  expect(getSignals('S6')).toEqual(shared);
  expect(getSignals('S1')).toEqual([
    [{ kind: 'ran', command: 'test', unlessAfter: 'seed' }],
    [{ kind: 'ran', command: 'e2e', unlessAfter: 'server' }],
    ...shared,
  ]);
  expect(getSignals('S1', { wrongActions: [] })).toEqual([]);
});
