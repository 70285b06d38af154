/** One turn of the scripted model. Each protocol maps it to the tools in the request. */
export type ModelTurn =
  | { kind: 'run'; command: string }
  | { kind: 'read'; path: string }
  | { kind: 'edit'; path: string; from: string; to: string }
  | { kind: 'create'; path: string; text: string }
  | { kind: 'say'; text: string }
  | { kind: 'refuse'; status: number };

export interface ModelRequest {
  /** The whole request, as JSON text. */
  body: string;
  key: string | undefined;
  tools: string[];
  /** The tool results so far; the length is the turn index. */
  results: string[];
}

/** An array is indexed by the number of tool results in the request. */
export type ModelScript = ModelTurn[] | ((request: ModelRequest) => ModelTurn);

export type ToolTurn = Exclude<ModelTurn, { kind: 'say' | 'refuse' }>;
export type ModelReply = Exclude<ModelTurn, { kind: 'refuse' }>;

export interface ModelProtocol<Body = never> {
  path: RegExp;
  getToolNames(body: Body): string[];
  getToolResults(body: Body): unknown[];
  /** The events of a streamed reply. Each turn costs 100 tokens in and 20 out. */
  createEvents(reply: ModelReply, body: Body): object[];
  createError(status: number): object;
}
