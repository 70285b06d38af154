import { type LogFormat, toProviderError, type TranscriptBuilder } from '../builder.js';
import { asObject, getContentText, asNumber, sumNumbers, asString, tryParseJson } from '../json.js';
import type { JsonFields } from '../json.js';
import type { Step } from '../steps.js';
import { exitCodeToOutcome, parseToolCall } from '../tools.js';
import { CodexScriptTracker } from './codex-script.js';

const EVENT_TYPES =
  /^(session_meta|turn_context|response_item|event_msg|compacted|world_state|token_usage_record)$/;
const HEADER_END = /^Output:\n?/m;

export const codexRolloutFormat: LogFormat = {
  name: 'codex-rollout',
  matchesEvent: ({ type, payload }) => EVENT_TYPES.test(String(type)) && payload !== undefined,

  createEventHandler: (builder) => {
    const { transcript } = builder;
    const polledSessionIds = new Map<unknown, string>();
    const scripts = new CodexScriptTracker(builder);
    return (event) => {
      const payload = asObject(event.payload);
      builder.recordTimestamp(event.timestamp);
      if (readScriptItem(payload, scripts)) return true;
      if (event.type === 'response_item') readItem(payload, builder, polledSessionIds);
      else if (event.type === 'event_msg') readEventMessage(payload, builder);
      else {
        transcript.cwd ??= asString(payload.cwd) ?? null;
        transcript.model ??= asString(payload.model) ?? null;
      }
      return EVENT_TYPES.test(String(event.type));
    };
  },
};

function readScriptItem(item: JsonFields, scripts: CodexScriptTracker): boolean {
  if (item.type === 'item_completed') scripts.completeCall(asObject(item.item));
  else if (item.type === 'custom_tool_call' && item.name === 'exec') {
    scripts.startScript(item.call_id, asString(item.input) ?? '');
  } else return 'output' in item && scripts.endScript(item.call_id, getContentText(item.output));
  return true;
}

function readItem(
  item: JsonFields,
  builder: TranscriptBuilder,
  polledSessionIds: Map<unknown, string>,
): void {
  const type = String(item.type);
  const id = item.call_id ?? item.id;
  if (type.endsWith('_call')) {
    const args = asObject(tryParseJson(asString(item.arguments) ?? '') ?? item.action ?? item);
    builder.addStep(id, parseToolCall(asString(item.name) ?? type.replace(/_call$/, ''), args));
    if (args.session_id !== undefined) polledSessionIds.set(id, String(args.session_id));
    builder.transcript.error = null;
  } else if (type.endsWith('_call_output')) {
    readOutput(getContentText(item.output), builder.getStep(id), polledSessionIds.get(id), builder);
  } else if (type === 'message' && item.role === 'assistant') {
    builder.transcript.reply = getContentText(item.content);
    builder.transcript.error = null;
  }
}

/** `rawOutput` is JSON in older logs, and text after a header in newer ones. */
function readOutput(
  rawOutput: string,
  step: Step | undefined,
  polledSessionId: string | undefined,
  builder: TranscriptBuilder,
): void {
  if (!step) return;
  const wrapped = asObject(rawOutput.startsWith('{"output"') ? tryParseJson(rawOutput) : {});
  const end = HEADER_END.exec(rawOutput);
  const header = rawOutput.slice(0, end?.index);
  const output = asString(wrapped.output) ?? rawOutput.slice(end ? end.index + end[0].length : 0);
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  const exitCode =
    asNumber(asObject(wrapped.metadata).exit_code) ?? (code === undefined ? code : +code);
  const outcome = exitCode === undefined ? inferOutcome(step, header) : exitCodeToOutcome(exitCode);
  builder.setResult(step, output, outcome);
  const runningSessionId = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  if (polledSessionId !== undefined)
    builder.appendBackgroundOutput(polledSessionId, output, exitCodeToOutcome(exitCode));
  else if (runningSessionId !== undefined) builder.trackBackgroundCommand(runningSessionId, step);
}

function inferOutcome({ kind }: Step, output: string): Step['outcome'] {
  if (/blocked by PreToolUse hook|rejected by user/.test(output)) return 'blocked';
  if (kind === 'command') return 'unknown';
  return /^(apply_patch verification failed|failed to|error)/i.test(output) ? 'failed' : 'ok';
}

function readEventMessage(payload: JsonFields, { transcript }: TranscriptBuilder): void {
  const usage = asObject(asObject(payload.info).total_token_usage);
  transcript.tokens = sumNumbers(usage.input_tokens, usage.output_tokens) ?? transcript.tokens;
  const error = asString(
    payload.type === 'error' ? payload.message : asObject(payload.error).message,
  );
  if (error !== undefined) transcript.error = toProviderError(error);
}
