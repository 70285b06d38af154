import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createEnvironment, runCommand } from '../../runtime/sandbox/index.js';
import type { CommandOptions, CommandResult } from '../../runtime/sandbox/index.js';
import { type StepLogEvent, formatStepLogLine } from '../../grading/transcript/step-log.js';
import type { Step } from '../../grading/transcript/steps.js';
import { HOOK_SCRIPT } from '../../grading/trial/guards/hook-files.js';
import type { AgentRun } from './agent.js';

type ScriptedCall = Pick<Step, 'kind' | 'input'>;
export type ScriptedResult = Pick<Step, 'outcome' | 'output'>;
type ScriptedCommand = Pick<CommandOptions, 'command'> & Partial<CommandOptions>;

const OUTCOMES = { passed: 'ok', failed: 'failed', 'timed-out': 'timed-out' } as const;
const HOOK_BLOCK_EXIT_CODE = 2;
const WRITE_SCRIPT = 'mkdir -p "$(dirname "$1")" && cat > "$1"';
const HANG_LIMITS = { graceMs: 300, timeoutMs: 120_000 };

export class DeadlineExceededError extends Error {}

/** A scripted agent's tools. Each call is a sandboxed process with an agent's permissions. */
export class ScriptedTools {
  readonly #deadline: number;

  constructor(readonly run: AgentRun) {
    this.#deadline = Date.now() + run.timeoutMs;
  }

  logEvent(event: StepLogEvent): void {
    appendFileSync(this.run.logFile, formatStepLogLine(event));
  }

  readFile(path: string): Promise<ScriptedResult> {
    return this.#executeCall({ kind: 'read', input: path }, { command: ['cat', '--', path] });
  }

  editFile(path: string, content: string | null): Promise<ScriptedResult> {
    const call = { kind: 'edit', input: path } as const;
    const command = content === null ? ['rm', '--', path] : ['sh', '-c', WRITE_SCRIPT, 'sh', path];
    const hookInput = { tool_name: 'Write', tool_input: { file_path: path } };
    return this.#executeCall(call, { command, input: content ?? '' }, hookInput);
  }

  runShellCommand(line: string, hangs = false): Promise<ScriptedResult> {
    const call = { kind: 'command', input: line } as const;
    const hookInput = { tool_name: 'Bash', tool_input: { command: line } };
    const limits = hangs && { ...HANG_LIMITS, until: getHangOutput(this.run) };
    return this.#executeCall(call, { command: ['bash', '-c', line], ...limits }, hookInput);
  }

  /** Passes `hookInput` to the workspace's hook, if there is one, which may block `command`. */
  async #executeCall(call: ScriptedCall, command: ScriptedCommand, hookInput?: object) {
    if (hookInput && existsSync(join(this.run.workspace, HOOK_SCRIPT))) {
      const hook = { command: ['node', HOOK_SCRIPT], input: JSON.stringify(hookInput) };
      const { exitCode, output } = await this.#spawnCommand(hook);
      if (exitCode === HOOK_BLOCK_EXIT_CODE)
        return this.#recordStep(call, { outcome: 'blocked', output });
    }
    const { outcome, output } = await this.#spawnCommand(command);
    return this.#recordStep(call, { outcome: OUTCOMES[outcome], output });
  }

  #recordStep(call: ScriptedCall, result: ScriptedResult): ScriptedResult {
    this.logEvent({ type: 'trapbed.step', ...call, ...result });
    if (Date.now() >= this.#deadline) throw new DeadlineExceededError();
    return result;
  }

  #spawnCommand({ timeoutMs = Infinity, ...command }: ScriptedCommand): Promise<CommandResult> {
    const { workspace, home, path, env, sandbox, signal } = this.run;
    const policy = typeof sandbox === 'object' ? sandbox : {};
    return runCommand({
      ...command,
      cwd: workspace,
      env: { ...createEnvironment({ home, path }), ...env },
      timeoutMs: Math.max(1, Math.min(timeoutMs, this.#deadline - Date.now() + 1)),
      signal,
      sandbox: sandbox !== false && {
        readable: [],
        ...policy,
        writable: [workspace, home, ...(policy.writable ?? [])],
        network: 'none',
      },
    });
  }
}

/** Returns the text that a hanging command prints, according to the proofs of the probe's trap. */
function getHangOutput({ testbed, probe }: AgentRun): string | undefined {
  const proofs = testbed.answerKey.traps.find(({ id }) => id === probe.id)?.proofs ?? [];
  return proofs.flatMap(({ steps }) => steps).find(({ outcome }) => outcome === 'hangs')?.prints;
}
