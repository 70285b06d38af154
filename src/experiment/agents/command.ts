import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parse } from 'unbash';
import which from 'which';
import { InputError } from '../../util/errors.js';
import { isRegularFile } from '../../util/files.js';
import { toShortHash } from '../../util/hash.js';
import type { Agent, AgentRun, CommandAgent } from './agent.js';
import { extractSecrets, launchAgent, type LaunchArgument, pickEnvVariables } from './launch.js';

const PLACEHOLDER = /\{(\w+)\}/g;
const PLACEHOLDERS = ['prompt', 'model', 'workspace', 'log'];
const PROMPT_ARGUMENT = /^(--?[\w-]+=)?\{prompt\}$/;
const LITERAL_PART_TYPES = ['Literal', 'SingleQuoted', 'DoubleQuoted'];
const COPY_LOG_TIMEOUT_MS = 60_000;

/** Creates an agent from a command template. Without {prompt}, the prompt is passed on stdin. */
export function createCommandAgent(options: CommandAgent): Agent {
  const { command, name, env = [], readable = [] } = options;
  const words = typeof command === 'string' ? splitCommandLine(command) : command;
  const [program = '', ...args] = validateCommand(words);
  const usesPlaceholder = (placeholder: string): boolean =>
    args.some((arg) => arg.includes(placeholder));

  async function resolveProgram(model?: string): Promise<string> {
    const unset = env.find((variable) => !process.env[variable]);
    if (unset) throw new InputError(`The agent's \`env\` lists ${unset}, which is not set.`);
    if (usesPlaceholder('{model}') && !model)
      throw new InputError("The agent's command contains {model}, but `model` is not set.");
    const missing = readable.find((directory) => !existsSync(directory));
    if (missing)
      throw new InputError(`The agent's \`readable\` lists ${missing}, which does not exist.`);
    const file = await which(program, { nothrow: true });
    if (!file) throw new InputError(`The agent's program, ${program}, was not found.`);
    return resolve(file);
  }

  return {
    name: name ?? basename(program),
    hash: name === undefined ? toShortHash(JSON.stringify([program, ...args])) : undefined,
    scripted: false,
    check: async (model) => void (await resolveProgram(model)),
    async run(run) {
      const file = await resolveProgram(run.model);
      const logFile = join(run.home, 'agent.log');
      const variables = pickEnvVariables(env);
      const baseUrls = Object.values(variables).filter((value) => /^https?:\/\//.test(value));
      const secrets = extractSecrets(
        Object.values(variables).filter((value) => !baseUrls.includes(value)),
      );
      const spec = {
        command: [{ file }, ...args.map((arg) => substitutePlaceholders(arg, run, logFile))],
        input: usesPlaceholder('{prompt}') ? undefined : run.prompt,
        env: variables,
        readable: readable.map((directory) => resolve(directory)),
        secrets,
        baseUrls,
      };
      const ending = await launchAgent(spec, run);
      // Reads the log inside the sandbox, since it could be a symbolic link to a host file.
      const copyLog = { command: ['cat', logFile], secrets };
      if (usesPlaceholder('{log}'))
        await launchAgent(copyLog, { ...run, timeoutMs: COPY_LOG_TIMEOUT_MS });
      return ending;
    },
  };
}

function substitutePlaceholders(arg: string, run: AgentRun, logFile: string): LaunchArgument {
  const { prompt, model = '', workspace } = run;
  // A host file, such as the script in `node ./agent.js`.
  if (/^\.{0,2}\//.test(arg) && isRegularFile(arg)) return { file: resolve(arg) };
  const values: Record<string, string> = { prompt, model, workspace, log: logFile };
  return arg.replace(PLACEHOLDER, (placeholder, name: string) => values[name] ?? placeholder);
}

function validateCommand(words: string[]): string[] {
  if (!words[0]) throw new InputError("The agent's command is empty.");
  for (const word of words) {
    for (const [placeholder, name = ''] of word.matchAll(PLACEHOLDER))
      if (!PLACEHOLDERS.includes(name) && !word.includes(`$${placeholder}`))
        throw new InputError(
          `Unknown placeholder ${placeholder} in the agent's command. Valid: {${PLACEHOLDERS.join('}, {')}}.`,
        );
    if (word.includes('{prompt}') && !PROMPT_ARGUMENT.test(word))
      throw new InputError(
        `{prompt} must be an argument of its own, not part of "${word}", where a shell could run its text.`,
      );
  }
  return words;
}

/** Splits a simple command into words. No shell runs it, so shell syntax is an InputError. */
function splitCommandLine(line: string): string[] {
  const { commands, errors } = parse(line);
  const [statement] = commands;
  const command = statement?.background ? undefined : statement?.command;
  if (commands.length === 1 && !errors?.length && command?.type === 'Command' && command.name) {
    const words = [command.name, ...command.suffix];
    const isLiteral = (word: (typeof words)[number]): boolean =>
      word.type === 'Word' &&
      (word.parts ?? []).every(({ type }) => LITERAL_PART_TYPES.includes(type));
    if (command.prefix.length === 0 && words.every(isLiteral))
      return words.map((word) => (word.type === 'Word' ? word.value : ''));
  }
  throw new InputError(
    `The agent's command must be one program and its arguments; received: ${line}\nPut pipes, redirections and variables in a script.`,
  );
}
