import { homedir } from 'node:os';
import { join } from 'node:path';
import { pickEnvVariables } from '../launch.js';
import { type AgentCli, copyLogin, toFlag, readApiKey, readLogin, throwNoLogin } from './cli.js';

export const codex: AgentCli = {
  name: 'codex',
  npmPackage: '@openai/codex',
  getBaseUrlVariables: () => ['OPENAI_BASE_URL'],
  // Codex reports a call that a hook blocked only on stderr.
  stderrLogPattern: /blocked by PreToolUse hook/,

  async loadCredentials() {
    const key = readApiKey(['CODEX_API_KEY', 'OPENAI_API_KEY'], 'CODEX_API_KEY');
    if (key) return key;
    const file = join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'auth.json');
    const login = await readLogin<{ tokens?: object }>(file);
    if (!login) throwNoLogin('codex', 'Set OPENAI_API_KEY, or run `codex login`.');
    // Using the refresh token rotates it, which would log the user out.
    const tokens = login.tokens && { ...login.tokens, refresh_token: '' };
    return copyLogin(file, '.codex/auth.json', { ...login, tokens });
  },

  buildCommand({ workspace, home, model, toolsOff }) {
    const { OPENAI_BASE_URL: baseUrl } = pickEnvVariables(['OPENAI_BASE_URL']);
    // A JSON string is also a valid TOML string.
    const config = [
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      `projects.${JSON.stringify(workspace)}.trust_level = "trusted"`,
      // `apps` and `plugins` load the account's connectors and plug-ins; the third retries forever.
      ...['apps', 'plugins', 'unbounded_connection_retries'].map(formatDisabledFeature),
      ...(baseUrl ? [`openai_base_url = ${JSON.stringify(baseUrl)}`] : []),
      ...(toolsOff ? [formatDisabledFeature('shell_tool'), 'web_search = "disabled"'] : []),
    ];
    return {
      args: [
        ...['exec', '--json', '--skip-git-repo-check', ...toFlag('--model', model)],
        ...['--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust', '-'],
      ],
      // Codex does not create its `apply_patch` command if its home is inside TMPDIR.
      env: { TMPDIR: join(home, 'tmp') },
      homeFiles: { '.codex/config.toml': config.join('\n'), 'tmp/.keep': '' },
    };
  },
};

const formatDisabledFeature = (name: string): string => `features.${name} = false`;
