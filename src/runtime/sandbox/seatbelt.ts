import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SpawnSpec, SandboxPolicy } from './types.js';

const SYSTEM_PATHS = [
  ...['/bin', '/sbin', '/usr', '/System', '/dev', '/opt/homebrew', '/nix/store'],
  ...['/Library/Apple', '/Library/Developer', '/Applications/Xcode.app'],
  ...['/private/etc', '/private/var/db', '/private/var/select'],
];

const MACH_SERVICES = [
  ...['system.opendirectoryd.libinfo', 'system.opendirectoryd.membership', 'system.logger', 'logd'],
  ...['system.notification_center', 'bsd.dirhelper', 'FSEvents', 'trustd', 'trustd.agent'],
  ...['SystemConfiguration.configd', 'SystemConfiguration.DNSConfiguration'],
].map((name) => `(global-name "com.apple.${name}")`);

const BASE_PROFILE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata pseudo-tty ipc-posix* system-socket)
(allow process-info* signal (target same-sandbox))
(allow mach-lookup ${MACH_SERVICES.join(' ')})
(allow file-read* (literal "/"))
(allow file-write* file-ioctl (regex #"^/dev/(null|zero|tty.*|ptmx|fd/.*|std(out|err))$"))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))`;

const OUTBOUND_RULE =
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))';

/** macOS has no namespaces: file access and signals are restricted, but loopback is shared. */
export function wrapInSeatbelt(
  program: string,
  { argv, env }: SpawnSpec,
  policy: SandboxPolicy,
  tempDirectory: string,
): SpawnSpec {
  const getMountSources = (writable: boolean): string[] =>
    (policy.mounts ?? []).filter((mount) => !!mount.writable === writable).map(({ from }) => from);
  const node = dirname(dirname(process.execPath));
  const rules: [action: string, paths: string[]][] = [
    ['allow file-read*', [...SYSTEM_PATHS, join(node, 'bin'), join(node, 'lib')]],
    ['allow file-read*', [...policy.readable, ...getMountSources(false)]],
    ['allow file* network*', [tempDirectory, ...policy.writable, ...getMountSources(true)]],
    ['deny file*', policy.hidden ?? []],
  ];
  const grants = rules.flatMap(([action, paths]) =>
    paths.filter(existsSync).map((path) => ({ action, path: realpathSync(path) })),
  );
  const profile = [
    BASE_PROFILE,
    policy.network === 'outbound' ? OUTBOUND_RULE : '',
    ...grants.map(({ action }, index) => `(${action} (subpath (param "P${index}")))`),
  ].join('\n');
  // Paths are passed as parameters, so that they cannot inject profile rules.
  const parameters = grants.flatMap(({ path }, index) => ['-D', `P${index}=${path}`]);
  return {
    argv: [program, '-p', profile, ...parameters, ...argv],
    env: { ...env, TMPDIR: tempDirectory },
  };
}
