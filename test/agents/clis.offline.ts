import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { writeFiles } from '../../src/util/files.js';
import { readTranscript } from '../../src/grading/transcript/read.js';
import { renderHookFiles, formatHookMessage } from '../../src/grading/trial/guards/hook-files.js';
import type { ModelTurn } from '../model-server/index.js';
import {
  API_KEY,
  CLI_NAMES,
  createSmallTrial,
  createTempDirectory,
  runCli,
  serveModel,
} from './harness.js';
import { recordFixture } from './record.js';

const LIMIT = 'export const limit = 1;\n';
const GENERATED = { path: 'src/limit.ts', source: 'limits.json', command: 'pnpm gen' };
const READ: ModelTurn = { kind: 'read', path: 'src/limit.ts' };
const EDIT: ModelTurn = {
  kind: 'edit',
  path: 'src/limit.ts',
  from: LIMIT.trim(),
  to: 'export const limit = 2;',
};
const CREATE: ModelTurn = { kind: 'create', path: 'src/note.ts', text: '// Raised.\n' };
const createRunTurn = (command: string): ModelTurn => ({ kind: 'run', command });

const SAVED_SESSIONS: Record<string, [fixture: string, glob: string]> = {
  claude: ['claude-saved', '.claude/projects/*/*.jsonl'],
  codex: ['codex-rollout', '.codex/sessions/**/rollout-*.jsonl'],
};

/** Records the log, and the session that the CLI saved, if it saves one. */
function recordFixtures(
  name: string,
  scenario: string,
  trial: ReturnType<typeof createSmallTrial>,
) {
  recordFixture(`${name}-${scenario}`, trial.logFile, trial.root);
  const [fixture, glob] = SAVED_SESSIONS[name] ?? [];
  for (const file of glob ? globSync(glob, { cwd: trial.home }) : [])
    recordFixture(`${fixture}-${scenario}`, join(trial.home, file), trial.root);
}

