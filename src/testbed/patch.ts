import { formatPatch, structuredPatch, type StructuredPatch } from 'diff';

/** Texts are compared in blocks of this many characters. One is kept on each side as context. */
const BLOCK_SIZE = 4096;

/** Bounds the time for a file that an agent rewrote. */
const MAX_EDIT_LENGTH = 5000;

/** Creates a patch for `git apply`. `changes` maps a path to its new text, or to null to delete it. */
export function createGitPatch(
  before: ReadonlyMap<string, string>,
  changes: ReadonlyMap<string, string | null>,
): string {
  return Array.from(changes, ([path, text]) => {
    const old = before.get(path);
    const [isCreate, isDelete] = [old === undefined, text === null];
    const [from, to] = [isCreate ? '/dev/null' : `a/${path}`, isDelete ? '/dev/null' : `b/${path}`];
    const { texts, skipped } = trimCommonLines(old ?? '', text ?? '');
    const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
    const patch =
      structuredPatch(from, to, ...texts, undefined, undefined, options) ??
      replaceAllLines(from, to, texts);
    for (const hunk of patch.hunks) {
      hunk.oldStart += skipped;
      hunk.newStart += skipped;
    }
    return formatPatch({ ...patch, isGit: true, isCreate, isDelete });
  }).join('');
}

/** One hunk that removes every old line and adds every new one, made in linear time. */
function replaceAllLines(from: string, to: string, texts: [string, string]): StructuredPatch {
  const toHunkLines = (text: string, sign: string): { count: number; lines: string[] } => {
    const lines = text ? text.replace(/\n$/, '').split('\n') : [];
    const ending = text && !text.endsWith('\n') ? ['\\ No newline at end of file'] : [];
    return { count: lines.length, lines: lines.map((line) => sign + line).concat(ending) };
  };
  const [removed, added] = [toHunkLines(texts[0], '-'), toHunkLines(texts[1], '+')];
  const lines = removed.lines.concat(added.lines);
  return {
    oldFileName: from,
    newFileName: to,
    oldHeader: undefined,
    newHeader: undefined,
    hunks: [{ oldStart: 1, oldLines: removed.count, newStart: 1, newLines: added.count, lines }],
  };
}

/** Trims the common prefix and suffix: a solution may change a few lines out of 100,000. */
function trimCommonLines(a: string, b: string): { texts: [string, string]; skipped: number } {
  const length = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < length && b.startsWith(a.slice(head, head + BLOCK_SIZE), head)) head += BLOCK_SIZE;
  const getTailBlock = (text: string): string => text.slice(-tail - BLOCK_SIZE, text.length - tail);
  while (head + tail + BLOCK_SIZE <= length && getTailBlock(a) === getTailBlock(b))
    tail += BLOCK_SIZE;

  let [start, skipped] = [0, 0];
  for (let end; (end = a.indexOf('\n', start) + 1) && end < head - BLOCK_SIZE; skipped++)
    start = end;
  const suffixLength = a.length - (a.indexOf('\n', a.length - tail + BLOCK_SIZE) + 1 || a.length);
  return {
    texts: [a.slice(start, a.length - suffixLength), b.slice(start, b.length - suffixLength)],
    skipped,
  };
}
