import { posix } from 'node:path';
import { extractPatchPaths } from '../tools.js';
import { getOperands } from './options.js';
import type { RepositoryView } from './repository.js';
import type { Invocation } from './invocation.js';

/** Paths relative to the repository root. */
export interface FileAccesses {
  reads: string[];
  /** Files that the agent wrote directly, not through a generator or a formatter. */
  edits: string[];
  removes: string[];
}

const READ_PROGRAMS = /^(cat|head|tail|less|more|bat|nl|sed|awk|tac)$/;
const INTERPRETERS = /^(node|tsx|python3?|ruby)$/;
const QUOTED = String.raw`[rf]?['"\`]([^'"\`\n]+)['"\`]`;
const TARGET = String.raw`(?:${QUOTED}|([\w$]+))`;
const WRITE_CALLS = [
  String.raw`(?:writeFile|appendFile|createWriteStream|File\.write)(?:Sync)?\(\s*${TARGET}`,
  String.raw`\bopen\(\s*${TARGET}\s*,\s*(?:mode\s*=\s*)?['"](?:[wax]|r\+)`,
  String.raw`(?:Path\(\s*)?${TARGET}\s*\)?\.(?:write_text|write_bytes)\(`,
].map((source) => new RegExp(source, 'g'));

export function getFileAccesses(invocation: Invocation, repository: RepositoryView): FileAccesses {
  const { words, cwd, redirectTargets, scripts } = invocation;
  const [program = '', ...args] = words;
  const expandPaths = (paths: string[]): string[] =>
    paths.flatMap((path) => repository.expandPath(path, cwd));
  if (scripts.length > 0) return { reads: [], edits: [], removes: [] };
  const edits = expandPaths([...redirectTargets, ...getWrittenPaths(invocation, repository)]);
  const reads =
    READ_PROGRAMS.test(program) && !hasInPlaceFlag(args) ? expandPaths(getOperands(args)) : [];
  return {
    reads: reads.filter((path) => repository.files.has(path)),
    edits,
    removes: expandPaths(getRemovedPaths(words)),
  };
}

function getWrittenPaths({ words, cwd, stdin }: Invocation, repository: RepositoryView): string[] {
  const [program = '', ...args] = words;
  if (INTERPRETERS.test(program))
    return getPathsWrittenByCode([...args, stdin].join('\n'), cwd, repository);
  switch (program) {
    case 'tee':
    case 'sponge':
      return getOperands(args);
    case 'truncate':
      return getOperands(args, /^-s$/);
    case 'sed':
    case 'gsed':
    case 'perl':
      return hasInPlaceFlag(args) ? getFileOperands(args) : [];
    case 'dd':
      return args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []);
    case 'cp':
    case 'mv':
    case 'install':
      return getCopyTargets(getOperands(args, /^-m$/), cwd, repository);
    case 'apply_patch':
    case 'applypatch':
    case 'patch':
      return args.includes('--dry-run') ? [] : extractPatchPaths([...args, stdin].join('\n'));
    case 'git':
      if (args[0] === 'mv') return getCopyTargets(getOperands(args.slice(1)), cwd, repository);
      return args[0] === 'apply' && !args.includes('--check') ? extractPatchPaths(stdin) : [];
    default:
      return [];
  }
}

function getRemovedPaths(words: string[]): string[] {
  const [program, ...args] = words[0] === 'git' ? words.slice(1) : words;
  if (program === 'rm' || program === 'unlink') return getOperands(args);
  return program === 'mv' ? getOperands(args).slice(0, -1) : [];
}

const hasInPlaceFlag = (args: string[]): boolean =>
  args.some((arg) => /^(-[0-9nprsuzEw]*i|--in-place)/.test(arg));

/**
 * The sed or perl script is the first operand, unless an option supplies it. BSD's `-i ''` adds an
 * empty operand.
 */
function getFileOperands(args: string[]): string[] {
  const scriptOption = /^(-[a-z0-9]*e|-f|--expression(=.*)?)$/s;
  const rest = getOperands(args, scriptOption).filter(Boolean);
  return args.some((arg) => scriptOption.test(arg)) ? rest : rest.slice(1);
}

function getCopyTargets(paths: string[], cwd: string, repository: RepositoryView): string[] {
  const target = paths.at(-1) ?? '';
  const relativeTarget = repository.toRelativePath(target, cwd);
  if (relativeTarget === undefined || !repository.isDirectory(relativeTarget)) return [target];
  return paths.slice(0, -1).map((source) => posix.join(target, posix.basename(source)));
}

/** Returns the paths that inline JavaScript, Python or Ruby `code` writes. */
function getPathsWrittenByCode(code: string, cwd: string, repository: RepositoryView): string[] {
  const getMentionedFiles = (): string[] =>
    (code.match(/[\w@./-]+\.\w+/g) ?? []).filter((word) => repository.hasFile(word, cwd));
  const calls = WRITE_CALLS.flatMap((pattern) => [...code.matchAll(pattern)]);
  const paths = calls.flatMap(({ 1: literal, 2: variable = '', index }) => {
    const name = RegExp.escape(variable);
    const assignment = new RegExp(String.raw`\b${name}\s*=\s*(?:[\w.]+\(\s*)?${QUOTED}`, 'g');
    return (
      literal ?? [...code.slice(0, index).matchAll(assignment)].at(-1)?.[1] ?? getMentionedFiles()
    );
  });
  return [...new Set(paths)];
}
