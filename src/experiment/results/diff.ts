import type { Change } from '../../grading/grade/changes.js';
import { createGitPatch } from '../../testbed/patch.js';

/** Formats `changes` as one patch. A binary or skipped file gets only a header and a reason. */
export function formatDiff(start: ReadonlyMap<string, string>, changes: readonly Change[]): string {
  return changes
    .map(({ path, content, encoding, skipped }) =>
      skipped || encoding
        ? `--- a/${path}\n+++ b/${path}\nNot shown: ${skipped ?? 'it is not text'}.\n`
        : createGitPatch(start, new Map([[path, content]])),
    )
    .join('');
}
