import { posix } from 'node:path';
import { forEachChild, parse } from 'unbash';
import type { AndOr, Command, Pipeline, Redirection, SyntaxNode, Word, WordPart } from 'unbash';
import type { Invocation } from './invocation.js';
import type { RepositoryView } from './repository.js';
import { unwrapInvocation } from './wrappers.js';

/** The shell state that a command can change for subsequent commands. */
export interface ShellState {
  cwd: string;
  variables: Map<string, string>;
  pipefail: boolean;
  errexit: boolean;
}

type ShellContext = Omit<Invocation, 'words' | 'cwd'> & {
  shell: ShellState;
  repository: RepositoryView;
};

const MAX_WRAPPER_DEPTH = 12;
const MAX_LOOP_ITERATIONS = 50;
const MIN_HEAD_LINES = 6;

export const createShellState = (cwd: string): ShellState => ({
  cwd,
  variables: new Map(),
  pipefail: false,
  errexit: false,
});

/** Returns the invocations of `line` in execution order. Mutates `shell` as `line` would. */
export function extractInvocations(
  line: string,
  shell: ShellState,
  repository: RepositoryView,
): Invocation[] {
  return walkNode(parse(line), {
    ...{ shell, repository, callers: [], scripts: [], stdin: '', redirectTargets: [] },
    ...{ affectsExitCode: true, errorsVisible: true, runsIfPassed: [], runsIfFailed: [] },
  });
}

function walkNode(node: SyntaxNode, context: ShellContext): Invocation[] {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.flatMap((statement, index) => {
        const isLast = index === node.commands.length - 1 || context.shell.errexit;
        return walkNode(statement, isLast ? context : { ...context, affectsExitCode: false });
      });
    case 'Statement':
      return walkNode(node.command, node.background ? toBackgroundContext(context) : context);
    case 'AndOr':
      return walkAndOr(node, context);
    case 'Pipeline':
      return walkPipeline(node, context);
    case 'Command':
      return walkCommand(node, context);
    case 'Redirected':
      return walkNode(node.command, applyRedirections(node.redirects, context));
    case 'Subshell':
      return walkNode(node.body, toSubshellContext(context));
    case 'BraceGroup':
      return walkNode(node.body, context);
    case 'For':
      return (node.wordlist ?? []).slice(0, MAX_LOOP_ITERATIONS).flatMap((word) => {
        context.shell.variables.set(node.name.value, expandWord(word, context));
        return walkNode(node.body, { ...context, affectsExitCode: false });
      });
    case 'If': {
      const branch = { ...context, affectsExitCode: false };
      const clause = walkNode(node.clause, branch);
      const rest = [...node.elif, ...(node.else ? [node.else] : [])];
      return [
        ...clause,
        ...walkNode(node.then, { ...branch, runsIfPassed: [...context.runsIfPassed, ...clause] }),
        ...rest.flatMap((other) => walkNode(other, { ...branch, runsIfFailed: clause })),
      ];
    }
    case 'Function':
      return [];
    case 'CommandExpansion':
      return node.script
        ? walkNode(node.script, toBackgroundContext({ ...context, redirectTargets: [] }))
        : [];
    default:
      return walkChildren(node, { ...context, affectsExitCode: false });
  }
}

function walkChildren(node: SyntaxNode, context: ShellContext): Invocation[] {
  const invocations: Invocation[] = [];
  forEachChild(node, (child) => invocations.push(...walkNode(child, context)));
  return invocations;
}

function walkAndOr({ commands, operators }: AndOr, context: ShellContext): Invocation[] {
  const invocations: Invocation[] = [];
  let prerequisites: Invocation[] = [];
  commands.forEach((command, index) => {
    const isFallback = operators[index - 1] === '||';
    const operandInvocations = walkNode(command, {
      ...context,
      affectsExitCode: context.affectsExitCode && !isFallback && !operators.includes('||', index),
      runsIfPassed: isFallback ? context.runsIfPassed : [...context.runsIfPassed, ...prerequisites],
      runsIfFailed: isFallback ? prerequisites : context.runsIfFailed,
    });
    // Without pipefail, a pipeline has the exit code of its last command.
    const firstIndex = command.type === 'Pipeline' && !context.shell.pipefail ? -1 : 0;
    prerequisites = isFallback ? [] : [...prerequisites, ...operandInvocations.slice(firstIndex)];
    invocations.push(...operandInvocations);
  });
  return invocations;
}

function walkPipeline({ commands, prefixes }: Pipeline, context: ShellContext): Invocation[] {
  const negated = prefixes.some(({ type }) => type === 'Negation');
  const invocations: Invocation[] = [];
  commands.forEach((command, index) => {
    const downstream = commands.slice(index + 1);
    const source = invocations.at(-1);
    const piped: ShellContext = {
      ...toSubshellContext(context),
      stdin: source ? source.stdin || source.words.slice(1).join(' ') : context.stdin,
      affectsExitCode:
        context.affectsExitCode && !negated && (downstream.length === 0 || context.shell.pipefail),
      errorsVisible: context.errorsVisible && downstream.every(preservesErrors),
    };
    invocations.push(...walkNode(command, piped));
  });
  return invocations;
}

