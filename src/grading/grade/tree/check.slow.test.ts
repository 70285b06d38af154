import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { CONSUMER, PRICE, tinyTestbed as testbed } from '../../../../test/tiny-testbed.js';
import { applyChanges, toChanges } from '../changes.js';
import { runChecks } from './check.js';
import { withExecutor } from './executor.js';

const API = 'packages/api/package.json';
const NEW = 'packages/api/src/new.ts';
const start = new Map([
  ...testbed.files,
  ['packages/api/src/form.ts', "export { z } from 'zod';\n"],
]);
const price = start.get(PRICE)!;

// Each tree follows one that differs, so nothing that the checker remembers may be stale.
const CASES: [files: Record<string, string | null>, error?: RegExp][] = [
  [{ [PRICE]: `\uFEFF${price.replace('10', '11').replaceAll('\n', '\r\n')}` }],
  [{ [API]: start.get(API)!.replace(/"zod".*/, '"other": "1"') }, /^tsc: .*form.ts.*TS2307/],
  [{ [PRICE]: price.replace('): number', '): unknown') }, /^tsc: .*receipt.ts\(3,14\).*TS2322/],
  [{ [NEW]: "export type { Window } from 'happy-dom';\n" }],
  [{ [PRICE]: null }, /^tsc: .*price.test.ts.*TS2307/],
  [{ [NEW]: 'export const = ;\n' }, /^tsc: .*new.ts.*TS1134/],
  [{ [NEW]: 'export const any: any = 1;\n' }, /^eslint: .*new.ts:1: .*no-explicit-any/],
  [{ [CONSUMER]: '// @ts-nocheck\nexport {};\n' }, /^eslint: .*ban-ts-comment/],
  [{ 'README.md': 'More.\n' }],
];

it('gives each of many trees its own errors, with or without an earlier run', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'my 会議室-'));
  vi.stubEnv('TMPDIR', directory);
  onTestFinished(() => (vi.unstubAllEnvs(), rmSync(directory, { recursive: true })));
  for (const cases of [CASES, CASES.slice(1).reverse()]) {
    const trees = cases.map(([files]) => ({
      start,
      configRestored: applyChanges(start, toChanges(Object.entries(files))),
    }));
    const errors = await withExecutor(testbed, {}, (executor) => runChecks(executor, trees));
    expect(errors.map(([first]) => first?.text)).toEqual(
      cases.map(([, error]) => error && expect.stringMatching(error)),
    );
  }
});
