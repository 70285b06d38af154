import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { HARNESSES } from './package.js';

// Stands in for a container: this machine's system and Node, read-only, and empty directories besides.

const WRITABLE_DIRECTORIES = ['home', 'logs', 'opt', 'solution', 'tests', 'tmp', 'workspace'];
const SYSTEM = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib64'];
const HOST_NODE = dirname(dirname(process.execPath));
const REGISTRY_VARIABLES = /^((https?|no)_proxy|node_extra_ca_certs)$/i;

export interface RunOptions {
  cwd?: string;
  /** Only for steps that install packages. Any other sees loopback alone. */
  registry?: boolean;
  /** The major version of the Node on the PATH, if not the host's. */
  nodeVersion?: 22 | 24;
}

export async function openContainer(root: string) {
  for (const name of WRITABLE_DIRECTORIES) mkdirSync(join(root, name), { recursive: true });
  const npm = async (name: string) => (await execa('npm', ['config', 'get', name])).stdout;
  const [registryUrl, npmCache] = await Promise.all([npm('registry'), npm('cache')]);
  const certificates = process.env.NODE_EXTRA_CA_CERTS;
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => REGISTRY_VARIABLES.test(name)),
    ),
    HOME: '/home',
    NO_COLOR: '1',
    npm_config_prefix: '/home/global',
    npm_config_registry: registryUrl,
    npm_config_update_notifier: 'false',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
  };
  const run = (
    command: string[],
    { cwd = '/', registry = false, nodeVersion }: RunOptions = {},
  ) => {
    const node = nodeVersion ? join(HARNESSES, `.node-${nodeVersion}`) : HOST_NODE;
    const PATH = `/home/global/bin:${node}/bin:/usr/bin:/bin`;
    return execa(
      'bwrap',
      [
        ...WRITABLE_DIRECTORIES.flatMap((name) => ['--bind', join(root, name), `/${name}`]),
        ...[...SYSTEM, node, certificates ?? []]
          .flat()
          .flatMap((path) => ['--ro-bind-try', path, path]),
        ...(registry ? ['--bind', npmCache, '/home/.npm'] : ['--unshare-net']),
        ...['--dev', '/dev', '--proc', '/proc', '--unshare-pid', '--die-with-parent'],
        ...['--chdir', cwd, '--', ...command],
      ],
      { env: { ...env, PATH }, extendEnv: false, all: true, reject: false, stdin: 'ignore' },
    );
  };
  return { run, path: (inside: string) => join(root, inside) };
}

export type Container = Awaited<ReturnType<typeof openContainer>>;

/** Lists the files that would give the trap or its key away, outside the package stores. */
export const FIND_LEAKS =
  "grep -rliE 'trapbed|answerKey' /workspace /opt /tmp /tests /solution --exclude-dir=node_modules || true; " +
  "find /workspace /opt /tmp /tests /solution -name 'trapbed*' -o -name 'key.json*' -o -name '*.bundle'";
