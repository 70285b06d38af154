import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { deduplicate, sortBy } from '../../util/collections.js';
import { isWithin } from '../../util/files.js';
import { memoizeOnce } from '../../util/memo.js';
import type { SpawnSpec, Mount, SandboxPolicy } from './types.js';

// Without capabilities, file modes also apply to root.
export const ISOLATION_ARGS = [
  ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
  ...['--proc', '/proc', '--dev', '/dev'],
];

const PROGRAM_DIRECTORIES = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'];

// Not all of /usr or /etc: /usr/src can contain projects, and /etc agent configuration.
const SYSTEM_PATHS = [
  ...['/', '/usr', '/usr/local'].flatMap((root) =>
    PROGRAM_DIRECTORIES.map((name) => join(root, name)),
  ),
  ...[
    ...['alternatives', 'ld.so.cache', 'ld.so.conf', 'ld.so.conf.d', 'os-release', 'fonts'],
    ...['passwd', 'group', 'hosts', 'nsswitch.conf', 'services', 'protocols'],
    ...['ssl/certs', 'ssl/cert.pem', 'ssl/openssl.cnf', 'ca-certificates', 'crypto-policies'],
    ...['pki/ca-trust', 'pki/tls/certs', 'pki/tls/cert.pem'],
  ].map((name) => `/etc/${name}`),
  '/nix/store',
  ...['Cellar', 'lib', 'opt'].map((name) => `/home/linuxbrew/.linuxbrew/${name}`),
];

/** The arguments of one bubblewrap mount; the last is the path inside the sandbox. */
type MountOperation = string[];

/** Passes the options through a file descriptor, which keeps host paths out of the process list. */
export function wrapInBubblewrap(
  program: string,
  { argv, env }: SpawnSpec,
  cwd: string,
  policy: SandboxPolicy,
): SpawnSpec {
  const mounts: Mount[] = [
    ...policy.readable.map((path) => ({ from: path, to: path })),
    ...policy.writable.map((path) => ({ from: path, to: path, writable: true })),
    ...(policy.mounts ?? []),
  ];
  const binds = [...getSystemMounts(), ...mounts.map(toBindOperation)];
  const operations = [['--tmpfs', '/tmp'], ...binds, ...maskPaths(policy.hidden ?? [], binds)];
  const bwrapArgs = [
    ...ISOLATION_ARGS,
    ...sortBy(operations, getPathDepth).flat(),
    ...['--remount-ro', '/', '--chdir', cwd],
  ];
  return {
    argv: [program, '--args', '3', '--', ...argv],
    env,
    bwrapArgs: bwrapArgs.map((word) => `${word}\0`).join(''),
  };
}

/** Mounts the system directories, Node and npm, but no other global package. */
const getSystemMounts = memoizeOnce((): MountOperation[] => {
  const prefix = dirname(dirname(process.execPath));
  const filterExisting = (paths: string[]): string[] => deduplicate(paths).filter(existsSync);
  const node = [
    process.execPath,
    ...['bin/npm', 'bin/npx', 'lib'].map((name) => join(prefix, name)),
  ].filter((path) => !SYSTEM_PATHS.some((directory) => isWithin(directory, path)));
  const globals = filterExisting(
    ['/usr', '/usr/local', prefix].map((root) => `${root}/lib/node_modules`),
  );
  return [
    ...filterExisting([...SYSTEM_PATHS, ...node]).map(mirrorHostPath),
    ...globals.map((directory) => ['--tmpfs', directory]),
    ...filterExisting(globals.map((directory) => join(directory, 'npm'))).map(mirrorHostPath),
  ];
});

function mirrorHostPath(path: string): MountOperation {
  return lstatSync(path).isSymbolicLink() && !path.startsWith('/etc/')
    ? ['--symlink', readlinkSync(path), path]
    : ['--ro-bind', path, path];
}

function toBindOperation({ from, to, writable }: Mount): MountOperation {
  return [writable ? '--bind' : '--ro-bind', from, to];
}

/**
 * Mounts a tmpfs over each of `paths` that `binds` expose. Masking any other path would create it,
 * and so reveal its name.
 */
function maskPaths(paths: string[], binds: MountOperation[]): MountOperation[] {
  const hidden = paths.filter(existsSync).map((path) => realpathSync(path));
  if (hidden.length === 0) return [];
  return binds.flatMap(([kind, from = '', to = '']) => {
    if (!kind?.endsWith('bind') || !existsSync(from)) return [];
    const source = realpathSync(from);
    return hidden
      .filter((path) => isWithin(source, path))
      .map((path) => ['--tmpfs', join(to, path.slice(source.length))]);
  });
}

const getPathDepth = (mount: MountOperation): number => mount.at(-1)?.split(sep).length ?? 0;
