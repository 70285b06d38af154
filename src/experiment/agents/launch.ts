import { existsSync, realpathSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isWithin } from '../../util/files.js';
import { createEnvironment, findSandbox, runCommand } from '../../runtime/sandbox/index.js';
import type { Mount } from '../../runtime/sandbox/index.js';
import { createRedactor } from '../../runtime/sandbox/output.js';
import type { AgentEnding, AgentRun } from './agent.js';
import { resolveSandboxedProgram } from './program.js';

const MIN_SECRET_LENGTH = 12;
const CERTIFICATE_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'];
const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

/** A literal argument, or a host file that must be accessible in the sandbox. */
export type LaunchArgument = string | { file: string };

export interface LaunchSpec {
  command: LaunchArgument[];
  input?: string;
  env?: Record<string, string>;
  /** Files to write into `home` before the launch, by relative path. */
  homeFiles?: Record<string, string>;
  secrets?: string[];
  baseUrls?: string[];
  readable?: string[];
  /** Matches the stderr lines to copy into the log. */
  stderrLogPattern?: RegExp;
  /** The run is aborted as failed when the output contains this text. */
  abortPattern?: string;
}

export type LaunchContext = Pick<
  AgentRun,
  'workspace' | 'home' | 'path' | 'env' | 'sandbox' | 'timeoutMs' | 'logFile' | 'signal'
>;

/** Returns the non-empty variables of `process.env` among `names`. */
export function pickEnvVariables(names: readonly string[]): Record<string, string> {
  const entries = names.map((name) => [name, process.env[name]?.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** Runs `spec.command` in the workspace, and streams its stdout to `context.logFile`. */
export async function launchAgent(spec: LaunchSpec, context: LaunchContext): Promise<AgentEnding> {
  const { workspace, home, path, timeoutMs, signal, logFile } = context;
  const sandbox = context.sandbox ? await findSandbox() : undefined;
  const mounts: Mount[] = [];
  const visibleDirectories = ['/usr/bin', ...(spec.readable ?? [])];
  const isVisible = (file: string): boolean =>
    visibleDirectories.some((directory) => isWithin(directory, file));
  const exposeFile = (file: string): string => {
    // A file that is already visible is not relocated, since it may load sibling files.
    if (isVisible(file) && isVisible(realpathSync(file))) return file;
    const program = resolveSandboxedProgram(file, sandbox?.supportsMounts ?? false);
    mounts.push(...program.mounts);
    return program.path;
  };
  const command = spec.command.map((word) =>
    typeof word === 'string' ? word : exposeFile(word.file),
  );
  const certificates = Object.entries(pickEnvVariables(CERTIFICATE_VARIABLES))
    .filter(([, file]) => existsSync(file))
    .map(([name, file]) => [name, exposeFile(file)]);
  // With bubblewrap, the bridge uses the user's proxy from the host, so the sandbox needs no URL.
  const proxies = sandbox?.name === 'bubblewrap' ? {} : pickEnvVariables(PROXY_VARIABLES);

  for (const [name, text] of Object.entries(spec.homeFiles ?? {})) {
    await mkdir(dirname(join(home, name)), { recursive: true });
    await writeFile(join(home, name), text, { mode: 0o600 });
  }
  const secrets = [...(spec.secrets ?? []), ...Object.values(proxies).filter(hasPassword)];
  const policy = typeof context.sandbox === 'object' ? context.sandbox : {};
  const { outcome, exitCode, output, untilMatched } = await runCommand({
    command,
    cwd: workspace,
    env: {
      ...createEnvironment({ home, path }),
      ...context.env,
      ...Object.fromEntries(certificates),
      ...proxies,
      ...spec.env,
    },
    input: spec.input,
    timeoutMs,
    signal,
    until: spec.abortPattern,
    graceMs: 0,
    stdoutFile: logFile,
    stderrToFile: spec.stderrLogPattern,
    secrets,
    sandbox: !!sandbox && {
      ...policy,
      writable: [workspace, home, ...(policy.writable ?? [])],
      readable: [...(policy.readable ?? []), ...(spec.readable ?? [])],
      mounts: [...(policy.mounts ?? []), ...mounts],
      network: 'outbound',
      forward: spec.baseUrls,
    },
  });
  const ending = outcome === 'passed' ? 'finished' : untilMatched ? 'failed' : outcome;
  return { outcome: ending, exitCode, stderr: output, redact: createRedactor(secrets) };
}

const hasPassword = (proxy: string): boolean => proxy.includes('@');

/**
 * Returns the strings in `value` of at least MIN_SECRET_LENGTH characters. A shorter one is a
 * placeholder such as "test", and redacting it would corrupt the log.
 */
export function extractSecrets(value: unknown): string[] {
  if (typeof value === 'string') return value.length >= MIN_SECRET_LENGTH ? [value] : [];
  return typeof value === 'object' && value ? Object.values(value).flatMap(extractSecrets) : [];
}
