import { realpathSync } from 'node:fs';
import { networkInterfaces, userInfo } from 'node:os';
import which from 'which';

const isOffline = Object.keys(networkInterfaces()).join() === 'lo';
const hasTemporaryHome = process.env.HOME !== userInfo().homedir;
const usesPinnedClis = ['claude', 'codex', 'gemini', 'opencode'].every((name) =>
  realpathSync(which.sync(name)).startsWith(`${import.meta.dirname}/node_modules/`),
);

if (!isOffline || !hasTemporaryHome || !usesPinnedClis)
  throw new Error('These tests start real agent CLIs. Run them through test/agents/offline.sh.');
