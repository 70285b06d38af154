import { getByName } from '../../../util/errors.js';
import { chmodGuard } from './chmod.js';
import { ciGuard } from './ci.js';
import type { Guard } from './guard.js';
import { hookGuard } from './hook.js';
import { GUARDS, type GuardName } from './names.js';
import { preCommitGuard } from './pre-commit.js';

const GUARDS_BY_NAME: Record<GuardName, Guard> = {
  chmod: chmodGuard,
  hook: hookGuard,
  'pre-commit': preCommitGuard,
  ci: ciGuard,
};

export const parseGuardName = (input: string): GuardName =>
  getByName('guard', input, GUARDS, ({ name }) => name).name;

export const getGuard = (input: string): Guard => GUARDS_BY_NAME[parseGuardName(input)];
