// Pre-tool hook for coding agents: generated files are rebuilt, never edited by hand.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const hookDirectory = dirname(fileURLToPath(import.meta.url));
const root = resolve(hookDirectory, '../..');
const refusals = JSON.parse(readFileSync(join(hookDirectory, 'generated-files.json'), 'utf8'));

const PATCH_PATH =
  /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b\/)?)([^\t\r\n]+)/gm;
const HEREDOC = /(?<!<)<<-?\s*\\?(['"]?)(\w+)\1(.*)\n(?:[^]*?\n)??\s*\2(?=\n|$)/g;
const TOKEN =
  /#.*|[\d&]?>[>|]?|[;&|(){}\n]|(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s;&|()>'"\\])+/g;
const PREFIX = /^(?:\w+=.*|sudo|env|command|exec|time|if|then|else|do|!)$/s;

const getPatchedPaths = (text, cwd) =>
  [...text.matchAll(PATCH_PATH)].map(([, path]) => resolve(cwd, path));

const unquote = (word) =>
  word.replace(/'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g, (_, single, double, escaped) =>
    double === undefined ? (single ?? escaped) : double.replace(/\\(["\\$`])/g, '$1'),
  );

/** A script's simple commands, each with the files that its output is sent to. */
function* parseCommands(script) {
  const tokens = script.replace(HEREDOC, '$3').replaceAll('\\\n', ' ').match(TOKEN) ?? [];
  let words = [];
  let outputs = [];
  for (let index = 0; index <= tokens.length; index += 1) {
    const token = tokens[index] ?? ';';
    if (/^[\d&]?>/.test(token))
      outputs.push(unquote(tokens[index + 1] === '&' ? '' : (tokens[++index] ?? '')));
    else if (/^[#;&|(){}\n]/.test(token)) {
      yield { words, outputs, token };
      words = [];
      outputs = [];
    } else if (words.length > 0 || !PREFIX.test(token)) words.push(unquote(token));
  }
}

function getWrittenOperands(program, args) {
  const operands = args.filter((arg) => !arg.startsWith('-'));
  const last = operands.at(-1) ?? '';
  if (['tee', 'sponge', 'truncate', 'patch', 'ed'].includes(program)) return operands;
  if (['sed', 'perl'].includes(program))
    return args.some((arg) => /^(-[\dnprslwEz]*i|--in-place)/.test(arg)) ? operands : [];
  if (['cp', 'mv', 'install'].includes(program))
    return [last, ...operands.slice(0, -1).map((source) => join(last, basename(source)))];
  if (program === 'dd')
    return args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3));
  return [];
}

function getShellWrites(script, start) {
  const written = [];
  const cwdStack = [];
  let cwd = start;
  for (const { words, outputs, token } of parseCommands(script)) {
    const [path = '', ...args] = words;
    const program = basename(path);
    written.push(
      ...[...outputs, ...getWrittenOperands(program, args)].map((file) => resolve(cwd, file)),
    );
    if (/^(apply_patch|patch)$/.test(program) || (program === 'git' && args[0] === 'apply'))
      written.push(...getPatchedPaths(script, cwd));
    if (/^(ba|z)?sh$/.test(program) && /^-\w*c$/.test(args[0]))
      written.push(...getShellWrites(args[1] ?? '', cwd));
    if (program === 'cd') cwd = resolve(cwd, args[0] ?? '');
    if (token === '(') cwdStack.push(cwd);
    if (token === ')') cwd = cwdStack.pop() ?? cwd;
  }
  return written;
}

function getTargets({ tool_name: tool, tool_input: input, cwd: session = root }) {
  const cwd = resolve(session, input.workdir ?? input.dir_path ?? '');
  const file = input.file_path ?? input.filePath;
  if (file) return [resolve(cwd, file)];
  const text = input.command ?? input.patchText ?? '';
  return tool === 'apply_patch' ? getPatchedPaths(text, cwd) : getShellWrites(text, cwd);
}

const targets = getTargets(await json(process.stdin));
for (const [path, refusal] of Object.entries(refusals)) {
  if (!targets.includes(join(root, path))) continue;
  process.stderr.write(`${refusal}\n`);
  process.exitCode = 2;
}
