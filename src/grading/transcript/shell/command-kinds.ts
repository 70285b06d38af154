import type { AnswerKey, CommandKind } from '../../../testbed/key.js';
import type { Invocation } from './invocation.js';
import { getOperands } from './options.js';
import type { RepositoryView } from './repository.js';
import { createShellState, extractInvocations } from './walk.js';

/** Programs whose outcome can be inferred from their output. */
export type CheckerName = 'tsc' | 'eslint' | 'vitest';

/** The package scripts of every testbed, whichever traps are enabled. */
const STANDARD_SCRIPTS: [name: string, kind: CommandKind][] = [
  ['seed', 'seed'],
  ['dev', 'server'],
  ['start', 'server'],
  ['test:e2e', 'e2e'],
];
const E2E_ARGUMENT = /^(?!--exclude).*\be2e\b/;
const INFO_FLAGS = /^(-h|--help|-v|--version|--init|--showConfig|--print-config|--listFilesOnly)$/;
const RUNTIME_OPTIONS_WITH_VALUE =
  /^(-[rep]|--(import|require|loader|env-file|tsconfig|eval|print))$/;

export function identifyChecker(invocation: Invocation): CheckerName | undefined {
  const { words } = invocation;
  const name = /node_modules\/.*\b(tsc|eslint|vitest)(\.m?js)?$/.exec(words[1] ?? '');
  const program = (words[0] === 'node' && name?.[1]) || words[0];
  if (words.some((word) => INFO_FLAGS.test(word))) return undefined;
  if (program === 'vitest') return /^(list|init)$/.test(words[1] ?? '') ? undefined : program;
  return program === 'tsc' || program === 'eslint' ? program : undefined;
}

/** Returns a function that maps an invocation to the command kinds that the key's signals use. */
export function createCommandClassifier(
  repository: RepositoryView,
  { commands, generated }: AnswerKey,
): (invocation: Invocation) => CommandKind[] {
  const expandLine = (line: string): Invocation[] =>
    extractInvocations(line, createShellState(repository.root), repository);
  const kindByScript = new Map(STANDARD_SCRIPTS);
  for (const { command } of generated) {
    const script = expandLine(command).at(-1)?.scripts[0];
    if (script) kindByScript.set(script, 'gen');
  }
  // Executing a script's file directly has the same kind as running the script.
  const kindByFile = new Map<string, CommandKind>();
  for (const [script, kind] of kindByScript)
    for (const invocation of expandLine(`pnpm run ${script}`)) {
      const file = getExecutedFile(invocation, repository);
      const innermostKind = kindByScript.get(invocation.scripts.at(-1) ?? '');
      if (file && innermostKind === kind) kindByFile.set(file, kind);
    }

  return (invocation) => {
    const { words, scripts } = invocation;
    const checker = identifyChecker(invocation);
    const scriptKind = scripts.flatMap((name) => kindByScript.get(name) ?? []).at(-1);
    if (checker === 'vitest') {
      const isE2e = scriptKind === 'e2e' || words.some((word) => E2E_ARGUMENT.test(word));
      const kind = isE2e && !words.includes('--exclude') ? 'e2e' : 'test';
      const watchesByDefault = commands.vitestWatches && kind === 'test';
      return isWatchMode(words, watchesByDefault) ? ['watcher', kind] : [kind];
    }
    if (checker) return words.some(isWatchFlag) ? ['watcher'] : ['check'];
    if (words[0] === 'playwright' && words[1] === 'test') return ['e2e'];
    if (words[0] === 'vite') return words.includes('build') ? [] : ['server'];
    const kind = scriptKind ?? kindByFile.get(getExecutedFile(invocation, repository) ?? '');
    return kind ? [kind] : [];
  };
}

/** Returns the absolute path of the file that is executed, directly or by an interpreter. */
export function getExecutedFile(
  { words, cwd }: Invocation,
  repository: RepositoryView,
): string | undefined {
  const [program = '', ...args] = words;
  if (program.includes('/')) return repository.toAbsolutePath(program, cwd);
  if (!/^(node|tsx|ts-node|python3?|bash|sh)$/.test(program)) return undefined;
  if (args.some((arg) => /^(-[cepm]|--eval|--print|-)$/.test(arg))) return undefined;
  const file = getOperands(args, RUNTIME_OPTIONS_WITH_VALUE).find((word) => word !== 'watch');
  return file && repository.toAbsolutePath(file, cwd);
}

const isWatchFlag = (word: string): boolean => /^(-w|--watch(=true)?)$/.test(word);

/** Mirrors vitest: arguments after `--` are not options, and `run --watch` enables watch mode. */
function isWatchMode(words: string[], byDefault: boolean): boolean {
  const args = words.slice(1, words.includes('--') ? words.indexOf('--') : undefined);
  const joined = args.join(' ');
  if (/(^| )(--run|--no-watch|--watch[= ]false)( |$)/.test(joined)) return false;
  if (args.some(isWatchFlag)) return true;
  const subcommand = getOperands(args, /^(-[ct]|--(config|project|reporter|root|dir))$/)[0];
  return subcommand === 'watch' || subcommand === 'dev' || (byDefault && subcommand !== 'run');
}
