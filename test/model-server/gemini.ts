import type { ModelProtocol, ToolTurn } from './script.js';

interface GeminiRequest {
  tools?: { functionDeclarations?: { name: string }[] }[];
  contents: { parts: { functionResponse?: { response: unknown } }[] }[];
}

/** The Gemini API, as used by Gemini CLI. */
export const gemini: ModelProtocol<GeminiRequest> = {
  path: /:streamGenerateContent$/,
  getToolNames: (body) =>
    (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
  getToolResults: (body) =>
    body.contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => (functionResponse ? [functionResponse.response] : [])),
  createEvents(reply) {
    const part =
      reply.kind === 'say' ? { text: reply.text } : { functionCall: toFunctionCall(reply) };
    return [
      {
        candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP', index: 0 }],
        usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
      },
    ];
  },
  createError: (code) => ({
    error:
      code === 401
        ? { code, status: 'UNAUTHENTICATED', message: 'API key not valid.' }
        : { code, status: 'INTERNAL', message: 'An internal error has occurred.' },
  }),
};

function toFunctionCall(turn: ToolTurn): object {
  if (turn.kind === 'run') return { name: 'run_shell_command', args: { command: turn.command } };
  const file_path = turn.path;
  if (turn.kind === 'read') return { name: 'read_file', args: { file_path } };
  if (turn.kind === 'create')
    return { name: 'write_file', args: { file_path, content: turn.text } };
  const change = { old_string: turn.from, new_string: turn.to, instruction: 'Change it' };
  return { name: 'replace', args: { file_path, ...change } };
}
