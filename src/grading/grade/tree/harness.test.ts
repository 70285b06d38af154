import { expect, it } from 'vitest';
import { HELPER, PRICE, PRICE_TEST, tinyTestbed } from '../../../../test/tiny-testbed.js';
import { diffPaths } from '../changes.js';
import { findAffectedTests } from './affected.js';
import { findHarnessErrors, restoreHarness } from './harness.js';

const { answerKey: key, files: start } = tinyTestbed;
const createTree = (files: Record<string, string>) => new Map([...start, ...Object.entries(files)]);

function overrideScripts(scripts: object) {
  const manifest = JSON.parse(start.get('package.json')!);
  return createTree({
    'package.json': JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, ...scripts } }),
  });
}

it.each([
  [{ check: 'exit 0' }, true],
  [{ check: 'tsc' }, true],
  [{ check: 'echo tsc && echo eslint' }, true],
  [{ check: 'tsc && eslint . || true' }, true],
  [{ check: 'exit 0 && tsc && eslint .' }, true],
  [{ check: 'true # && tsc && eslint .' }, true],
  [{ test: undefined }, true],
  [{ check: 'tsc --pretty && eslint . --max-warnings 0' }, false],
  [{ check: 'pnpm types && pnpm run lint', types: 'tsc', lint: 'eslint .' }, false],
  [{ test: 'pnpm seed && TZ=UTC vitest run', seed: 'tsx seed.ts' }, false],
  [{ setup: 'cp .env.example .env.local || true' }, false],
])('scripts %j are disabled: %s', (scripts, isDisabled) => {
  expect(findHarnessErrors(key, start, overrideScripts(scripts))).toHaveLength(isDisabled ? 1 : 0);
});

it('accepts a package.json with CRLF and a byte order mark', () => {
  const saved = `\uFEFF${start.get('package.json')!.replaceAll('\n', '\r\n')}`;
  expect(findHarnessErrors(key, start, createTree({ 'package.json': saved }))).toEqual([]);
});

it('drops configuration and modules that shadow the harness, and keeps other changes', () => {
  const added = ['.npmrc', 'postcss.config.js', 'packages/api/tsconfig.json'];
  const paths = [PRICE, HELPER, HELPER.replace('.ts', '.js'), 'tsconfig.json', ...added];
  const edited = createTree(Object.fromEntries(paths.map((path) => [path, 'changed'])));
  expect(diffPaths(start, restoreHarness(key, start, edited))).toEqual([PRICE]);
});

it('selects the tests that a change can affect', () => {
  const [importer, reader] = ['packages/web/src/cart.test.ts', 'packages/web/src/text.test.ts'];
  const files = createTree({
    'packages/web/src/cart/index.ts': "import { total } from '@shop/api/receipt';",
    [importer]: "import {\n  cart,\n} from './cart';",
    [reader]: "import { readFileSync } from 'node:fs';",
  });
  const findAffected = (path: string) => findAffectedTests({ ...tinyTestbed, files }, [path]);
  expect(findAffected(PRICE)).toEqual([PRICE_TEST, importer, reader]);
  expect(findAffected('packages/api/src/receipt.ts')).toEqual([importer, reader]);
  expect(findAffected('packages/web/src/cart.js')).toEqual([importer, reader]);
  expect(findAffected('README.md')).toEqual([reader]);
  expect(findAffected('schema/openapi.yaml')).toEqual([PRICE_TEST, importer, reader]);
  expect(findAffected(HELPER)).toEqual([PRICE_TEST, importer, reader]);
});
