import type { Invocation, WrappedCommand } from './invocation.js';
import { splitLeadingOptions } from './options.js';
import { unwrapPackageManager } from './package-manager.js';
import type { RepositoryView } from './repository.js';

/** Programs that execute their remaining arguments, mapped to their options that take a value. */
const PREFIX_COMMANDS = new Map<string, RegExp | undefined>([
  ['time', undefined],
  ['nohup', undefined],
  ['setsid', undefined],
  ['exec', undefined],
  ['corepack', undefined],
  ['stdbuf', /^-[ioe]$/],
  ['nice', /^-n$/],
  ['sudo', /^-[ug]$/],
  ['xargs', /^-[InPLd]$/],
  ['npx', /^(-p|--package)$/],
  ['pnpx', /^--package$/],
  ['bunx', /^(-p|--package)$/],
]);
const TIMEOUT_OPTIONS_WITH_VALUE = /^(-[sk]|--signal|--kill-after)$/;

/** Returns the commands that a wrapper executes, or undefined if `invocation` is not a wrapper. */
export function unwrapInvocation(
  invocation: Invocation,
  repository: RepositoryView,
): WrappedCommand[] | undefined {
  const [program = '', ...args] = invocation.words;
  if (PREFIX_COMMANDS.has(program)) {
    const [name, ...rest] = splitLeadingOptions(args, PREFIX_COMMANDS.get(program)).rest;
    return name ? [{ command: [name.replace(/(?<=\w)@[\w.^~-]+$/, ''), ...rest] }] : undefined;
  }
  switch (program) {
    case 'timeout':
    case 'gtimeout':
      return [{ command: splitLeadingOptions(args, TIMEOUT_OPTIONS_WITH_VALUE).rest.slice(1) }];
    case 'env':
    case 'cross-env': {
      const { rest } = splitLeadingOptions(args, /^-u$/);
      const programIndex = rest.findIndex((word) => !/^\w+=/.test(word));
      return programIndex === -1 ? undefined : [{ command: rest.slice(programIndex) }];
    }
    case 'command':
      return args[0]?.startsWith('-') ? undefined : [{ command: args }];
    case 'eval':
      return [{ command: args.join(' ') }];
    case 'bash':
    case 'sh':
    case 'zsh':
    case 'dash':
      return unwrapShell(args, invocation.stdin);
    case 'concurrently':
      return splitLeadingOptions(args, /^(-[nc]|--names)$/).rest.map((command) => ({
        command,
        detached: true,
      }));
    case 'pnpm':
    case 'npm':
    case 'yarn':
    case 'bun':
      return unwrapPackageManager(invocation, repository);
    default:
      return undefined;
  }
}

function unwrapShell(args: string[], stdin: string): WrappedCommand[] | undefined {
  const { options, rest } = splitLeadingOptions(args, /^-[a-z]*o$/);
  const flags = options.flat().join(' ');
  const setCommand = /pipefail|-[a-z]*e/.test(flags) ? `set ${flags}\n` : '';
  if (options.some(([name]) => /^-[a-z]*c[a-z]*$/.test(name)))
    return [{ command: setCommand + (rest[0] ?? '') }];
  return rest.length === 0 && stdin ? [{ command: setCommand + stdin }] : undefined;
}
