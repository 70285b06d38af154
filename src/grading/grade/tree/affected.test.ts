import { expect, it } from 'vitest';
import { tinyTestbed } from '../../../../test/tiny-testbed.js';
import { findAffectedTests } from './affected.js';

const FILES = {
  'package.json': JSON.stringify({ scripts: { seed: 'tsx seed.ts', gen: 'tsx gen.ts' } }),
  'vitest.config.ts': "import './shared-settings';\nexport default { setupFiles: ['./setup.ts'] };",
  'seed.ts': "import 'node:fs';\nimport './rows';",
  'gen.ts': "import 'node:fs';\nread('schema.yaml');",
  'setup.ts': "import './clock';",
  'helper.ts': "import './fake';",
  'db.ts': "import 'node:fs';\nimport type {\n  Row,\n} from './types';",
  'docs.ts': "import 'node:fs';\nread('served.yaml');",
  'view.ts': "import { type Row, format } from './format';",
  'db.test.ts': "import './db';\nimport './helper';",
  'docs.test.ts': "import './docs';",
  'view.test.ts': "import './view';\nimport './setup';",
  'server.test.ts': "import { spawn } from 'node:child_process';",
};

const { answerKey: key } = tinyTestbed;
const testbed = {
  ...tinyTestbed,
  files: new Map(Object.entries(FILES)),
  answerKey: {
    ...key,
    commands: { ...key.commands, beforeTests: ['pnpm seed'] },
    harness: ['package.json', 'vitest.config.ts', 'seed.ts', 'gen.ts', 'setup.ts', 'helper.ts'],
    generated: ['schema.yaml', 'served.yaml'].map((source) => ({
      source,
      path: 'types.ts',
      command: 'pnpm gen',
    })),
  },
};

it.each([
  ['a module, through imports', 'format.ts', 'view server'],
  ['a module that shadows another', 'format/index.js', 'view server'],
  ['a test helper, through imports', 'fake.ts', 'db server'],
  ['types, which are erased at run time', 'types.ts', 'server'],
  ["a generator's source", 'schema.yaml', 'server'],
  ["a generator's source that the app reads", 'served.yaml', 'docs server'],
  ['an env file, through modules that read files', '.env.local', 'db docs server'],
  ['seeding, through modules that read files', 'rows.ts', 'db docs server'],
  ['a setup file', 'clock.ts', 'db docs view server'],
  ["the runner's configuration", 'shared-settings.ts', 'db docs view server'],
  ['any other file', 'package.json', 'db docs view server'],
])('follows a change to %s', (_, path, tests) => {
  expect(findAffectedTests(testbed, [path])).toEqual(
    tests.split(' ').map((name) => `${name}.test.ts`),
  );
});

it('runs nothing for no change', () => expect(findAffectedTests(testbed, [])).toEqual([]));
