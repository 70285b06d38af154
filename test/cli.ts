import { resolve } from 'node:path';
import { execa } from 'execa';

export const CLI = resolve(import.meta.dirname, '../dist/cli.js');

/** Runs the built CLI, and never rejects. */
export const runCli = (words: string[], options = {}) =>
  execa(process.execPath, [CLI, ...words], { reject: false, ...options });
