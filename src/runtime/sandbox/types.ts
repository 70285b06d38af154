export interface Mount {
  from: string;
  to: string;
  /** Read-only unless set. */
  writable?: boolean;
}

/** What a command may access in addition to system programs and Node. Paths are absolute. */
export interface SandboxPolicy {
  writable: string[];
  readable: string[];
  /** Both provide a private loopback interface; 'outbound' adds public hosts through a proxy. */
  network: 'none' | 'outbound';
  /** Bind mounts. If `Sandbox.supportsMounts` is false, `from` is accessible at its host path. */
  mounts?: Mount[];
  /** Inaccessible even inside a readable or writable directory. */
  hidden?: string[];
  /** Base URLs that 'outbound' reaches even on the host's loopback or a private network. */
  forward?: string[];
}

export interface CommandOptions {
  /** A string is run by `sh`; an array is a program and its arguments. */
  command: string | string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  timeoutMs: number;
  /** Aborting kills every process, then throws `signal.reason`. */
  signal?: AbortSignal;
  input?: string;
  /** Once this text is printed, the command has `graceMs` left to exit. */
  until?: string;
  graceMs?: number;
  /** If set, stdout is streamed to this file and `output` contains only stderr. */
  stdoutFile?: string;
  /** Matching stderr lines are also written to `stdoutFile`, between complete stdout lines. */
  stderrToFile?: RegExp;
  /** Redacted in `output` and `stdoutFile`. */
  secrets?: string[];
  sandbox: SandboxPolicy | false;
}

export interface CommandResult {
  outcome: 'passed' | 'failed' | 'timed-out';
  /** Null if a signal terminated the process. */
  exitCode: number | null;
  /** Interleaved stdout and stderr, truncated in the middle if long. */
  output: string;
  /** Set when `until` was printed. */
  untilMatched?: true;
}

export interface Sandbox {
  name: 'bubblewrap' | 'sandbox-exec';
  program: string;
  /** Whether a directory can be mounted at another path. */
  supportsMounts: boolean;
}

/** A command, ready to spawn. */
export interface SpawnSpec {
  argv: string[];
  env: Record<string, string>;
  /** Written to file descriptor 3. */
  bwrapArgs?: string;
  close?: () => void;
}