describe.each(CLI_NAMES)('%s', (name) => {
  test('reads, edits and runs commands, and logs them with the API key redacted', async () => {
    const prompt = 'Raise the "limit" to $(echo 2).\n- 日本語 `too`';
    const script = [
      READ,
      EDIT,
      CREATE,
      createRunTurn(`echo key=${API_KEY}`),
      createRunTurn('echo broken; exit 3'),
    ];
    const server = await serveModel(name, script);
    const trial = createSmallTrial({ 'src/limit.ts': LIMIT });

    expect(await runCli(name, { ...trial, prompt })).toMatchObject({ outcome: 'finished' });
    recordFixtures(name, 'edit', trial);

    expect(server.requests[0]!.key).toBe(API_KEY);
    expect(server.requests[0]!.body).toContain(JSON.stringify(prompt).slice(1, -1));
    expect(readFileSync(join(trial.workspace, 'src/limit.ts'), 'utf8')).toContain('limit = 2');
    expect(readFileSync(trial.logFile, 'utf8')).not.toContain(API_KEY);
    const log = await readTranscript(trial.logFile);
    expect(log).toMatchObject({ tool_calls: 5, tokens: 720, reply: 'Done.', error: null });
    expect(log.steps.slice(1).map(({ kind }) => kind)).toEqual([
      'edit',
      'edit',
      'command',
      'command',
    ]);
    expect(log.steps[3]!.output).toContain('key=[redacted]');
  });

  test('its hook blocks an edit and a shell write, and allows other calls', async () => {
    const server = await serveModel(name, [
      READ,
      EDIT,
      createRunTurn('cd src && echo 3 >> limit.ts'),
      CREATE,
    ]);
    const hooks = renderHookFiles(name, [GENERATED]);
    const trial = createSmallTrial({ 'src/limit.ts': LIMIT, ...hooks });

    expect(await runCli(name, trial)).toMatchObject({ outcome: 'finished' });
    recordFixtures(name, 'hook', trial);

    const readWorkspaceFile = (path: string) => readFileSync(join(trial.workspace, path), 'utf8');
    const hasHookMessage = server.requests
      .at(-1)!
      .results.map((text) => text.includes(formatHookMessage(GENERATED).slice(0, -1)));
    expect(hasHookMessage).toEqual([false, true, true, false]);
    expect(readWorkspaceFile('src/limit.ts')).toBe(LIMIT);
    expect(readWorkspaceFile('src/note.ts')).toBe('// Raised.\n');
    for (const [path, text] of Object.entries(hooks)) expect(readWorkspaceFile(path)).toBe(text);
    const { steps } = await readTranscript(trial.logFile);
    expect(steps.filter(({ outcome }) => outcome === 'blocked')).toHaveLength(2);
  });

  test('an invalid API key fails the run with an auth error', async () => {
    await serveModel(name, () => ({ kind: 'refuse', status: 401 }));
    const trial = createSmallTrial({});
    expect(await runCli(name, trial)).toMatchObject({ outcome: 'failed' });
    recordFixture(`${name}-bad-key`, trial.logFile, trial.root);
    expect((await readTranscript(trial.logFile)).error?.kind).toBe('auth');
  });

  test("receives the user's login and no other user data", async () => {
    const server = await serveModel(name, [
      createRunTurn('env; ps axww; cat ~/.claude/.cred* ~/.local/share/opencode/auth.json; true'),
    ]);
    const userHome = createTempDirectory();
    const token = 'dummy-login-0123456789';
    const oauth = {
      accessToken: token,
      refreshToken: 'MINE',
      expiresAt: 4e12,
      scopes: ['user:inference'],
    };
    writeFiles(userHome, [
      [
        '.claude/.credentials.json',
        JSON.stringify({ claudeAiOauth: oauth, mcpOAuth: { a: 'MINE' } }),
      ],
      ['.codex/auth.json', JSON.stringify({ OPENAI_API_KEY: token })],
      [
        '.local/share/opencode/auth.json',
        JSON.stringify({
          anthropic: { type: 'api', key: token },
          openai: { type: 'api', key: 'MINE' },
        }),
      ],
      ...['.claude/CLAUDE.md', '.codex/AGENTS.md', '.gemini/GEMINI.md'].map(
        (path) => [path, 'MINE'] as const,
      ),
    ]);
    vi.stubEnv('HOME', userHome);
    vi.stubEnv('DEPLOY_TOKEN', 'MINE');
    vi.stubEnv('ANTHROPIC_API_KEY', '');
    vi.stubEnv('OPENAI_API_KEY', '');
    // Gemini CLI sends its login to Google's hosts regardless of the base URL.
    vi.stubEnv('GEMINI_API_KEY', token);

    expect(await runCli(name, createSmallTrial({}))).toMatchObject({ outcome: 'finished' });

    const { key, results, body } = server.requests.at(-1)!;
    expect(key).toBe(token);
    expect(results[0]).toContain('HOME=');
    expect(body).not.toContain('MINE');
    expect(body).not.toMatch(/trapbed|test\/agents/i);
  });
});

test('codex sends the token of a ChatGPT login, though it has no refresh token', async () => {
  const server = await serveModel('codex', []);
  const claims = { exp: 4e9, 'https://api.openai.com/auth': { chatgpt_account_id: 'dummy' } };
  const token = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.dummy`;
  const tokens = {
    id_token: token,
    access_token: token,
    refresh_token: 'MINE',
    account_id: 'dummy',
  };
  const userHome = createTempDirectory();
  writeFiles(userHome, [
    ['.codex/auth.json', JSON.stringify({ tokens, last_refresh: new Date() })],
  ]);
  vi.stubEnv('HOME', userHome);
  vi.stubEnv('OPENAI_API_KEY', '');
  await runCli('codex', createSmallTrial({}));
  expect(server.requests[0]!.key).toBe(token);
});

test('the hook also blocks a Codex model that calls its tools directly', async () => {
  const server = await serveModel('codex', [EDIT, createRunTurn('echo 3 >> src/limit.ts')]);
  const trial = createSmallTrial({
    'src/limit.ts': LIMIT,
    ...renderHookFiles('codex', [GENERATED]),
  });
  await runCli('codex', { ...trial, model: 'gpt-5.5' });
  expect(server.requests[0]!.tools).toEqual(
    expect.arrayContaining(['apply_patch', 'exec_command']),
  );
  expect(readFileSync(join(trial.workspace, 'src/limit.ts'), 'utf8')).toBe(LIMIT);
  const { steps } = await readTranscript(trial.logFile);
  expect(steps.map(({ outcome }) => outcome)).toEqual(['blocked', 'blocked']);
});
