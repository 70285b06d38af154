import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { WorkError } from '../../util/errors.js';
import { memoizeOnce } from '../../util/memo.js';
import { ISOLATION_ARGS } from './bubblewrap.js';
import type { Sandbox } from './types.js';

const NO_SANDBOX_HINT = 'Inside a disposable container, you can pass --no-sandbox.';

/** Detects the platform's sandbox, once. Throws a WorkError with setup instructions if none works. */
export const findSandbox = memoizeOnce(async (): Promise<Sandbox> => {
  if (process.platform === 'linux') return findBubblewrap();
  if (process.platform === 'darwin')
    return { name: 'sandbox-exec', program: '/usr/bin/sandbox-exec', supportsMounts: false };
  throw new WorkError(`There is no sandbox for ${process.platform}. On Windows, use WSL 2.`);
});

async function findBubblewrap(): Promise<Sandbox> {
  const program = await which('bwrap', { nothrow: true });
  if (!program)
    throw new WorkError(
      `No sandbox was found. Install bubblewrap (apt install bubblewrap, or dnf install bubblewrap). ${NO_SANDBOX_HINT}`,
    );
  const args = ['--ro-bind', '/', '/', ...ISOLATION_ARGS, '/bin/sh', '-c', ':'];
  try {
    await promisify(execFile)(program, args);
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim() || String(error);
    throw new WorkError(
      `bubblewrap cannot start a sandbox here (${cause}). It needs user namespaces: on Ubuntu, allow them with an AppArmor profile for bwrap. ${NO_SANDBOX_HINT}`,
    );
  }
  return { name: 'bubblewrap', program, supportsMounts: true };
}
