import { Command } from 'commander';
import { VERSION } from '../util/version.js';

// Each command imports its implementation dynamically, so that --help starts quickly.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', {
  eager: true,
  import: 'default',
});
const HELP_ORDER = ['demo', 'generate', 'list', 'verify', 'prepare', 'grade', 'run', 'report'];

const getHelpIndex = (path: string): number =>
  HELP_ORDER.findIndex((name) => path.endsWith(`/${name}.ts`)) + 1 || HELP_ORDER.length + 1;

/** Registers every command. A usage error is thrown, not printed. */
export function createProgram(): Command {
  const program = new Command('trapbed')
    .description('Measure what keeps coding agents out of traps.')
    .version(VERSION)
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText('after', '\nExample:\n  trapbed demo');
  for (const path of Object.keys(commands).sort((a, b) => getHelpIndex(a) - getHelpIndex(b))) {
    commands[path]?.(program);
  }
  return program;
}
