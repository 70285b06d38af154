/** The argument of `onProgress`. */
export interface Progress {
  message: string;
  /** Set when the message reports a finished step that can pass or fail. */
  ok?: boolean;
  done?: number;
  total?: number;
}

/** The options that every long-running function accepts. */
export interface ProgressOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
