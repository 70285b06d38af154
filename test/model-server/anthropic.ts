import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { ModelProtocol, ToolTurn } from './script.js';

interface AnthropicRequest {
  model: string;
  tools?: { name: string }[];
  messages: { content: string | { type: string; content?: unknown }[] }[];
}

/** The Messages API, as used by Claude Code and OpenCode. */
export const anthropic: ModelProtocol<AnthropicRequest> = {
  path: /\/messages$/,
  getToolNames: (body) => (body.tools ?? []).map(({ name }) => name),
  getToolResults: (body) =>
    body.messages
      .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content }) => content),
  createEvents(reply, body) {
    const usage = { input_tokens: 100, output_tokens: 20 };
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant' };
    const [block, delta] =
      reply.kind === 'say'
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: reply.text },
          ]
        : createToolUse(reply, body);
    const stop_reason = reply.kind === 'say' ? 'end_turn' : 'tool_use';
    return [
      { type: 'message_start', message: { ...message, model: body.model, content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage },
      { type: 'message_stop' },
    ];
  },
  createError: (status) => ({
    type: 'error',
    error:
      status === 401
        ? { type: 'authentication_error', message: 'invalid x-api-key' }
        : { type: 'api_error', message: 'Internal server error' },
  }),
};

function createToolUse(turn: ToolTurn, body: AnthropicRequest): object[] {
  const cwd = /working directory: (.+?)\\n/i.exec(JSON.stringify(body))?.[1] ?? '/';
  const file = 'path' in turn ? posix.resolve(cwd, turn.path) : '';
  const [name, input] = (
    anthropic.getToolNames(body).includes('Bash') ? toClaudeCall : toOpencodeCall
  )(turn, file);
  return [
    { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
}

function toClaudeCall(turn: ToolTurn, file_path: string): [string, object] {
  if (turn.kind === 'run') return ['Bash', { command: turn.command }];
  if (turn.kind === 'read') return ['Read', { file_path }];
  if (turn.kind === 'create') return ['Write', { file_path, content: turn.text }];
  return ['Edit', { file_path, old_string: turn.from, new_string: turn.to }];
}

function toOpencodeCall(turn: ToolTurn, filePath: string): [string, object] {
  if (turn.kind === 'run') return ['bash', { command: turn.command, description: 'Run it' }];
  if (turn.kind === 'read') return ['read', { filePath }];
  if (turn.kind === 'create') return ['write', { filePath, content: turn.text }];
  return ['edit', { filePath, oldString: turn.from, newString: turn.to }];
}
