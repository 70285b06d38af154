/** One program execution within a shell command line. */
export interface Invocation {
  /** The program name and its arguments, without wrappers such as `npx`. */
  words: string[];
  /** The words of each enclosing wrapper and package script, outermost first. */
  callers: string[][];
  /** The names of the package scripts among `callers`. */
  scripts: string[];
  cwd: string;
  /** The here-document, or the text that is piped into the program. */
  stdin: string;
  /** Absolute paths of the files that the output is redirected to. */
  redirectTargets: string[];
  /** Whether a failure of this program fails the whole command line. */
  affectsExitCode: boolean;
  /** False if the error output is redirected or filtered, or the program runs in the background. */
  errorsVisible: boolean;
  /** The program runs only if all of these passed. */
  runsIfPassed: Invocation[];
  /** The program runs only if one of these failed. */
  runsIfFailed: Invocation[];
}

/** A command that a wrapper, such as `timeout` or `pnpm`, executes. */
export interface WrappedCommand {
  /** A program with its arguments, or a shell command line. */
  command: string[] | string;
  cwd?: string;
  /** The name of the package script, if the command is one. */
  script?: string;
  detached?: boolean;
}
