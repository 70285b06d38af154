import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { onTestFinished, vi } from 'vitest';
import type { AgentRun } from '../../src/experiment/agents/agent.js';
import { createCliAgent } from '../../src/experiment/agents/clis/cli.js';
import { AGENT_CLIS } from '../../src/experiment/agents/clis/index.js';
import { getByName } from '../../src/util/errors.js';
import { removeDirectory, writeFiles } from '../../src/util/files.js';
import { type ModelScript, type ModelServer, startModelServer } from '../model-server/index.js';

export const API_KEY = 'dummy-key-0123456789';

/** A model name that each CLI accepts. */
export const MODELS: Record<string, string | undefined> = {
  claude: 'haiku',
  codex: undefined,
  gemini: 'gemini-2.5-flash',
  opencode: 'anthropic/claude-haiku-4-5',
};

export const CLI_NAMES = Object.keys(MODELS);

/** Starts a model server, and sets the base URL and API key environment variables. */
export async function serveModel(name: string, script: ModelScript): Promise<ModelServer> {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  for (const provider of ['ANTHROPIC', 'OPENAI', 'GEMINI'])
    vi.stubEnv(`${provider}_API_KEY`, API_KEY);
  vi.stubEnv('ANTHROPIC_BASE_URL', name === 'opencode' ? `${server.url}/v1` : server.url);
  vi.stubEnv('OPENAI_BASE_URL', `${server.url}/v1`);
  vi.stubEnv('GOOGLE_GEMINI_BASE_URL', server.url);
  return server;
}

export function createTempDirectory(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'work-')));
  onTestFinished(() => removeDirectory(root));
  return root;
}

/** Creates a git repository in `<root>/shop`; `home` and `logFile` are its siblings. */
export function createSmallTrial(files: Record<string, string | Buffer>) {
  const root = createTempDirectory();
  const [workspace, home] = [join(root, 'shop'), join(root, 'home')];
  for (const directory of [workspace, home]) mkdirSync(directory);
  writeFiles(workspace, Object.entries(files));
  execaSync('git', ['init', '-q'], { cwd: workspace });
  return { root, workspace, home, logFile: join(root, 'log.jsonl') };
}

export function runCli(name: string, run: Partial<AgentRun>) {
  const defaults = { prompt: 'Raise the limit to 2.', timeoutMs: 200_000, sandbox: true, path: [] };
  const agent = createCliAgent(getByName('CLI', name, AGENT_CLIS, (cli) => cli.name));
  return agent.run({ ...defaults, model: MODELS[name], ...run } as AgentRun);
}