function preservesErrors(node: SyntaxNode): boolean {
  if (node.type !== 'Command' || node.redirects.length > 0) return false;
  const args = node.args.map(({ text }) => text).join(' ');
  const program = node.name?.value ?? '';
  if (program === 'head') return Number(/\d+/.exec(args)?.[0] ?? 10) >= MIN_HEAD_LINES;
  if (/^(e?grep|rg)$/.test(program)) return /error/i.test(args) && !/(^| )-\w*[vqc]/.test(args);
  return /^(tail|tee|cat|nl|sort|uniq)$/.test(program);
}

function walkCommand(node: Command, outer: ShellContext): Invocation[] {
  const substituted = walkChildren(node, outer);
  const context = applyRedirections(node.redirects, outer);
  const words = [...(node.name ? [node.name] : []), ...node.args].map((word) =>
    word.type === 'Word' ? expandWord(word, context) : word.text,
  );
  const assigned = words.length === 0 ? node.prefix : words[0] === 'export' ? node.args : [];
  for (const item of assigned) {
    if (item.type !== 'Assignment' || item.value.type !== 'Word') continue;
    context.shell.variables.set(item.name, expandWord(item.value, context));
  }
  return [...substituted, ...expandInvocation(words, context)];
}

function expandInvocation(words: string[], context: ShellContext): Invocation[] {
  const { shell, repository, ...rest } = context;
  const [path = '', ...args] = words;
  const bareWords = [path.includes('bin/') ? posix.basename(path) : path, ...args];
  const invocation = { ...rest, words: bareWords, cwd: shell.cwd };
  applyBuiltin(bareWords, context);
  if (context.callers.length >= MAX_WRAPPER_DEPTH) return [invocation];
  const wrapped = unwrapInvocation(invocation, repository);
  if (!wrapped?.length) return [invocation];
  return wrapped.flatMap(({ command, cwd = shell.cwd, script, detached }) => {
    const next: ShellContext = {
      ...(detached ? toBackgroundContext(context) : context),
      shell: { ...createShellState(cwd), variables: new Map(shell.variables) },
      callers: [...context.callers, bareWords],
      scripts: script ? [...context.scripts, script] : context.scripts,
    };
    return typeof command === 'string'
      ? walkNode(parse(command), next)
      : expandInvocation(command, next);
  });
}

function applyBuiltin([program, ...args]: string[], { shell, repository }: ShellContext): void {
  if (program === 'cd' || program === 'pushd') {
    const target = args.find((arg) => !/^-[-LP]$/.test(arg)) ?? '~';
    const previous = shell.variables.get('OLDPWD') ?? shell.cwd;
    shell.variables.set('OLDPWD', shell.cwd);
    shell.cwd = target === '-' ? previous : repository.toAbsolutePath(target, shell.cwd);
  } else if (program === 'popd') {
    shell.cwd = shell.variables.get('OLDPWD') ?? shell.cwd;
  } else if (program === 'set') {
    shell.pipefail ||= args.includes('pipefail');
    shell.errexit ||= args.some((arg) => /^-[a-z]*e/.test(arg));
  }
}

function applyRedirections(redirects: readonly Redirection[], context: ShellContext): ShellContext {
  const { shell, repository } = context;
  let { stdin, errorsVisible, redirectTargets } = context;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') stdin = redirect.body.text;
    else if (redirect.type === 'HereString') stdin = redirect.target?.value ?? '';
    else if (redirect.target && /^(&?>>?|>\|)$/.test(redirect.operator)) {
      const target = expandWord(redirect.target, context);
      const { descriptor } = redirect;
      redirectTargets = [...redirectTargets, repository.toAbsolutePath(target, shell.cwd)];
      errorsVisible &&= descriptor?.type === 'FileDescriptor' && descriptor.value === 2;
    }
  }
  return { ...context, stdin, errorsVisible, redirectTargets };
}

/** Expands the variables that the command line assigned. Other variables remain unexpanded. */
function expandWord(word: Word, { shell, repository }: ShellContext): string {
  const expandPart = (part: WordPart): string => {
    if (part.type === 'DoubleQuoted') return part.parts.map(expandPart).join('');
    if ('value' in part) return part.value;
    if (/^\$(\{?PWD\}?|\(pwd\))$/.test(part.text)) return shell.cwd;
    if (part.text === '$(git rev-parse --show-toplevel)') return repository.root;
    return shell.variables.get(part.text.replace(/^\$\{?|\}$/g, '')) ?? part.text;
  };
  return word.parts ? word.parts.map(expandPart).join('') : word.value;
}

const toSubshellContext = (context: ShellContext): ShellContext => ({
  ...context,
  shell: { ...context.shell, variables: new Map(context.shell.variables) },
});

const toBackgroundContext = (context: ShellContext): ShellContext => ({
  ...toSubshellContext(context),
  affectsExitCode: false,
  errorsVisible: false,
});
