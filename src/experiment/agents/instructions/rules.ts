import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { parseJSONC, parseTOML } from 'confbox';
import { findExistingFiles, globFiles, isFile, readConfigFiles } from './scan.js';
import type { InstructionScan, LoadStatusMap } from './scan.js';

// Each rule is checked against the real CLI in test/agents/instructions.offline.ts.

const CODEX_DEFAULT_MAX_BYTES = 32 * 1024;
const MAX_IMPORT_DEPTH = 4;
const ON_DEMAND_REASON = 'once the agent reads a file in that directory';
const USER_FILE_REASON = 'your own, in every repository';

function applyClaudeRules(scan: InstructionScan, statuses: LoadStatusMap): void {
  const { ancestors, subdirectories, home, start } = scan;
  const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
  statuses.markFiles(findExistingFiles(home, ['.claude/CLAUDE.md']), 'loaded', USER_FILE_REASON);
  // Claude Code ignores an empty CLAUDE.md.
  const findNonEmpty = (directories: string | string[]): string[] =>
    findExistingFiles(directories, names).filter((file) => readFileSync(file, 'utf8').trim());
  const projectFiles = findNonEmpty(ancestors).filter((file) => !statuses.has(file));
  statuses.markFiles(projectFiles, 'loaded');
  const ruleFiles = [home, ...ancestors].flatMap((cwd) => globFiles(cwd, '.claude/rules/**/*.md'));
  for (const rule of ruleFiles) {
    const isScoped = /^---\r?\n(?:(?!---).*\r?\n)*?paths:/.test(readFileSync(rule, 'utf8'));
    if (isScoped) statuses.markFiles([rule], 'on-demand', 'for the paths that it lists');
    else statuses.markFiles([rule], 'loaded');
  }
  statuses.markFiles(findNonEmpty(subdirectories), 'on-demand', ON_DEMAND_REASON);
  const fallback = ['AGENTS.md', '.claude/AGENTS.md'];
  if (projectFiles.length === 0) {
    statuses.markFiles(findExistingFiles(ancestors, fallback), 'loaded');
    const unshadowed = subdirectories.filter((directory) => findNonEmpty(directory).length === 0);
    statuses.markFiles(findExistingFiles(unshadowed, fallback), 'on-demand', ON_DEMAND_REASON);
  }
  followImports(scan, statuses);
  for (const file of findExistingFiles([...ancestors, ...subdirectories], fallback)) {
    const preferred = relative(start, findNonEmpty(dirname(file))[0] ?? projectFiles.at(-1) ?? '');
    const reason = `by ${preferred}; put @AGENTS.md in a CLAUDE.md beside it`;
    statuses.markFiles([file], 'shadowed', reason);
  }
}

function applyCodexRules(scan: InstructionScan, statuses: LoadStatusMap): void {
  const { projectAncestors, subdirectories, home, root } = scan;
  const codexHome = process.env.CODEX_HOME || join(home, '.codex');
  const configFiles = [join(codexHome, 'config.toml'), join(root, '.codex/config.toml')];
  const config: { project_doc_max_bytes?: number; project_doc_fallback_filenames?: string[] } =
    Object.assign({}, ...readConfigFiles(configFiles, parseTOML));
  const names = ['AGENTS.override.md', 'AGENTS.md'];
  const limit = config.project_doc_max_bytes ?? CODEX_DEFAULT_MAX_BYTES;
  statuses.markFiles(findExistingFiles(codexHome, names).slice(0, 1), 'loaded', USER_FILE_REASON);
  const projectNames = [...names, ...(config.project_doc_fallback_filenames ?? [])];
  let remainingBytes = limit;
  for (const directory of projectAncestors) {
    const [file, ...rest] = findExistingFiles(directory, projectNames);
    if (!file) continue;
    const { size } = statSync(file);
    const truncationReason = `after ${remainingBytes} of its ${size} bytes, since Codex reads ${limit} in all`;
    if (size > remainingBytes) statuses.markFiles([file], 'cut-off', truncationReason);
    else statuses.markFiles([file], 'loaded');
    statuses.markFiles(rest, 'shadowed', `by ${basename(file)}`);
    remainingBytes = Math.max(0, remainingBytes - size);
  }
  const hint = 'unless Codex is started in that directory';
  statuses.markFiles(findExistingFiles(subdirectories, names), 'not-loaded', hint);
}

