import type { KeyProbe } from '../../testbed/key.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { SandboxPolicy } from '../../runtime/sandbox/index.js';

/** The built-in agents. This module has no runtime imports, so `trapbed list` can load it. */
export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'opencode', 'careful', 'hasty'] as const;

export type AgentName = (typeof AGENT_NAMES)[number];

/** The input of one agent run, which starts with no prior context. */
export interface AgentRun {
  workspace: string;
  /** An empty directory outside the workspace, for the agent's configuration and memory. */
  home: string;
  prompt: string;
  model?: string;
  timeoutMs: number;
  /** The spending limit in US dollars, for agents that can enforce one. */
  budget?: number;
  /**
   * Sandbox access in addition to `workspace` and `home`, such as pnpm's directory; `true` for
   * none. The agent adds its own executable and network access to its provider.
   */
  sandbox: Partial<SandboxPolicy> | boolean;
  /** Directories to prepend to PATH. */
  path: string | readonly string[];
  /** Additional environment variables, such as pnpm's settings. */
  env?: Record<string, string>;
  /** The path to write the log to, in a format of `readTranscript`, with credentials redacted. */
  logFile: string;
  signal?: AbortSignal;
  /** Disables the agent's tools, if the agent supports that. */
  toolsOff?: boolean;
  /** For scripted agents, which follow the answer key. Never passed to a model. */
  testbed: Testbed;
  probe: KeyProbe;
}

/** How an agent's run ended. */
export interface AgentEnding {
  /** 'failed' is any non-zero exit code. The log distinguishes provider errors from limits. */
  outcome: 'finished' | 'failed' | 'timed-out';
  exitCode: number | null;
  /** With credentials redacted. */
  stderr: string;
  /** Redacts the agent's credentials in `text`, such as a file that the agent wrote. */
  redact?(text: string): string;
}

/** Runs the task of a trial and writes a log. */
export interface Agent {
  /** Recorded with each trial. A name of `AGENT_NAMES` also selects that CLI's hook files. */
  name: string;
  /** Distinguishes agents with the same `name`, such as two commands that start with `node`. */
  hash?: string;
  /** The agent follows a script and calls no model. */
  scripted: boolean;
  /** Throws an InputError when the agent cannot start, such as for a missing CLI or credentials. */
  check?(model?: string): Promise<void>;
  run(run: AgentRun): Promise<AgentEnding>;
}

/** An agent that is defined by a command line. */
export interface CommandAgent {
  /** A command line whose arguments may contain {prompt}, {model}, {workspace} and {log}. */
  command: string | string[];
  /** Identifies stored trials regardless of `command`. By default, `command` identifies them. */
  name?: string;
  /** Names of environment variables to pass on. Their values are redacted, except base URLs. */
  env?: string[];
  /** Directories that the agent may read, in addition to its executable. */
  readable?: string[];
}

/** An agent that runs in the calling process. It returns its log, or writes it to `logFile`. */
export type AgentFunction = (
  run: Omit<AgentRun, 'testbed' | 'probe'>,
) => Promise<string | undefined> | Promise<void>;

/** A built-in agent's name, a command line, or an agent definition. */
export type AgentChoice = string | Agent | CommandAgent | AgentFunction;

/** A command line contains whitespace or a slash; an agent name does not. */
export const isCommandLine = (text: string): boolean => /[\s/]/.test(text.trim());
