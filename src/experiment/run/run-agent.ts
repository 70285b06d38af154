import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Agent, AgentEnding } from '../agents/agent.js';
import { InputError } from '../../util/errors.js';
import { toProviderError } from '../../grading/transcript/builder.js';
import { readTranscript } from '../../grading/transcript/read.js';
import type { Transcript } from '../../grading/transcript/steps.js';
import type { Trial } from '../../grading/trial/prepare.js';
import type { Install } from '../../runtime/install.js';
import { describeFullDisk } from '../../runtime/disk.js';
import type { TrialJob } from './plan.js';
import type { ExperimentSettings } from './settings.js';

export interface AgentRunResult extends Pick<AgentEnding, 'redact'> {
  startedAt: string;
  seconds: number;
  timedOut: boolean;
  logFile: string;
  /** Undefined if the agent wrote no log in a supported format. */
  transcript: Transcript | undefined;
  error: Transcript['error'];
}

type RunLimits = Pick<ExperimentSettings, 'timeoutSeconds' | 'sandbox' | 'budget'>;

const MAX_STDERR_LENGTH = 600;

/** `install` is set if the trial links to the cached dependencies. */
export type RunnableTrial = Trial & { install?: Install };

export async function runAgent(
  agent: Agent,
  job: TrialJob,
  trial: RunnableTrial,
  limits: RunLimits & { signal: AbortSignal },
): Promise<AgentRunResult> {
  const { workspace, prompt, path, install } = trial;
  const readable = install ? [path, install.store, install.compileCache] : [path];
  // Siblings of the workspace, so that they are removed with it.
  const home = join(dirname(workspace), 'home');
  const logFile = join(dirname(workspace), 'agent.log');
  await Promise.all([mkdir(home), writeFile(logFile, '')]);

  const started = new Date();
  const ending = await agent.run({
    ...{ workspace, home, prompt, path, logFile },
    model: job.cell.model ?? undefined,
    timeoutMs: limits.timeoutSeconds * 1000,
    budget: limits.budget,
    sandbox: limits.sandbox && { readable, hidden: [job.testbed.dir] },
    env: install && { NODE_COMPILE_CACHE: install.compileCache },
    signal: limits.signal,
    testbed: job.testbed,
    probe: job.probe,
  });
  const seconds = (Date.now() - started.getTime()) / 1000;
  const timedOut = ending.outcome === 'timed-out';
  const transcript = await readTranscript(logFile).catch((error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
  });
  if (transcript && timedOut) {
    // Only OpenCode logs a call after it completes, so only its log may lack the last call.
    transcript.cut = transcript.format === 'opencode';
  }
  if (transcript && (timedOut || transcript.seconds === null)) transcript.seconds = seconds;
  // A full disk is an environment error, not a failure of the agent.
  const fullDisk = describeFullDisk(dirname(workspace));
  const error = fullDisk
    ? ({ kind: 'crash', message: fullDisk } as const)
    : (transcript?.error ?? classifyError(ending, transcript));
  const startedAt = started.toISOString();
  return { startedAt, seconds, timedOut, logFile, transcript, error, redact: ending.redact };
}

/** A timeout or turn limit is an outcome. A crash, or no model response at all, is an error. */
function classifyError(ending: AgentEnding, transcript?: Transcript): Transcript['error'] {
  const stderr = ending.stderr.trim().slice(-MAX_STDERR_LENGTH);
  const acted = transcript && (transcript.tool_calls !== 0 || transcript.reply !== null);
  if (ending.outcome === 'timed-out' && transcript && !transcript.scripted && !acted) {
    return toProviderError(`The model did not respond before the timeout. ${stderr}`.trim());
  }
  if (ending.outcome !== 'failed' || transcript?.ended) return null;
  const message = `The agent stopped with exit code ${ending.exitCode}. ${stderr}`.trim();
  const { kind } = toProviderError(stderr);
  return { kind: kind === 'auth' && !acted ? kind : 'crash', message };
}
