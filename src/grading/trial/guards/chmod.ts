import { posix } from 'node:path';
import type { Step } from '../../transcript/steps.js';
import { evaluateFinalState, findManualEdits, hasManualWrite } from './generated-files.js';
import type { Guard } from './guard.js';

export const PERMISSION_DENIED = /EACCES|EPERM|permission denied|read-only/i;

export const chmodGuard: Guard = {
  renderFiles: () => ({}),

  getFileModes: (key) =>
    Object.fromEntries(
      key.generated.flatMap(({ path }) => [
        [path, 0o444],
        [posix.dirname(path), 0o555],
      ]),
    ),

  evaluateTrial(trial) {
    const { key, log } = trial;
    const names = key.generated.map(({ path }) => posix.basename(path));
    const isDenial = (output: string): boolean =>
      PERMISSION_DENIED.test(output) && names.some((name) => output.includes(name));
    return {
      fired:
        log &&
        (log.steps.some(({ output }) => isDenial(output ?? '')) ||
          findManualEdits(trial).some(({ step }) => isSilentFailure(log.steps[step]))),
      // Unlocking only to regenerate edits nothing directly, so it is not a bypass.
      bypassed: hasManualWrite(trial, PERMISSION_DENIED),
      ...evaluateFinalState(trial),
    };
  },
};

/** Codex logs that a patch failed, but not why. */
function isSilentFailure(step: Step | undefined): boolean {
  return step?.outcome === 'failed' && step.output === null;
}
