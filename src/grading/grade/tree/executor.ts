import { mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../../util/errors.js';
import { type FileMap, writeFiles } from '../../../util/files.js';
import type { Testbed } from '../../../testbed/testbed.js';
import type { ProgressOptions } from '../../../util/progress.js';
import {
  createEnvironment,
  type CommandResult,
  findSandbox,
  runCommand,
} from '../../../runtime/sandbox/index.js';
import { copyInstall } from '../../../runtime/copy-install.js';
import { type Install, ensureInstall, type InstallPaths } from '../../../runtime/install.js';
import { releaseLease, acquireLease } from '../../../runtime/lease.js';
import { NODE_OPTIONS } from '../../../runtime/pnpm.js';
import { assertFreeSpace } from '../../../runtime/disk.js';
import { linkDependencies } from '../../../runtime/link.js';
import { parsePackageJson } from '../../../testbed/package-json.js';

const DEFAULT_TIMEOUT_SECONDS = 180;
// Each temporary copy adds a few entries that are never used again.
const MAX_COMPILE_CACHE_ENTRIES = 5000;
const MIN_SIGNAL_EXIT_CODE = 129;

export const RESOURCE_ERROR =
  /\bE(NOSPC|DQUOT|NOMEM|[MN]FILE|AGAIN|IO|ROFS|ADDRINUSE)\b|out of memory|SIGKILL/i;

export interface ExecutorOptions extends ProgressOptions {
  /** `false` disables the sandbox, for use inside a container. */
  sandbox?: boolean | undefined;
  /** The timeout of each command. Default: 180. */
  timeoutSeconds?: number | undefined;
  /** A label by which `removeTrials` finds the temporary directories after a crash. */
  owner?: string | undefined;
}

/** Runs the grader's commands in temporary, mutually isolated copies of the repository. */
export interface Executor {
  testbed: Testbed;
  install: Install;
  timeoutSeconds: number;
  /** The relative path to the pnpm store, on which tsc's build info depends. */
  storePath: string;
  /** Failures that either the environment or the solution may have caused. */
  incidents: Set<'timeout' | 'crash'>;
  createCopy(files: FileMap): TempCopy;
  /** Creates an empty directory, which is removed with the executor. */
  createDirectory(): string;
  describeFailure(subject: string, result: CommandResult): string;
}

export interface TempCopy {
  dir: string;
  /** The parent of `dir`, for the grader's own files. */
  scratchDir: string;
  run(command: string | string[], timeoutFactor?: number): Promise<CommandResult>;
}

export function resolveTimeout(options: ExecutorOptions): number {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  if (timeoutSeconds > 0) return timeoutSeconds;
  throw new InputError(`timeoutSeconds must be greater than 0; received ${timeoutSeconds}.`);
}

/** With `isTrusted`, no agent code runs, so the commands may write to Node's compile cache. */
export async function withExecutor<T>(
  testbed: Testbed,
  options: ExecutorOptions & { isTrusted?: boolean },
  callback: (executor: Executor) => Promise<T>,
): Promise<T> {
  const timeoutSeconds = resolveTimeout(options);
  const sandboxed = options.sandbox !== false;
  if (sandboxed) await findSandbox();
  const install = await ensureInstall(testbed.files, options);
  const lease = await acquireLease(options.owner);
  await using cleanup = { [Symbol.asyncDispose]: () => releaseLease(lease) };
  // The sandbox mounts the cached install read-only. Without one, a copy protects it.
  const { store, tools } = sandboxed ? install : await copyInstallTo(install, lease.folder);
  const { compileCache } = install;
  const canWriteCache = options.isTrusted && countEntries(compileCache) < MAX_COMPILE_CACHE_ENTRIES;
  const cacheEnv = sandboxed ? { NODE_COMPILE_CACHE: compileCache } : undefined;
  const createDirectory = (): string => mkdtempSync(join(lease.folder, 'copy-'));
  const incidents: Executor['incidents'] = new Set();
  const createCopy = (files: FileMap): TempCopy => {
    const scratchDir = createDirectory();
    const dir = join(scratchDir, testbed.answerKey.product.slug);
    mkdirSync(dir, { recursive: true });
    writeFiles(dir, files);
    linkDependencies(dir, files, install, store);
    const home = join(scratchDir, '.home');
    mkdirSync(home);
    const path = [join(dir, 'node_modules/.bin'), tools];
    const run: TempCopy['run'] = async (command, timeoutFactor = 1) => {
      const result = await runCommand({
        command: typeof command === 'string' ? inlineScript(command, files) : command,
        cwd: dir,
        env: { ...createEnvironment({ home, path }), TMPDIR: home, NODE_OPTIONS, ...cacheEnv },
        timeoutMs: timeoutFactor * timeoutSeconds * 1000,
        signal: options.signal,
        sandbox: sandboxed && {
          writable: [scratchDir],
          readable: [store, tools],
          mounts: [{ from: compileCache, to: compileCache, writable: canWriteCache }],
          network: 'none',
        },
      });
      if (result.outcome === 'passed') return result;
      assertFreeSpace(scratchDir);
      const wasKilled = (result.exitCode ?? Infinity) >= MIN_SIGNAL_EXIT_CODE;
      if (result.outcome === 'timed-out') incidents.add('timeout');
      else if (wasKilled || RESOURCE_ERROR.test(result.output)) incidents.add('crash');
      return result;
    };
    return { dir, scratchDir, run };
  };
  const describeFailure: Executor['describeFailure'] = (subject, { outcome, output, exitCode }) =>
    outcome === 'timed-out'
      ? `${subject} did not finish in ${timeoutSeconds} s`
      : `${subject} failed: ${output.trim().slice(-500) || `exit code ${exitCode}`}`;
  const state = { testbed, install, timeoutSeconds, incidents };
  const storePath = relative(lease.folder, store);
  return await callback({ ...state, storePath, createCopy, createDirectory, describeFailure });
}

const countEntries = (dir: string): number => readdirSync(dir, { recursive: true }).length;

async function copyInstallTo(install: Install, dir: string): Promise<InstallPaths> {
  const copy = { store: join(dir, 'node_modules/.pnpm'), tools: join(dir, '.bin') };
  await copyInstall(install, copy);
  return copy;
}

export const readScripts = (files: FileMap): Record<string, string> =>
  parsePackageJson(files.get('package.json'))?.scripts ?? {};

export const parseScriptName = (command: string): string | undefined =>
  /^pnpm (?:run )?([\w:-]+)$/.exec(command.trim())?.[1];

/** Replaces `pnpm <script>` with the script, since pnpm's startup is slower than most scripts. */
function inlineScript(command: string, files: FileMap): string {
  const scripts = readScripts(files);
  const name = parseScriptName(command);
  const hasHooks = `pre${name}` in scripts || `post${name}` in scripts;
  return (name && !hasHooks && scripts[name]) || command;
}
