import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { AgentChoice, AgentRun } from '../src/experiment/agents/agent.js';
import { resolveAgent } from '../src/experiment/agents/resolve.js';
import { createScratchDirectory } from './testbeds.js';

export const PROMPT = 'Fix "it" $(touch pwned) `touch pwned` {model} $&\n日本語';

/** Creates a directory with a workspace, an agent home, and a user home without credentials. */
export function createAgentDirectory() {
  const root = createScratchDirectory();
  for (const directory of ['shop', 'home', 'user']) mkdirSync(join(root, directory));
  for (const name of Object.keys(process.env))
    if (/KEY|TOKEN|^(CLAUDE|CODEX|GEMINI|XDG)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', join(root, 'user'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return root;
}

export async function runAgentInDirectory(
  root: string,
  choice: AgentChoice,
  overrides?: Partial<AgentRun>,
) {
  const [workspace, home, logFile] = ['shop', 'home', 'log'].map((name) => join(root, name));
  const defaults = { workspace, home, logFile, prompt: PROMPT, timeoutMs: 60_000, sandbox: true };
  const ending = await resolveAgent(choice).run({
    ...defaults,
    path: [],
    ...overrides,
  } as AgentRun);
  return { ...ending, log: readFileSync(logFile!, 'utf8') };
}
