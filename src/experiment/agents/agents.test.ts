import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { createAgentDirectory, runAgentInDirectory } from '../../../test/agent-run.js';
import { writeFiles } from '../../util/files.js';
import type { AgentChoice, AgentRun } from './agent.js';
import { claude } from './clis/claude.js';
import { codex } from './clis/codex.js';
import { AGENT_CLIS } from './clis/index.js';
import { resolveAgent } from './resolve.js';

// No agent CLI is started here: see test/agents.

let root: string;
beforeEach(() => void (root = createAgentDirectory()));

const runInRoot = (choice: AgentChoice, overrides?: Partial<AgentRun>) =>
  runAgentInDirectory(root, choice, overrides);

describe('a command', () => {
  test.each([
    ['agent {promt}', /Unknown placeholder \{promt\}/],
    ['sh -c "agent {prompt}"', /argument of its own/],
    ['agent {prompt} | tee log', /one program and its arguments/],
    ['agent {prompt} > log', /one program and its arguments/],
    ['KEY=1 agent $HOME', /one program and its arguments/],
    ['agent "unclosed', /one program and its arguments/],
    ['cursor', /Unknown agent "cursor". Valid: claude, codex/],
  ])('%s is rejected', (command, message) => {
    expect(() => resolveAgent(command)).toThrow(message);
  });

  test('that is missing is named in the error', async () => {
    await expect(resolveAgent('no-such-agent {prompt}').check!()).rejects.toThrow(/no-such-agent/);
  });
});

describe('a function', () => {
  test('returns its log, and does not receive the answer key', async () => {
    const answerKey = { testbed: {}, probe: {} } as AgentRun;
    const { log } = await runInRoot(async (run) => Object.keys(run).join(), answerKey);
    expect(log).toContain('workspace');
    expect(log).not.toMatch(/testbed|probe/);
  });

  test('fails when it throws, and times out when it never settles', async () => {
    const rejected = await runInRoot(() => Promise.reject(new Error('No')));
    expect(rejected).toMatchObject({ outcome: 'failed', stderr: 'No' });
    const pending = await runInRoot(() => new Promise<void>(() => {}), { timeoutMs: 10 });
    expect(pending.outcome).toBe('timed-out');
  });
});

describe('a CLI', () => {
  test.each(AGENT_CLIS)('that is missing says how to install $name', async (cli) => {
    vi.stubEnv('PATH', root);
    const message = `npm install -g ${cli.npmPackage}`;
    await expect(resolveAgent(cli.name).check!()).rejects.toThrow(message);
  });

  test.each(AGENT_CLIS)('with no credentials says how to authenticate $name', async (cli) => {
    await expect(cli.loadCredentials('anthropic/haiku')).rejects.toThrow(/Set \w+_API_KEY/);
  });

  test("never receives the user's refresh token", async () => {
    const tokens = { access_token: 'access-0123456789', refresh_token: 'refresh-0123456789' };
    writeFiles(join(root, 'user'), [['.codex/auth.json', JSON.stringify({ tokens })]]);
    const { homeFiles, secrets } = await codex.loadCredentials();
    expect(JSON.stringify(homeFiles)).not.toContain(tokens.refresh_token);
    expect(secrets).toEqual([tokens.access_token]);
  });

  test('reports an expired or malformed login file', async () => {
    writeFiles(join(root, 'user'), [
      ['.claude/.credentials.json', '{ "claudeAiOauth": { "expiresAt": 1 } }'],
      ['.codex/auth.json', '{ "tok'],
    ]);
    await expect(claude.loadCredentials()).rejects.toThrow(/expired/);
    await expect(codex.loadCredentials()).rejects.toThrow(/auth\.json cannot be read/);
  });
});
