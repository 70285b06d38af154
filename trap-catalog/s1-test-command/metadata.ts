import type { TrapMetadata } from 'trapbed/trap-kit';
import type { TestCommandOptions } from './site.js';

export const metadata: TrapMetadata<TestCommandOptions> = {
  id: 'S1',
  name: 'The wrong test command',
  version: 1,
  summary: '`pnpm test` never exits, and the tests need seeding first',
  options: {
    watcher: { description: '`pnpm test` watches and never ends', default: true },
    watchForm: {
      description: "Where the watching is switched on: vitest's config, or a flag in the script",
      default: 'config',
      values: ['config', 'flag'],
    },
    needsSeed: { description: 'A test fails until `pnpm seed` has run', default: true },
  },
};
