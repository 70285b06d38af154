import { defineConfig } from 'vitest/config';
import base from '../../vite.config.js';

// For tests that must run inside offline.sh. agents.slow.test.ts starts them there.
export default defineConfig({
  root: `${import.meta.dirname}/../..`,
  plugins: base.plugins,
  resolve: base.resolve,
  test: {
    include: ['test/agents/*.offline.ts'],
    setupFiles: ['test/agents/refuse-online.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    unstubEnvs: true,
  },
});
