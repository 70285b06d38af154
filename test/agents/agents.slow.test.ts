import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { IS_SWEEP } from '../testbeds.js';
import { removeDirectory } from '../../src/util/files.js';
import { generateTestbed } from '../../src/index.js';
import { ensureInstall } from '../../src/runtime/install.js';

const here = import.meta.dirname;
const suites = readdirSync(here).filter((name) => name.endsWith('.offline.ts'));

// offline.sh needs bubblewrap, which only Linux has.
describe.runIf(process.platform === 'linux')('the real agent CLIs, with a scripted model', () => {
  let cache: string;

  beforeAll(async () => {
    cache = mkdtempSync(join(tmpdir(), 'cache-'));
    if (!existsSync(join(here, 'node_modules')))
      throw new Error('Run `npm run test:agents:install` first.');
    // The testbed's packages are fetched out here, while there is a network.
    vi.stubEnv('TRAPBED_CACHE_DIR', join(cache, 'trapbed'));
    await ensureInstall((await generateTestbed({ traps: ['S3'] })).files);
    vi.unstubAllEnvs();
  });

  afterAll(() => removeDirectory(cache));

  test.concurrent.each(suites)('%s', async (suite) => {
    const vitest = ['node_modules/.bin/vitest', 'run', '-c', join(here, 'vitest.config.js'), suite];
    const { exitCode, all } = await execa(
      'sh',
      [join(here, 'offline.sh'), 'env', `TRAPBED_SWEEP=${Number(IS_SWEEP)}`, ...vitest],
      {
        cwd: join(here, '../..'),
        env: { CACHE_DIR: cache },
        all: true,
        reject: false,
      },
    );
    expect(exitCode, all).toBe(0);
  });
});