function applyGeminiRules(scan: InstructionScan, statuses: LoadStatusMap): void {
  const { projectAncestors, subdirectories, home, start } = scan;
  const configuredNames = readConfigFiles<{ context?: { fileName?: string | string[] } }>(
    [home, start].map((directory) => join(directory, '.gemini/settings.json')),
    parseJSONC,
  ).findLast(({ context }) => context?.fileName)?.context?.fileName;
  const names = [configuredNames ?? [], 'GEMINI.md'].flat();
  statuses.markFiles(findExistingFiles(join(home, '.gemini'), names), 'loaded', USER_FILE_REASON);
  statuses.markFiles(findExistingFiles(projectAncestors, names), 'loaded');
  statuses.markFiles(findExistingFiles(subdirectories, names), 'on-demand', ON_DEMAND_REASON);
  followImports(scan, statuses);
  const hint = 'put @./AGENTS.md in a GEMINI.md beside it, or set context.fileName';
  const agentsFiles = findExistingFiles([...projectAncestors, ...subdirectories], ['AGENTS.md']);
  statuses.markFiles(agentsFiles, 'not-loaded', hint);
}

function applyOpencodeRules(scan: InstructionScan, statuses: LoadStatusMap): void {
  const { projectAncestors, subdirectories, home, start } = scan;
  const names = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
  const userFiles = findExistingFiles(home, ['.config/opencode/AGENTS.md', '.claude/CLAUDE.md']);
  statuses.markFiles(userFiles.slice(0, 1), 'loaded', USER_FILE_REASON);
  const configDirectories = [join(home, '.config/opencode'), ...projectAncestors];
  const configFiles = findExistingFiles(configDirectories, ['opencode.json', 'opencode.jsonc']);
  const matches = readConfigFiles<{ instructions?: string[] }>(configFiles, parseJSONC)
    .flatMap(({ instructions = [] }) => instructions)
    .flatMap((pattern) => projectAncestors.flatMap((cwd) => globFiles(cwd, pattern)));
  statuses.markFiles(matches, 'loaded', 'listed in opencode.json');
  const [preferredFiles = []] = names
    .map((name) => findExistingFiles(projectAncestors, [name]))
    .filter(({ length }) => length);
  statuses.markFiles(preferredFiles, 'loaded');
  const reason = `by ${relative(start, preferredFiles[0] ?? '')}`;
  statuses.markFiles(findExistingFiles(projectAncestors, ['CLAUDE.md']), 'shadowed', reason);
  for (const directory of subdirectories) {
    const [first = '', ...rest] = findExistingFiles(directory, names);
    statuses.markFiles(first ? [first] : [], 'on-demand', ON_DEMAND_REASON);
    statuses.markFiles(rest, 'shadowed', `by ${basename(first)}`);
  }
}

/** Marks the files that `@path` imports refer to, except in code spans and code blocks. */
function followImports({ start, home }: InstructionScan, statuses: LoadStatusMap): void {
  for (let depth = 0; depth < MAX_IMPORT_DEPTH; depth += 1) {
    for (const [file, { status }] of [...statuses]) {
      const prose = readFileSync(file, 'utf8').replace(/(`+)[^]*?\1/g, '');
      const imported = [...prose.matchAll(/(?<!\S)@(\S+)/g)]
        .map(([, path = '']) => resolve(dirname(file), path.replace(/^~(?=\/)/, home)))
        .filter(isFile);
      statuses.markFiles(imported, status, `imported by ${relative(start, file)}`);
    }
  }
}

/** The rules by which each CLI selects its instruction files. */
export const LOAD_RULES = {
  claude: applyClaudeRules,
  codex: applyCodexRules,
  gemini: applyGeminiRules,
  opencode: applyOpencodeRules,
};
