import { randomUUID } from 'node:crypto';
import type { ModelProtocol, ModelReply } from './script.js';

interface ResponsesTool {
  type: string;
  name?: string;
  tools?: ResponsesTool[];
}

interface ResponsesRequest {
  tools?: ResponsesTool[];
  input: { type?: string; output?: unknown; tools?: ResponsesTool[] }[];
}

const listToolNames = (tools: ResponsesTool[] = []): string[] =>
  tools.flatMap((tool) => (tool.tools ? listToolNames(tool.tools) : (tool.name ?? tool.type)));

/** OpenAI's Responses API, as used by Codex. */
export const responses: ModelProtocol<ResponsesRequest> = {
  path: /\/responses$/,
  getToolNames: (body) => [body, ...body.input].flatMap(({ tools }) => listToolNames(tools)),
  getToolResults: (body) =>
    body.input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => output),
  createEvents(reply, body) {
    const id = `resp_${randomUUID()}`;
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', output_index: 0, item: createOutputItem(reply, body) },
      { type: 'response.completed', response: { id, usage } },
    ];
  },
  createError: (status) => ({
    error:
      status === 401
        ? { code: 'invalid_api_key', message: 'Incorrect API key provided.' }
        : { code: 'server_error', message: 'The server had an error.' },
  }),
};

function createOutputItem(reply: ModelReply, body: ResponsesRequest): object {
  if (reply.kind === 'say') {
    const content = [{ type: 'output_text', text: reply.text }];
    return { type: 'message', id: `msg_${randomUUID()}`, role: 'assistant', content };
  }
  const [name, input] = toCodexCall(reply);
  const call_id = `call_${randomUUID()}`;
  // Newer models get one tool, which runs JavaScript that calls the others.
  if (!responses.getToolNames(body).includes(name)) {
    const code = `text(await tools.${name}(${JSON.stringify(input)}));`;
    return { type: 'custom_tool_call', call_id, name: 'exec', input: code };
  }
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id, name, input }
    : { type: 'function_call', call_id, name, arguments: JSON.stringify(input) };
}

function toCodexCall(turn: Exclude<ModelReply, { kind: 'say' }>): [string, object | string] {
  if (turn.kind === 'run') return ['exec_command', { cmd: turn.command }];
  if (turn.kind === 'read') return ['exec_command', { cmd: `cat '${turn.path}'` }];
  const prefixLines = (prefix: string, text: string): string =>
    text.trimEnd().replace(/^/gm, prefix);
  const change =
    turn.kind === 'create'
      ? `*** Add File: ${turn.path}\n${prefixLines('+', turn.text)}`
      : `*** Update File: ${turn.path}\n@@\n${prefixLines('-', turn.from)}\n${prefixLines('+', turn.to)}`;
  return ['apply_patch', `*** Begin Patch\n${change}\n*** End Patch\n`];
}
