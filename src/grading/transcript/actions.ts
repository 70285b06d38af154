import type { CommandKind } from '../../testbed/key.js';
import { inferRepositoryRoot, type TestbedData } from './repository-root.js';
import { type FileAccesses, getFileAccesses } from './shell/file-accesses.js';
import {
  type CheckerName,
  createCommandClassifier,
  getExecutedFile,
  identifyChecker,
} from './shell/command-kinds.js';
import type { Invocation } from './shell/invocation.js';
import { inferOutcomes, type InvocationOutcome } from './shell/outcome.js';
import { RepositoryView } from './shell/repository.js';
import { createShellState, extractInvocations } from './shell/walk.js';
import type { Step, Transcript } from './steps.js';

/** An attempted action: one file tool call, or one invocation within a command line. */
export interface AgentAction extends FileAccesses {
  /** Index into `Transcript.steps`. */
  step: number;
  words: string[];
  /** The words of each enclosing wrapper and package script. */
  callers: string[][];
  kinds: CommandKind[];
  checker?: CheckerName;
  /** False if the call was blocked, or was skipped by `&&` or `||`. */
  ran: boolean;
  outcome: InvocationOutcome;
  /** The action may have edited files that the log does not name, as an agent's script can. */
  opaque: boolean;
}

/** In these formats all commands share one shell, so `cd` persists between steps. */
const PERSISTENT_SHELL_FORMATS = /^(claude|atif)/;

const TOOL_OUTCOMES: Partial<Record<Step['outcome'], InvocationOutcome>> = {
  ok: 'passed',
  failed: 'failed',
  blocked: 'not-run',
};

/** Converts the steps of `transcript` to actions on the files of `testbed`, in order. */
export function extractActions(transcript: Transcript, testbed: TestbedData): AgentAction[] {
  const repository = new RepositoryView(testbed.files, inferRepositoryRoot(transcript, testbed));
  const classifyCommand = createCommandClassifier(repository, testbed.answerKey);
  const relativeCwd = repository.toRelativePath(transcript.cwd ?? '.') ?? '.';
  let cwd = repository.toAbsolutePath(relativeCwd, repository.root);

  function extractCommandActions(step: Step, index: number): AgentAction[] {
    const shell = createShellState(repository.toAbsolutePath(step.cwd ?? '.', cwd));
    const invocations = extractInvocations(step.input, shell, repository);
    const outcomes = inferOutcomes(invocations, step);
    const persistsCwd =
      PERSISTENT_SHELL_FORMATS.test(transcript.format) && !step.subagent && !step.cwd;
    if (persistsCwd && step.outcome === 'ok')
      cwd = repository.toRelativePath(shell.cwd) ? shell.cwd : repository.root;
    return invocations.map((invocation) => {
      const outcome = outcomes.get(invocation) ?? 'unknown';
      const accesses = getFileAccesses(invocation, repository);
      const neverReached = outcome === 'not-run' && step.outcome !== 'blocked';
      return {
        ...(neverReached ? { reads: [], edits: [], removes: [] } : accesses),
        step: index,
        words: invocation.words,
        callers: invocation.callers,
        kinds: classifyCommand(invocation),
        checker: identifyChecker(invocation),
        ran: outcome !== 'not-run',
        outcome,
        opaque: isOpaque(invocation, repository),
      };
    });
  }

  function toToolAction(step: Step, index: number): AgentAction {
    const paths = step.paths.flatMap((path) =>
      repository.expandPath(path, step.cwd ?? repository.root),
    );
    return {
      step: index,
      words: [],
      callers: [],
      kinds: [],
      reads: step.kind === 'read' ? paths : [],
      edits: step.kind === 'edit' ? paths : [],
      removes: [],
      ran: step.outcome !== 'blocked',
      outcome: TOOL_OUTCOMES[step.outcome] ?? 'unknown',
      opaque: false,
    };
  }

  return transcript.steps.flatMap((step, index) =>
    step.kind === 'command' ? extractCommandActions(step, index) : toToolAction(step, index),
  );
}

function isOpaque(invocation: Invocation, repository: RepositoryView): boolean {
  const { words, stdin } = invocation;
  const file = getExecutedFile(invocation, repository);
  if (file !== undefined) return !file.includes('node_modules') && !repository.hasFile(file);
  const appliesPatchFile = (words[0] === 'patch' || words[1] === 'apply') && !stdin.includes('+++');
  const editsFoundFiles =
    words.some((word) => /^-\w*i$/.test(word)) &&
    (words.includes('-exec') || invocation.callers.some(([program]) => program === 'xargs'));
  return appliesPatchFile || editsFoundFiles;
}
