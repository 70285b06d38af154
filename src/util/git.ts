import { createHash } from 'node:crypto';
import { simpleGit } from 'simple-git';
import { WorkError } from './errors.js';
import type { FileEntry, FileMap } from './files.js';
import { memoizeByIdentity } from './memo.js';

interface GitOptions {
  env?: Record<string, string>;
  /** Settings such as `pack.compression=1`, for this command only. */
  config?: string[];
  input?: string | Buffer;
  /** 'latin1' yields one character for each byte of output. */
  encoding?: 'utf8' | 'latin1';
  signal?: AbortSignal;
}

const IDLE_TIMEOUT_MS = 120_000;

// With these and no HOME, git reads only the repository's configuration.
const ISOLATION_ENV = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_ALLOW_PROTOCOL: 'none',
};

/**
 * Runs git without the user's settings, environment or network, and returns its trimmed output.
 * simple-git waits 50 ms after a command that prints nothing, so prefer verbose flags.
 */
export async function runGit(
  cwd: string,
  args: string[],
  { config = [], input, encoding = 'utf8', signal, ...options }: GitOptions = {},
): Promise<string> {
  const env = { ...ISOLATION_ENV, ...options.env };
  const chunks: Buffer[] = [];
  try {
    await simpleGit({
      baseDir: cwd,
      abort: signal,
      config,
      allowConfig: config.map((setting) => setting.replace(/=.*/s, '')),
      allowEnvironment: Object.keys(env),
      unsafe: { allowUnsafeTemplateDir: true },
      completion: { onExit: false },
      timeout: { block: IDLE_TIMEOUT_MS },
      input: () => input,
      // By default, a failure that prints nothing counts as a success.
      errors: (error, { exitCode }) =>
        error ?? (exitCode ? Buffer.from(`exit code ${exitCode}`) : undefined),
    })
      .env({ PATH: process.env.PATH, ...env })
      .outputHandler((_, stdout) => stdout.on('data', (chunk: Buffer) => chunks.push(chunk)))
      .raw(args);
  } catch (cause) {
    signal?.throwIfAborted();
    const { message } = cause as Error;
    if (message.includes('spawn git ENOENT'))
      throw new GitNotFoundError('git is not on the PATH. Install it.');
    throw new WorkError(`git ${args[0]} failed in ${cwd}: ${message.trim()}`, { cause });
  }
  return Buffer.concat(chunks).toString(encoding).replace(/\n$/, '');
}

export class GitNotFoundError extends WorkError {}

const hashObject = (type: 'blob' | 'tree', content: Buffer): Buffer =>
  createHash('sha1').update(`${type} ${content.length}\0`).update(content).digest();

function hashTreeObject(entries: readonly FileEntry[]): Buffer {
  // Git sorts a directory's name with a trailing slash.
  const children = Map.groupBy(entries, ([path]) => path.slice(0, path.indexOf('/') + 1) || path);
  const rows = [...children]
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .flatMap(([name, group]) => {
      const nested = group.map(([path, content]): FileEntry => [path.slice(name.length), content]);
      return name.endsWith('/')
        ? [Buffer.from(`40000 ${name.slice(0, -1)}\0`), hashTreeObject(nested)]
        : [Buffer.from(`100644 ${name}\0`), hashObject('blob', Buffer.from(nested[0]?.[1] ?? ''))];
    });
  return hashObject('tree', Buffer.concat(rows));
}

/** The id of the git tree object that contains exactly `files`. */
export const getGitTreeId = memoizeByIdentity((files: FileMap): string =>
  hashTreeObject([...files]).toString('hex'),
);
