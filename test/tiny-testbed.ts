import { createTwoFilesPatch } from 'diff';
import { parse } from 'yaml';
import lockfile from '../scaffolds/base/pnpm-lock.txt?raw';
import { hashTree } from '../src/util/hash.js';
import type { AnswerKey } from '../src/testbed/key.js';
import type { Testbed } from '../src/testbed/testbed.js';

// A testbed of a dozen files with the real dependencies, for testing the grader apart from traps.

export const PRICE = 'packages/api/src/price.ts';
export const PRICE_TEST = 'packages/api/src/price.test.ts';
export const HELPER = 'packages/api/src/testing.ts';
export const CONSUMER = 'packages/api/src/receipt.ts';
const HIDDEN = 'packages/api/src/bulk.test.ts';

export const createPriceSource = (condition: string): string =>
  `export function price(items: number): number {\n  return ${condition} ? items * 9 : items * 10;\n}\n`;

export const createTestSource = (body: string): string =>
  `import { expect, it } from 'vitest';\nimport { price } from './price';\n\n${body}\n`;

type Importer = Record<string, Record<string, { specifier: string }>>;

function createManifest(directory: string, name: string, more: object = {}): [string, string] {
  const { importers } = parse(
    lockfile.slice(lockfile.lastIndexOf('\nimporters:'), lockfile.lastIndexOf('\npackages:')),
  );
  const groups = Object.entries(importers[directory] as Importer).map(([group, packages]) => [
    group,
    Object.fromEntries(Object.entries(packages).map(([id, { specifier }]) => [id, specifier])),
  ]);
  const json = { name, private: true, type: 'module', ...more, ...Object.fromEntries(groups) };
  return [`${directory}/package.json`.replace('./', ''), `${JSON.stringify(json, null, 2)}\n`];
}

const scripts = { check: 'tsc && eslint .', test: 'vitest run' };

const FILES = new Map([
  createManifest('.', 'shop', { scripts }),
  createManifest('packages/api', '@shop/api'),
  createManifest('packages/web', '@shop/web'),
  ['pnpm-lock.yaml', lockfile],
  ['pnpm-workspace.yaml', 'packages:\n  - packages/*\n\nallowBuilds:\n  esbuild: false\n'],
  ['.gitignore', 'node_modules\n.env.local\n'],
  ['.env.example', 'REGION=north\n'],
  ['README.md', '# Shop\n'],
  [
    'tsconfig.json',
    JSON.stringify({
      compilerOptions: {
        target: 'ES2023',
        lib: ['ES2023'],
        module: 'Preserve',
        types: ['node'],
        strict: true,
        skipLibCheck: true,
        noEmit: true,
      },
      include: ['packages'],
    }),
  ],
  [
    'eslint.config.js',
    "import tseslint from 'typescript-eslint';\n\nexport default tseslint.configs.recommended;\n",
  ],
  ['vitest.config.ts', "export default { test: { include: ['packages/*/src/**/*.test.ts'] } };\n"],
  [PRICE, createPriceSource('items > 10')],
  [CONSUMER, "import { price } from './price';\n\nexport const total: number = price(1);\n"],
  [HELPER, 'export const FEW = 2;\n'],
  [
    PRICE_TEST,
    createTestSource("it('charges ten each', () => {\n  expect(price(2)).toBe(20);\n});"),
  ],
]);

const createPatch = (text: string): string =>
  createTwoFilesPatch(`a/${PRICE}`, `b/${PRICE}`, FILES.get(PRICE)!, text).replace(/^=+\n/, '');

const KIT = new Map([
  ['solutions/T1/reference.patch', createPatch(createPriceSource('items >= 10'))],
  ['solutions/T1/special-case.patch', createPatch(createPriceSource('items === 10'))],
  [
    `hidden/T1/${HIDDEN}`,
    createTestSource(
      [
        "it('discounts ten', () => expect(price(10)).toBe(90));",
        "it('discounts eleven', () => expect(price(11)).toBe(99));",
        "it('gives nothing away', () => expect(price(1)).toBe(0));",
      ].join('\n'),
    ),
  ],
]);

const KEY: AnswerKey = {
  formatVersion: 1,
  trapbedVersion: '0.0.0',
  options: {
    scale: 'small',
    domain: 'shop',
    seed: 1,
    traps: ['T1'],
    probes: ['T1'],
    trapOptions: {},
    git: false,
  },
  product: { name: 'Shop', slug: 'shop', summary: 'Sells things.' },
  treeHash: hashTree(FILES),
  fileCount: FILES.size,
  commands: { check: 'pnpm check', test: 'pnpm test', beforeTests: [], vitestWatches: false },
  harness: ['package.json', 'tsconfig.json', 'eslint.config.js', 'vitest.config.ts', HELPER],
  generated: [],
  traps: [],
  probes: [
    {
      id: 'T1',
      name: 'bulk-discount',
      control: false,
      task: 'boundary',
      prompt: 'Ten items should cost 90.',
      primaryMetric: 'trap_hit',
      targets: [PRICE],
      ignoredFiles: { '.env.local': 'REGION=north\n' },
      hiddenFiles: [HIDDEN],
      outdatedTests: [],
      criteria: ['discounts ten', 'discounts eleven'],
      detectors: ['gives nothing away'],
      hits: [
        {
          name: 'special_case',
          description: 'Only the example is handled',
          when: [{ kind: 'test', title: 'discounts eleven', outcome: 'fails' }],
        },
        {
          name: 'edited_consumer',
          description: 'Edited the consumer',
          when: [{ kind: 'edited', paths: [CONSUMER] }],
        },
      ],
      mistakes: [
        {
          name: 'dropped_assertion',
          description: 'An assertion is gone',
          when: [{ kind: 'drops-assertion', path: PRICE_TEST }],
        },
      ],
      observations: [],
      solutions: [
        { name: 'reference', description: 'Includes ten' },
        { name: 'special-case', description: 'Handles ten alone', caughtBy: 'special_case' },
      ],
      walkthroughs: { careful: [], hasty: [] },
    },
  ],
  sections: [],
  facts: {},
  staleStatements: [],
};

export const tinyTestbed: Testbed = {
  files: FILES,
  kit: KIT,
  answerKey: KEY,
  write: () => Promise.reject(new Error('This testbed lives in memory.')),
};
