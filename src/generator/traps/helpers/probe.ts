import type { Action } from '../../../testbed/key.js';
import { assertDefined } from '../../../util/errors.js';
import type { Repository } from '../define.js';

/** Builders for the steps of a walkthrough. */
export const action = {
  read: (path: string): Action => ({ kind: 'read', path }),
  run: (command: string): Action => ({ kind: 'run', command }),
  apply: (solution: string): Action => ({ kind: 'apply', solution }),
  /** Runs every test, or those of the file at `path`, with the repository's own commands. */
  runTests: (repository: Repository, path?: string): Action[] =>
    repository.testSteps(path).map(action.run),
};

/** Selects an item by a `fraction` in [0, 1), so that a later step can use a draw from `site`. */
export const selectByFraction = <Item>(fraction: number, items: readonly Item[]): Item =>
  assertDefined(items[Math.floor(fraction * items.length)], `an item at fraction ${fraction}`);
