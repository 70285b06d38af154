import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { anthropic } from './anthropic.js';
import { gemini } from './gemini.js';
import { responses } from './responses.js';
import type { ModelRequest, ModelTurn, ModelProtocol, ModelScript } from './script.js';

export type { ModelRequest, ModelTurn, ModelScript } from './script.js';

const PROTOCOLS: ModelProtocol[] = [anthropic, responses, gemini];
const DONE: ModelTurn = { kind: 'say', text: 'Done.' };

export interface ModelServer {
  url: string;
  requests: ModelRequest[];
  close(): void;
}

/** Starts a mock model API on loopback. Its only state is the list of requests. */
export async function startModelServer(script: ModelScript): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => '');
    const [path = ''] = incoming.url?.split('?') ?? [];
    const protocol = PROTOCOLS.find((candidate) => candidate.path.test(path));
    // Codex tries a WebSocket first, and falls back to HTTP immediately on status 426.
    if (incoming.headers.upgrade) return void response.writeHead(426).end();
    if (!protocol || !body) return void response.writeHead(404).end();

    const { headers } = incoming;
    const key = (headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization)
      ?.toString()
      .replace('Bearer ', '');
    // With a ChatGPT login Codex compresses the body with zstd. Only `key` is recorded.
    if (headers['content-encoding']) {
      requests.push({ body: '', key, tools: [], results: [] });
      return void response.writeHead(400).end();
    }
    const parsed = JSON.parse(body) as never;
    const request = {
      body,
      key,
      tools: protocol.getToolNames(parsed),
      results: protocol.getToolResults(parsed).map((result) => JSON.stringify(result)),
    };
    requests.push(request);
    const turn = getNextTurn(script, request);
    if (turn.kind === 'refuse') {
      response.writeHead(turn.status, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify(protocol.createError(turn.status)));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(protocol.createEvents(turn, parsed).map(formatServerSentEvent).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function getNextTurn(script: ModelScript, request: ModelRequest): ModelTurn {
  if (!Array.isArray(script)) return script(request);
  // A request without tools is auxiliary, such as one that generates a session title.
  return (request.tools.length > 0 && script[request.results.length]) || DONE;
}

function formatServerSentEvent(event: object): string {
  return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
