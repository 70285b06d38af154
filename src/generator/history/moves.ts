import { posix } from 'node:path';
import type { Random } from '../plan/random.js';
import type { Repository } from '../traps/define.js';
import type { Draft } from '../tree/draft.js';
import { findFirstChange, listCommits, toMergeUnit } from './planned-commit.js';
import type { CommitMessageParts, FileRewrite, MergeUnit, PathMove } from './planned-commit.js';
import { addChanges, rewriteCommits } from './rewrite.js';

type RenameCommit = CommitMessageParts & { move: PathMove };

function createMove(oldPath: string, newPath: string, rewrite: FileRewrite = (text) => text) {
  return { oldPath, newPath, rewrite };
}

/** Returns the relative import prefix from the file at `path` to `directory`: `./`, `../lib/`. */
function getImportPrefix(path: string, directory: string): string {
  const prefix = posix.join(posix.relative(`/${posix.dirname(path)}`, `/${directory}`), './');
  return prefix.startsWith('.') ? prefix : `./${prefix}`;
}

const RENAMES: readonly RenameCommit[] = [
  {
    type: 'docs',
    summary: 'rename NOTES.md to what it is',
    move: createMove('NOTES.md', 'TODO.md'),
  },
  {
    type: 'docs',
    summary: 'rename docs/adr to docs/decisions',
    body: 'Nobody outside the team knew what the letters stood for.',
    move: createMove('docs/adr/', 'docs/decisions/'),
  },
  {
    type: 'refactor',
    summary: 'call the API entry point server.ts',
    move: createMove('packages/api/src/main.ts', 'packages/api/src/server.ts', (text, path) =>
      path === 'packages/api/package.json' ? text.replaceAll('/server.ts', '/main.ts') : text,
    ),
  },
];

/** Moves the directory `oldPath` to the source directory of the new package `name`. */
export function createPackageExtraction(slug: string, name: string, oldPath: string): PathMove {
  const newPath = `packages/${name}/src/`;
  const specifier = `'@${slug}/${name}/`;
  const formatRootPath = (path: string): string => `'${path.slice(0, -1).replace(/[^/]+/g, '..')}'`;
  return createMove(oldPath, newPath, (text, path) => {
    if (path.startsWith(newPath)) {
      return text.replace(formatRootPath(newPath), formatRootPath(oldPath));
    }
    if (!/\.tsx?$/.test(path)) return text;
    let prefix: string | undefined;
    return text
      .replaceAll(newPath, oldPath)
      .replaceAll(specifier, () => (prefix ??= `'${getImportPrefix(path, oldPath)}`));
  });
}

/** Renames a module's request schema file, which only files in its own directory import. */
function createInputsRename({ path }: Draft, random: Random): RenameCommit {
  const [directory, stem] = [posix.dirname(path), posix.basename(path, '.ts')];
  const oldStem = random.pick(['dto', 'requests', 'payloads']);
  return {
    type: 'refactor',
    summary: random.pick([`rename ${oldStem}.ts to ${stem}.ts`, `better name for ${oldStem}.ts`]),
    move: createMove(`${directory}/${oldStem}.ts`, path, (text, importer) => {
      if (!importer.startsWith(`${directory}/`)) return text;
      const prefix = getImportPrefix(importer, directory);
      return text.replace(`'${prefix}${stem}'`, `'${prefix}${oldStem}'`);
    }),
  };
}

export function addRenameCommits(units: MergeUnit[], repository: Repository, random: Random): void {
  const inputs = repository.drafts.filter(({ roles }) => roles.join() === 'inputs');
  const renames = [
    ...random.sample(RENAMES, 2),
    ...random.sample(inputs, 1).map((draft) => createInputsRename(draft, random)),
  ];
  for (const rename of renames) {
    const path = repository.files.keys().find((other) => other.startsWith(rename.move.newPath));
    const firstIndex = findFirstChange(units, path ?? '');
    const author = units[firstIndex]?.commits[0].author;
    const index = Math.min(firstIndex + random.int(5, 40), units.length - 1);
    if (!author || index <= firstIndex) continue;
    units.splice(index, 0, toMergeUnit({ ...rename, author, files: new Map() }));
  }
}

/** Must be the last pass: the others identify each file by its final path. */
export function applyMoves(units: readonly MergeUnit[]): void {
  const commits = listCommits(units);
  for (const [index, commit] of commits.entries()) {
    if (!commit.move) continue;
    const { newPath, oldPath, rewrite } = commit.move;
    const toOldPath = (path: string): string =>
      path.startsWith(newPath) ? oldPath + path.slice(newPath.length) : path;
    const ancestors = commits.slice(0, index);
    for (const ancestor of ancestors) ancestor.dependencies = ancestor.dependencies?.map(toOldPath);
    addChanges(commit, rewriteCommits(ancestors, rewrite, toOldPath));
  }
}
