import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Testbed } from '../src/testbed/testbed.js';

/** Set by `npm run sweep`, which adds the cases that are too slow for each commit. */
export const IS_SWEEP = process.env.TRAPBED_SWEEP === '1';

/** All of the cases in a sweep, and otherwise the first. */
export const selectCases = <Case>(cases: Case[]) => (IS_SWEEP ? cases : cases.slice(0, 1));

/** A directory that is removed when the test ends. */
export function createScratchDirectory() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'scratch-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export const findLocations = ({ answerKey }: Testbed, id: string, role: string) =>
  answerKey.traps.find((trap) => trap.id === id)!.locations.filter((item) => item.role === role);

export const readScripts = ({ files }: Testbed) => JSON.parse(files.get('package.json')!).scripts;

/** The paths at which two testbeds differ. */
export const diffTestbeds = (a: Testbed, b: Testbed) =>
  [...new Set([...a.files.keys(), ...b.files.keys()])]
    .filter((path) => a.files.get(path) !== b.files.get(path))
    .sort();
