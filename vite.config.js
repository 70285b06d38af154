import { defineConfig } from 'vitest/config';
import { bundleDependencies } from './build/bundle.js';
import { handlebars } from './build/handlebars.js';

const INSTALLED = '**/node_modules/**';
const tests = (kind) => [`{src,trap-catalog,test}/**/*.${kind}.ts`];

export default defineConfig({
  plugins: [handlebars(), bundleDependencies()],
  // The built-in traps import the trap API by its public name.
  resolve: { alias: { 'trapbed/trap-kit': `${import.meta.dirname}/src/trap-kit.ts` } },
  build: {
    ssr: true,
    target: 'node26',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        testing: 'src/integrations/testing.ts',
        'trap-kit': 'src/trap-kit.ts',
        vitest: 'src/integrations/vitest.ts',
        grader: 'src/integrations/export/grader.ts',
      },
      output: { postBanner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '') },
    },
  },
  test: {
    // vitest keeps one core back, which on two cores is half of them.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: tests('test'),
          exclude: [...tests('slow.test'), INSTALLED],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'slow',
          include: tests('slow.test'),
          exclude: [INSTALLED],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
