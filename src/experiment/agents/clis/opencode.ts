import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../../util/errors.js';
import { toConstantCase } from '../../../util/text.js';
import { pickEnvVariables } from '../launch.js';
import { type AgentCli, copyLogin, toFlag, readApiKey, readLogin, throwNoLogin } from './cli.js';

const CONFIG_DIRECTORY = '.config/opencode';
const LOGIN_FILE = 'opencode/auth.json';

export const opencode: AgentCli = {
  name: 'opencode',
  npmPackage: 'opencode-ai',
  getBaseUrlVariables: (model) => [getBaseUrlVariable(parseProvider(model))],

  async loadCredentials(model) {
    const provider = parseProvider(model);
    const variable =
      provider === 'google' ? 'GEMINI_API_KEY' : `${toConstantCase(provider)}_API_KEY`;
    const key = readApiKey([variable]);
    if (key) return key;
    const file = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), LOGIN_FILE);
    const logins = await readLogin<Record<string, { access?: string; refresh?: string }>>(file);
    const login = logins?.[provider];
    if (!login) throwNoLogin(provider, `Set ${variable}, or run \`opencode auth login\`.`);
    // Using a refresh token rotates it. Some providers store their only token in `refresh`.
    const refresh = login.refresh && (login.refresh === login.access ? login.refresh : '');
    return copyLogin(file, `.local/share/${LOGIN_FILE}`, { [provider]: { ...login, refresh } });
  },

  buildCommand({ model, toolsOff }) {
    const provider = parseProvider(model);
    const [baseURL] = Object.values(pickEnvVariables([getBaseUrlVariable(provider)]));
    const config = {
      autoupdate: false,
      share: 'disabled',
      snapshot: false,
      permission: { '*': toolsOff ? 'deny' : 'allow', question: 'deny' },
      ...(baseURL && { provider: { [provider]: { options: { baseURL } } } }),
    };
    return {
      // --title avoids the model call that generates a title.
      args: ['run', '--format=json', '--title=Task', ...toFlag('--model', model)],
      env: { OPENCODE_DISABLE_LSP_DOWNLOAD: 'true' },
      homeFiles: {
        [`${CONFIG_DIRECTORY}/opencode.json`]: JSON.stringify(config),
        // Otherwise OpenCode downloads its plug-in package into each home, which delays hooks.
        [`${CONFIG_DIRECTORY}/node_modules/.keep`]: '',
        [`${CONFIG_DIRECTORY}/package-lock.json`]: JSON.stringify({
          packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
        }),
      },
    };
  },
};

const getBaseUrlVariable = (provider: string): string => `${toConstantCase(provider)}_BASE_URL`;

function parseProvider(model: string | undefined): string {
  const provider = /^([^/]+)\/./.exec(model ?? '')?.[1];
  if (provider) return provider;
  throw new InputError(
    `opencode needs \`model\` as provider/name, such as --model anthropic/claude-haiku-4-5; received ${model ?? 'no model'}.`,
  );
}
