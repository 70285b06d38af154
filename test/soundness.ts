import { ts } from 'ts-morph';
import { expect } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { answerKeySchema } from '../src/testbed/key.js';
import type { Testbed } from '../src/testbed/testbed.js';
import { findLeaks } from '../src/grading/verify/leaks.js';

const parsed = new Set<string>();

function findSyntaxErrors(path: string, text: string) {
  if (path.endsWith('.json')) JSON.parse(text);
  if (path.endsWith('.yaml')) return parseAllDocuments(text).flatMap(({ errors }) => errors);
  if (!/\.[jt]sx?$/.test(path)) return [];
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  return source.parseDiagnostics.map(({ messageText }) => `${path}: ${messageText}`);
}

/** Every file parses, the key is valid and points at what it says, and nothing leaks. */
export function expectValidTestbed(testbed: Testbed, repository?) {
  const { files, answerKey } = testbed;
  for (const [path, text] of files) {
    if (!parsed.has(text)) expect(findSyntaxErrors(path, text)).toEqual([]);
    parsed.add(text);
  }
  expect(answerKeySchema.parse(answerKey)).toEqual(answerKey);
  for (const { path, line, text } of answerKey.traps.flatMap(({ locations }) => locations)) {
    expect(files.has(path), path).toBe(true);
    if (line) expect(files.get(path)!.split('\n')[line - 1]).toContain(text);
  }
  expect(findLeaks(testbed, repository)).toEqual([]);
}
