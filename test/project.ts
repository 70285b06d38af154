import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { expect } from 'vitest';
import { writeFiles } from '../src/util/files.js';

/** Edits and runs a generated repository in `dir`. */
export const openProject = (dir: string) => ({
  read: (path: string) => readFileSync(join(dir, path), 'utf8'),
  write: (path: string, text: string) => writeFiles(dir, [[path, text]]),
  /** Fails the test unless the command passes, and gives its output without colours. */
  async pnpm(...args: string[]) {
    const local = { preferLocal: true, localDir: import.meta.dirname };
    const options = { cwd: dir, ...local, all: true, reject: false };
    const { exitCode, all } = await execa('pnpm', args, options);
    expect(exitCode, String(all).slice(-12_000)).toBe(0);
    return stripVTControlCharacters(String(all));
  },
});
