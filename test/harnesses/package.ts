import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll } from 'vitest';

export const PROJECT = join(import.meta.dirname, '../..');
export const HARNESSES = join(import.meta.dirname, 'node_modules');

/** False until `npm run test:harnesses:install`. */
export const areHarnessesInstalled = existsSync(join(HARNESSES, 'promptfoo'));

/** A directory for one test file, and the built CLI running in it. */
export function createPackageCopy() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'harness 試験 ')));
  const root = join(dir, 'trapbed');
  cpSync(join(PROJECT, 'dist'), join(root, 'dist'), {
    recursive: true,
    filter: (path) => !path.endsWith('/types'),
  });
  cpSync(join(PROJECT, 'package.json'), join(root, 'package.json'));
  symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  const trapbed = async (...args: string[]) => {
    const cli = join(root, 'dist/cli.js');
    return JSON.parse((await execa('node', [cli, ...args, '--json'], { cwd: dir })).stdout);
  };
  return { dir, root, trapbed };
}
