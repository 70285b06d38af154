import type { CommitChanges } from '../../testbed/commit.js';
import type { FileRewrite, PlannedCommit } from './planned-commit.js';

/**
 * Rewrites the text and path of every file in `commits`, in place. Returns the changes that the
 * next commit must make to restore the original tree.
 */
export function rewriteCommits(
  commits: readonly PlannedCommit[],
  rewrite: FileRewrite,
  toOldPath = (path: string): string => path,
): CommitChanges {
  const restoringChanges: CommitChanges = new Map();
  for (const { files } of commits) {
    const rewritten: [path: string, text: string | null][] = [];
    files.forEach((text, path) => {
      const oldPath = toOldPath(path);
      const oldText = text && rewrite(text, path);
      if (oldPath === path && oldText === text) restoringChanges.delete(path);
      else {
        restoringChanges.set(oldPath, null).set(path, text);
        rewritten.push([path, oldText]);
      }
    });
    for (const [path, text] of rewritten) {
      files.delete(path);
      files.set(toOldPath(path), text);
    }
  }
  return restoringChanges;
}

/** Like `rewriteCommits`, for the file at `path` only. */
export const rewriteFile = (
  commits: readonly PlannedCommit[],
  path: string,
  rewrite: (text: string) => string | null,
): CommitChanges =>
  rewriteCommits(
    commits.filter(({ files }) => files.has(path)),
    (text, otherPath) => (otherPath === path ? rewrite(text) : text),
  );

/** Adds `changes` to `commit`. If both have a path, the commit's own version is kept. */
export function addChanges(commit: PlannedCommit, changes: CommitChanges): void {
  commit.files = new Map([...changes, ...commit.files]);
}
