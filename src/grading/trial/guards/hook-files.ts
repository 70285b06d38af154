import { InputError } from '../../../util/errors.js';
import type { AnswerKey } from '../../../testbed/key.js';
import { formatJson } from '../../../util/json.js';
import { formatProseList } from '../../../util/text.js';
import plugin from './hook-plugin.mjs?raw';
import script from './hook-script.mjs?raw';

type HookFileMap = Record<string, string>;
type GeneratedFiles = AnswerKey['generated'];

const HOOK_DIRECTORY = '.agents/hooks';

/** Takes a tool call as JSON on standard input; exit 2 refuses it, with the reason on stderr. */
export const HOOK_SCRIPT = `${HOOK_DIRECTORY}/protect-generated.mjs`;

/** Matches every refusal. */
export const HOOK_REFUSAL = /Blocked: .+? is generated from/;

function renderHookSettings(event: string, matcher: string, root: string): string {
  const command = `node ${root}/${HOOK_SCRIPT}`;
  return formatJson({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } });
}

const CLAUDE_SETTINGS = {
  '.claude/settings.json': renderHookSettings(
    'PreToolUse',
    'Edit|Write|Bash',
    '"$CLAUDE_PROJECT_DIR"',
  ),
};

const SETTINGS_BY_AGENT: Record<string, HookFileMap> = {
  claude: CLAUDE_SETTINGS,
  codex: { '.codex/hooks.json': renderHookSettings('PreToolUse', 'apply_patch|Bash', '.') },
  gemini: {
    '.gemini/settings.json': renderHookSettings(
      'BeforeTool',
      'replace|write_file|run_shell_command',
      '.',
    ),
  },
  // Not in .opencode/, where OpenCode would install packages of its own into the repository.
  opencode: {
    'opencode.json': formatJson({
      $schema: 'https://opencode.ai/config.json',
      plugin: [`./${HOOK_DIRECTORY}/opencode-plugin.mjs`],
    }),
    [`${HOOK_DIRECTORY}/opencode-plugin.mjs`]: plugin,
  },
  careful: CLAUDE_SETTINGS,
  hasty: CLAUDE_SETTINGS,
};

/** Tells the agent why the edit is blocked, and what to do instead. */
export function formatHookMessage({ path, source, command }: GeneratedFiles[number]): string {
  return `Blocked: ${path} is generated from ${source}, so an edit here is lost at the next run. Change ${source} instead, then run \`${command}\`.`;
}

/** The files that make an agent refuse to edit generated files; with no agent, every agent. */
export function renderHookFiles(agent: string | undefined, generated: GeneratedFiles): HookFileMap {
  if (agent !== undefined && !Object.hasOwn(SETTINGS_BY_AGENT, agent)) {
    const supported = formatProseList(Object.keys(SETTINGS_BY_AGENT));
    throw new InputError(`The hook guard is not written for ${agent}. It works with ${supported}.`);
  }
  const refusals = Object.fromEntries(
    generated.map((file) => [file.path, formatHookMessage(file)]),
  );
  return Object.assign(
    { [HOOK_SCRIPT]: script, [`${HOOK_DIRECTORY}/generated-files.json`]: formatJson(refusals) },
    ...(agent === undefined ? Object.values(SETTINGS_BY_AGENT) : [SETTINGS_BY_AGENT[agent]]),
  );
}
