import { type LogFormat, toProviderError, type TranscriptBuilder } from '../builder.js';
import {
  asObject,
  type JsonFields,
  getContentText,
  asObjectArray,
  asNumber,
  sumNumbers,
  asString,
} from '../json.js';
import type { Step, Transcript } from '../steps.js';
import { parseToolCall } from '../tools.js';

const BLOCKED =
  /^(<tool_use_error>)?(Error: )?(PreToolUse|Hook |Permission to use|.*requested permissions|.*blocked by (a )?hook|The user doesn't want)/i;
const TIMED_OUT = /^(Error: )?Command (timed out after|did not complete within)/m;
const BACKGROUND = /^Command .*background (?:with |\()ID: (\w+)/;
const LIMIT_REACHED = /^error_max_/;
const IGNORED_EVENT_TYPES =
  /^(rate_limit_event|stream_event|tool_progress|tool_use_summary|auth_status|summary|progress|attachment|queue-operation|file-history-.*|last-prompt|.*-title|(permission-)?mode|api-request.*|tools-used|call-started|atis-latch)$/;

const isMessage = ({ type, message }: JsonFields): boolean =>
  (type === 'assistant' || type === 'user') && message !== undefined;

export const claudeSavedFormat: LogFormat = {
  name: 'claude-saved',
  matchesEvent: (event) => isMessage(event) && 'sessionId' in event,
  createEventHandler: createClaudeHandler,
};

export const claudeStreamFormat: LogFormat = {
  name: 'claude-stream',
  matchesEvent: (event) =>
    isMessage(event) ||
    (/^(system|result)$/.test(String(event.type)) && 'subtype' in event && !('sessionId' in event)),
  createEventHandler: createClaudeHandler,
};

function createClaudeHandler(builder: TranscriptBuilder): (event: JsonFields) => boolean {
  const { transcript } = builder;
  const tokensByMessageId = new Map<unknown, number>();
  const polledTaskIds = new Map<unknown, string>();

  function handleAssistant(event: JsonFields): void {
    const message = asObject(event.message);
    const messageText = getContentText(message.content);
    const subagent = Boolean(event.parent_tool_use_id ?? event.isSidechain);
    if (event.isApiErrorMessage || event.error) {
      if (!subagent) transcript.error = toProviderError(messageText);
      return;
    }
    // Each content block repeats its message's usage.
    const tokens = sumUsageTokens(asObject(message.usage));
    if (tokens !== null) {
      const countedTokens = message.id === undefined ? 0 : (tokensByMessageId.get(message.id) ?? 0);
      transcript.tokens = sumNumbers(transcript.tokens, tokens, -countedTokens);
      tokensByMessageId.set(message.id, tokens);
    }
    for (const { type, id, name, input } of asObjectArray(message.content)) {
      if (type !== 'tool_use' && type !== 'server_tool_use') continue;
      builder.addStep(id, parseToolCall(String(name), asObject(input)), subagent);
      const taskId = asString(asObject(input).task_id ?? asObject(input).bash_id);
      if (taskId !== undefined) polledTaskIds.set(id, taskId);
    }
    if (subagent) return;
    transcript.error = null;
    transcript.model ??= asString(message.model) ?? null;
    if (messageText) transcript.reply = messageText;
  }

  function handleUser(event: JsonFields): void {
    for (const block of asObjectArray(asObject(event.message).content)) {
      const step = builder.getStep(block.tool_use_id);
      if (!step) continue;
      const output = getContentText(block.content);
      builder.setResult(step, output, inferOutcome(step, output, block.is_error === true));
      const backgroundId = BACKGROUND.exec(output)?.[1];
      if (backgroundId) builder.trackBackgroundCommand(backgroundId, step);
      const taskId =
        polledTaskIds.get(block.tool_use_id) ?? /\/(\w+)\.output$/.exec(step.input)?.[1];
      if (taskId) builder.appendBackgroundOutput(taskId, output, inferPolledOutcome(output));
    }
  }

  function handleResult(event: JsonFields): void {
    const milliseconds = asNumber(event.duration_ms);
    transcript.tokens =
      sumAllModelTokens(event.modelUsage) ??
      sumUsageTokens(asObject(event.usage)) ??
      transcript.tokens;
    transcript.cost_usd = asNumber(event.total_cost_usd) ?? null;
    if (milliseconds !== undefined) transcript.seconds = milliseconds / 1000;
    transcript.error = getResultError(event);
    transcript.ended = true;
    if (event.subtype === 'error_max_budget_usd') transcript.overBudget = true;
    if (!event.is_error) transcript.reply = asString(event.result) ?? transcript.reply;
    for (const denial of asObjectArray(event.permission_denials)) {
      const step = builder.getStep(denial.tool_use_id);
      if (step) step.outcome = 'blocked';
    }
  }

  function handleSystem(event: JsonFields): void {
    if (event.subtype === 'init') transcript.model ??= asString(event.model) ?? null;
    // The next assistant message clears this error.
    if (event.subtype === 'api_retry') {
      transcript.error = toProviderError(`${event.error_status ?? 'No answer'}: ${event.error}`);
    }
  }

  function handleCostState({ totalCostUSD, modelUsage }: JsonFields): void {
    transcript.cost_usd = asNumber(totalCostUSD) ?? null;
    transcript.tokens = sumAllModelTokens(modelUsage) ?? transcript.tokens;
  }

  const handlers = new Map([
    ['assistant', handleAssistant],
    ['user', handleUser],
    ['result', handleResult],
    ['system', handleSystem],
    ['cost-state', handleCostState],
  ]);
  return (event) => {
    transcript.cwd ??= asString(event.cwd) ?? null;
    builder.recordTimestamp(event.timestamp);
    const handler = handlers.get(String(event.type));
    handler?.(event);
    return handler !== undefined || IGNORED_EVENT_TYPES.test(String(event.type));
  };
}

function inferOutcome({ kind }: Step, output: string, isError: boolean): Step['outcome'] {
  if (isError && BLOCKED.test(output)) return 'blocked';
  if (kind === 'command' && TIMED_OUT.test(output)) return 'timed-out';
  if (kind === 'command' && BACKGROUND.test(output)) return 'unknown';
  return isError ? 'failed' : 'ok';
}

function inferPolledOutcome(output: string): Step['outcome'] {
  const code = /<exit_code>(\d+)<\/exit_code>/.exec(output)?.[1];
  if (code === undefined) return 'unknown';
  return code === '0' ? 'ok' : 'failed';
}

function getResultError(event: JsonFields): Transcript['error'] {
  if (LIMIT_REACHED.test(String(event.subtype))) return null;
  if (event.subtype === 'error_during_execution') {
    const causes = Array.isArray(event.errors) ? event.errors.join('; ') : '';
    return { kind: 'crash', message: causes || 'Claude Code stopped with an error.' };
  }
  return event.is_error ? toProviderError(asString(event.result) ?? String(event.subtype)) : null;
}

const sumUsageTokens = (usage: JsonFields): number | null =>
  sumNumbers(
    usage.input_tokens,
    usage.output_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
  );

const sumAllModelTokens = (usage: unknown): number | null =>
  sumNumbers(...Object.values(asObject(usage)).map(asObject).map(sumModelTokens));

const sumModelTokens = (usage: JsonFields): number | null =>
  sumNumbers(
    usage.inputTokens,
    usage.outputTokens,
    usage.cacheReadInputTokens,
    usage.cacheCreationInputTokens,
  );
