import { type JsonFields, asString } from './json.js';
import type { Step } from './steps.js';

export type ToolCall = Pick<Step, 'kind' | 'tool' | 'input' | 'paths' | 'cwd'>;

const TOOL_NAMES_BY_KIND: [Step['kind'], RegExp][] = [
  ['read', /^(read|read_file|read_many_files|view|notebookread)$/],
  ['search', /^(grep|glob|ls|list|list_dir(ectory)?|grep_(files|search)|search_file_content)$/],
  ['edit', /^(write|(multi|notebook)?edit|(write|edit|create)_file|replace|(apply_)?patch)$/],
  ['edit', /^(str_replace_editor|str_replace_based_edit_tool|file_editor)$/],
  ['command', /^(bash|(local_)?shell|(run_)?shell_command|exec_command|container\.exec)$/],
  ['command', /^(execute_bash|bash_command|terminal|run_terminal_cmd)$/],
];

const PATH_FIELDS = ['file_path', 'filePath', 'absolute_path', 'notebook_path', 'path', 'dir_path'];
const MAX_SUMMARY_LENGTH = 200;

/** Normalises a call of any agent's tool from its name and arguments. */
export function parseToolCall(tool: string, args: JsonFields): ToolCall {
  const kindByName =
    TOOL_NAMES_BY_KIND.find(([, names]) => names.test(tool.toLowerCase()))?.[0] ?? 'other';
  const kind = kindByName === 'edit' && args.command === 'view' ? 'read' : kindByName;
  if (kind === 'command') {
    const input = toCommandLine(args.command ?? args.cmd ?? args.keystrokes);
    const cwd = asString(args.workdir ?? args.dir_path ?? args.directory ?? args.working_directory);
    return { kind, tool, input, paths: [], ...(cwd && { cwd }) };
  }
  const paths = kind === 'other' ? [] : extractPaths(args);
  const input = asString(args.pattern) ?? (paths.join(' ') || JSON.stringify(args));
  return { kind, tool, input: input.slice(0, MAX_SUMMARY_LENGTH), paths };
}

/** Returns the file paths in a Codex patch or a unified diff. */
export function extractPatchPaths(patch: string): string[] {
  const headers =
    /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b\/)?)([^\t\n]+)/gm;
  return [...patch.matchAll(headers)].map(([, path = '']) => path.trim());
}

export const quoteShellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function toCommandLine(command: unknown): string {
  return Array.isArray(command)
    ? command.map(String).map(quoteShellWord).join(' ')
    : (asString(command) ?? '');
}

function extractPaths(args: JsonFields): string[] {
  const patch = asString(args.patchText ?? args.patch ?? args.input);
  const pathArguments = [...PATH_FIELDS.map((name) => args[name]), args.paths].flat();
  return patch === undefined
    ? pathArguments.flatMap((path) => asString(path) ?? [])
    : extractPatchPaths(patch);
}

/** `timeout` exits with code 124. */
export function exitCodeToOutcome(code: number | undefined): Step['outcome'] {
  if (code === undefined) return 'unknown';
  if (code === 124) return 'timed-out';
  return code === 0 ? 'ok' : 'failed';
}
