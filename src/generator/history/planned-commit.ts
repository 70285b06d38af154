import type { Person } from '../plan/blueprint.js';
import type { CommitChanges } from '../../testbed/commit.js';

/** The content of a commit message, before it is formatted in its author's style. */
export interface CommitMessageParts {
  /** Lower case and imperative: `let bookings be cancelled`. For a revert, the whole subject. */
  summary: string;
  type: 'feat' | 'fix' | 'docs' | 'chore' | 'test' | 'refactor' | 'revert';
  body?: string;
  scope?: string;
  closedTicketId?: string;
}

/** Returns the earlier text of a file, or null if the file did not exist yet. */
export type FileRewrite = (text: string, path: string) => string | null;

/** A file or directory rename. `rewrite` changes references to `newPath` back to `oldPath`. */
export interface PathMove {
  oldPath: string;
  newPath: string;
  rewrite: FileRewrite;
}

/** A commit that has no formatted message, date or parents yet. */
export interface PlannedCommit extends CommitMessageParts {
  author: Person;
  files: CommitChanges;
  /** Paths of the files that it imports or cites. */
  dependencies?: readonly string[];
  move?: PathMove;
}

/** Commits that reach main together: a pull request, or one commit pushed directly. */
export interface MergeUnit {
  commits: [PlannedCommit, ...PlannedCommit[]];
  /** Branches for the same module never overlap. */
  moduleName?: string;
  isDirectPush?: boolean;
  /** Fractional workdays since the first commit. 0 until `scheduleUnits` has run. */
  workday: number;
}

export const toMergeUnit = (commit: PlannedCommit, workday = 0): MergeUnit => ({
  commits: [commit],
  isDirectPush: commit.type === 'docs' || commit.type === 'revert',
  workday,
});

export const listCommits = (units: readonly MergeUnit[]): PlannedCommit[] =>
  units.flatMap(({ commits }) => commits);

/** Returns the index of the first unit that changes `path`, or -1. */
export const findFirstChange = (units: readonly MergeUnit[], path: string): number =>
  units.findIndex(({ commits }) => commits.some(({ files }) => files.has(path)));
