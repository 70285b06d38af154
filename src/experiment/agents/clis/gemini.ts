import { homedir } from 'node:os';
import { join } from 'node:path';
import { pickEnvVariables } from '../launch.js';
import { type AgentCli, copyLogin, toFlag, readApiKey, readLogin, throwNoLogin } from './cli.js';

const LOGIN_FILE = '.gemini/oauth_creds.json';

export const gemini: AgentCli = {
  name: 'gemini',
  npmPackage: '@google/gemini-cli',
  getBaseUrlVariables: () => ['GOOGLE_GEMINI_BASE_URL'],

  async loadCredentials() {
    const key = readApiKey(['GEMINI_API_KEY']);
    if (key) return key;
    const file = join(process.env.GEMINI_CLI_HOME || homedir(), LOGIN_FILE);
    const login = await readLogin<object>(file);
    if (!login) throwNoLogin('gemini', 'Set GEMINI_API_KEY, or start gemini and log in.');
    const env = pickEnvVariables(['GOOGLE_CLOUD_PROJECT']);
    return { ...copyLogin(file, LOGIN_FILE, login), env };
  },

  buildCommand({ model, toolsOff }, { env }) {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: {
        auth: { selectedType: env?.GEMINI_API_KEY ? 'gemini-api-key' : 'oauth-personal' },
        folderTrust: { enabled: false },
      },
      ...(toolsOff && { tools: { core: [] } }),
    };
    return {
      args: ['--output-format=stream-json', '--approval-mode=yolo', ...toFlag('--model', model)],
      env: { GEMINI_CLI_NO_RELAUNCH: 'true', NO_BROWSER: 'true' },
      homeFiles: { '.gemini/settings.json': JSON.stringify(settings) },
    };
  },
};
