import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { toShortHash } from './hash.js';

const FOREIGN_MAX_AGE_MS = 7 * 86_400_000;

// Containers can share a directory and a host name but have separate PID namespaces.
const PID_NAMESPACE = toShortHash(
  hostname() + (process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : ''),
);

/** Tags this process's temporary files, so that another process can remove them after a crash. */
export const PROCESS_ID = `${process.pid}.${PID_NAMESPACE}`;

/**
 * Whether the process that `processId` names has exited. One in another PID namespace cannot be
 * checked, and counts as exited a week after `createdMs`.
 */
export function hasExited(processId: string, createdMs = Date.now()): boolean {
  const [pid, namespace = PID_NAMESPACE] = processId.split('.');
  if (namespace !== PID_NAMESPACE) return Date.now() - createdMs > FOREIGN_MAX_AGE_MS;
  try {
    return !process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EPERM';
  }
}
