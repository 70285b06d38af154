import type { AnswerKey } from './key.js';
import type { ProgressOptions } from '../util/progress.js';

/** For a testbed's `write`. */
export interface WriteOptions extends ProgressOptions {
  /** Replace a testbed that trapbed wrote, unless it contains results or modified files. */
  force?: boolean;
}

/** A generated repository with its answer key, in memory. */
export interface Testbed {
  /** The repository, by POSIX path. */
  readonly files: ReadonlyMap<string, string>;
  readonly answerKey: AnswerKey;
  /** The files of `experiment/` (prompts, variants, solutions, hidden tests), by POSIX path. */
  readonly kit: ReadonlyMap<string, string>;
  /** Writes the testbed to `dir` atomically. */
  write(dir: string, options?: WriteOptions): Promise<StoredTestbed>;
}

/** A testbed on disk: the repository is in `<dir>/testbed`, the kit in `<dir>/experiment`. */
export interface StoredTestbed extends Testbed {
  /** An absolute path. */
  readonly dir: string;
}
