export interface Signature {
  name: string;
  email: string;
  /** Unix time in seconds. */
  time: number;
  /** The UTC offset, such as `+0200`. */
  utcOffset: string;
}

/** By path: the new text of an added or modified file, or null for a deleted one. */
export type CommitChanges = Map<string, string | null>;

/** A history is an array of commits in topological order. The last one is the tip of main. */
export interface Commit {
  author: Signature;
  committer: Signature;
  message: string;
  /** Indexes into the history array. */
  parents: readonly number[];
  /** Relative to the first parent. */
  files: CommitChanges;
  tag?: string;
}
