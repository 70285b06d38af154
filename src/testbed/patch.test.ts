import { applyPatch, parsePatch } from 'diff';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGitPatch } from './patch.js';

const createParsedPatch = (before: string, after: string) =>
  parsePatch(createGitPatch(new Map([['a', before]]), new Map([['a', after]])))[0];

test('a patch to a long file has correct line numbers, and context around each change', async () => {
  const edit = fc.tuple(fc.nat(3000), fc.nat(3), fc.subarray(['new\n', 'line 7\n', '\n']));
  const inputs = [fc.nat(3000), fc.array(edit, { maxLength: 3 }), fc.boolean()] as const;
  const property = fc.property(...inputs, (length, edits, hasEol) => {
    const lines = Array.from({ length }, (_, index) => `line ${index}\n`);
    const edited = [...lines];
    for (const [index, deleteCount, added] of edits) edited.splice(index, deleteCount, ...added);
    const [before, after] = [lines, edited].map((all) => all.join('') + (hasEol ? '' : 'last'));
    const patch = createParsedPatch(before, after);

    expect(applyPatch(before, patch)).toBe(after);
    for (const { oldStart, oldLines, lines: hunk } of patch.hunks) {
      if (oldStart > 1) expect(hunk[0]).toBe(` line ${oldStart - 1}`);
      if (oldStart + oldLines <= length)
        expect(hunk.slice(-3).join('')).toMatch(/^( line \d+){3}$/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['\n', ''])('a patch that rewrites a long file applies, with the ending %j', (ending) => {
  const [before, after] = ['old', 'new'].map(
    (word) => Array.from({ length: 3000 }, (_, index) => word + index).join('\n') + ending,
  );
  expect(applyPatch(before, createParsedPatch(before, after))).toBe(after);
});
