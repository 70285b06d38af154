import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../../util/errors.js';
import { pickEnvVariables } from '../launch.js';
import { type AgentCli, copyLogin, toFlag, readApiKey, readLogin, throwNoLogin } from './cli.js';

const TOKEN_HINT = 'set CLAUDE_CODE_OAUTH_TOKEN to what `claude setup-token` prints';
const KEY_VARIABLES = ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'];
const MODEL_ALIASES = ['HAIKU', 'SONNET', 'OPUS'].map((tier) => `ANTHROPIC_DEFAULT_${tier}_MODEL`);

export const claude: AgentCli = {
  name: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  getBaseUrlVariables: () => ['ANTHROPIC_BASE_URL'],
  // Claude Code otherwise retries an invalid key for three minutes.
  abortPattern: '"error":"authentication_failed"',

  async loadCredentials() {
    const key = readApiKey(KEY_VARIABLES);
    if (key) return key;
    const configDirectory = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
    const file = join(configDirectory, '.credentials.json');
    const login = (await readLogin<{ claudeAiOauth?: { expiresAt?: number } }>(file))
      ?.claudeAiOauth;
    if (!login) throwNoLogin('claude', `Set ANTHROPIC_API_KEY, or ${TOKEN_HINT}.`);
    if (login.expiresAt && login.expiresAt < Date.now())
      throw new InputError(`Your claude login has expired. Start claude once, or ${TOKEN_HINT}.`);
    // Using the refresh token rotates it, which would log the user out.
    const claudeAiOauth = { ...login, refreshToken: null };
    return copyLogin(file, '.claude/.credentials.json', { claudeAiOauth });
  },

  buildCommand: ({ model, budget, toolsOff }) => ({
    args: [
      ...['--print', '--output-format=stream-json', '--verbose'],
      ...['--dangerously-skip-permissions', '--strict-mcp-config'],
      ...toFlag('--model', model),
      ...toFlag('--max-budget-usd', budget),
      ...(toolsOff ? ['--tools', ''] : []),
    ],
    env: {
      ...pickEnvVariables(MODEL_ALIASES),
      // Required for --dangerously-skip-permissions when running as root.
      IS_SANDBOX: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
    },
  }),
};
