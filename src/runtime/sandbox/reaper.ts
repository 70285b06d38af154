import { spawn } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MARKER_VARIABLE = 'SHELL_SESSION_ID';

// Runs as a separate process that blocks until EOF on stdin, so it also works after `kill -9`.
// Kills the command's process group, then every process that has the marker in its environment.
const SCRIPT = `
read -r mark; read -r group; read -r _
[ -n "$group" ] && kill -KILL "-$group"
[ -d "$SCRATCH" ] && rm -rf "$SCRATCH"
[ -n "$mark" ] || exit 0
marked() {
  if [ -d /proc/self ]; then grep -lsF "$mark" /proc/[0-9]*/environ | cut -d/ -f3
  else ps -AEww -o pid= -o command= | while read -r pid rest; do
    case "$rest" in (*"$mark"*) echo "$pid";; esac
  done; fi
}
for _ in 1 2 3 4 5; do
  pids=$(marked); [ -n "$pids" ] || break
  kill -KILL $pids
done`;

export interface Reaper {
  /** Variables to add to the command's environment. */
  env: Record<string, string>;
  watchGroup(groupId: number): void;
  /** The path is chosen before the reaper starts, so the directory is removed even after a kill. */
  createTempDirectory(): Promise<string>;
  /** Kills every process of the command, and removes the temporary directory. */
  reap(): Promise<void>;
}

/** With `hasPidNamespace`, the kernel kills orphaned processes, so the marker is not used. */
export function startReaper(hasPidNamespace: boolean): Reaper {
  const id = randomUUID();
  // Short, because unix socket paths have a length limit.
  const tempDirectory = join(tmpdir(), `tmp-${randomBytes(5).toString('hex')}`);
  const child = spawn('/bin/sh', ['-c', SCRIPT], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin', SCRATCH: tempDirectory },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const exited = once(child, 'exit');
  child.stdin.on('error', () => {}).write(hasPidNamespace ? '\n' : `${MARKER_VARIABLE}=${id}\n`);
  return {
    env: hasPidNamespace ? {} : { [MARKER_VARIABLE]: id },
    watchGroup: (groupId) => void child.stdin.write(`${groupId}\n`),
    createTempDirectory: () => mkdir(tempDirectory, { mode: 0o700 }).then(() => tempDirectory),
    async reap() {
      child.stdin.end();
      await exited;
    },
  };
}
