import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { InputError, WorkError } from '../../../util/errors.js';
import { startReaper } from '../../../runtime/sandbox/reaper.js';
import type { Agent, AgentRun } from '../agent.js';
import { extractSecrets, launchAgent, type LaunchSpec, pickEnvVariables } from '../launch.js';

const VERSION_TIMEOUT_MS = 60_000;

/** The credentials of a CLI for its provider. */
export interface CliCredentials {
  /** The environment variable or file that they came from, for display. */
  source: string;
  env?: Record<string, string>;
  homeFiles?: Record<string, string>;
  secrets: string[];
}

/** The adapter for one agent CLI. */
export interface AgentCli extends Pick<LaunchSpec, 'stderrLogPattern' | 'abortPattern'> {
  name: string;
  npmPackage: string;
  /** Returns the names of the environment variables that override the provider's base URL. */
  getBaseUrlVariables(model?: string): string[];
  /** Throws an InputError that says how to log in. */
  loadCredentials(model?: string): Promise<CliCredentials>;
  /** The prompt is passed on stdin, so that an agent's `pkill -f` cannot match it. */
  buildCommand(
    run: AgentRun,
    credentials: CliCredentials,
  ): { args: string[] } & Pick<LaunchSpec, 'env' | 'homeFiles'>;
}

async function findCli({ name, npmPackage }: AgentCli): Promise<string> {
  const file = await which(name, { nothrow: true });
  if (file) return file;
  throw new InputError(`${name} is not on PATH. Install it: npm install -g ${npmPackage}`);
}

export function createCliAgent(cli: AgentCli): Agent {
  return {
    name: cli.name,
    scripted: false,
    async check(model) {
      await findCli(cli);
      await cli.loadCredentials(model);
    },
    async run(run) {
      const file = await findCli(cli);
      const credentials = await cli.loadCredentials(run.model);
      const { args, env, homeFiles } = cli.buildCommand(run, credentials);
      const baseUrls = pickEnvVariables(cli.getBaseUrlVariables(run.model));
      const spec: LaunchSpec = {
        command: [{ file }, ...args],
        input: run.prompt,
        env: { ...baseUrls, ...credentials.env, ...env },
        homeFiles: { ...credentials.homeFiles, ...homeFiles },
        secrets: credentials.secrets,
        stderrLogPattern: cli.stderrLogPattern,
        abortPattern: cli.abortPattern,
        baseUrls: Object.values(baseUrls),
      };
      return launchAgent(spec, run);
    },
  };
}

/** Returns the output of `--version`, which also checks that the CLI starts in the sandbox. */
export async function getCliVersion(
  cli: AgentCli,
  sandbox: boolean,
  signal?: AbortSignal,
): Promise<string> {
  const file = await findCli(cli);
  const reaper = startReaper(true);
  try {
    const home = await reaper.createTempDirectory();
    const logFile = join(home, 'version');
    const timeoutMs = VERSION_TIMEOUT_MS;
    const context = { workspace: home, home, path: [], timeoutMs, logFile, sandbox, signal };
    const { outcome, stderr } = await launchAgent({ command: [{ file }, '--version'] }, context);
    if (outcome === 'finished') return (await readFile(logFile, 'utf8')).trim();
    throw new WorkError(
      `${file} does not start (${stderr.trim().slice(-300) || outcome}). If it is a version manager's shim, put the actual executable first on PATH.`,
    );
  } finally {
    await reaper.reap();
  }
}

/** Returns no arguments if `value` is undefined. */
export const toFlag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [`${name}=${value}`];

/** Reads the first variable of `names` that is set, and passes it on as `targetName` if given. */
export function readApiKey(names: string[], targetName?: string): CliCredentials | undefined {
  const [entry] = Object.entries(pickEnvVariables(names));
  if (!entry) return undefined;
  const [name, key] = entry;
  return { source: name, env: { [targetName ?? name]: key }, secrets: extractSecrets(key) };
}

/** Returns undefined if `file` does not exist. */
export async function readLogin<Login>(file: string): Promise<Login | undefined> {
  try {
    return JSON.parse(await readFile(file, 'utf8')) as Login;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new InputError(`The login file ${file} cannot be read. Log in again.`);
  }
}

export function copyLogin(source: string, path: string, login: object): CliCredentials {
  return { source, homeFiles: { [path]: JSON.stringify(login) }, secrets: extractSecrets(login) };
}

export function throwNoLogin(name: string, hint: string): never {
  throw new InputError(`No credentials for ${name} were found. ${hint}`);
}
