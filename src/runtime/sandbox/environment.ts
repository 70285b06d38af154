import { delimiter, dirname } from 'node:path';

const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin', '/usr/sbin', '/sbin'];

/** Inherits nothing from `process.env`. `path` precedes Node's and the system's directories. */
export function createEnvironment(options: {
  home: string;
  path?: string | readonly string[];
}): Record<string, string> {
  const { home, path = [] } = options;
  const extraDirs = typeof path === 'string' ? path.split(delimiter) : path;
  const dirs = new Set([...extraDirs, dirname(process.execPath), ...SYSTEM_PATH].filter(Boolean));
  return {
    HOME: home,
    PATH: [...dirs].join(delimiter),
    SHELL: '/bin/bash',
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    TZ: 'UTC',
    TERM: 'dumb',
    NO_COLOR: '1',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    npm_config_update_notifier: 'false',
  };
}
