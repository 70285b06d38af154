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
import type { Step } from '../steps.js';
import { exitCodeToOutcome, parseToolCall, type ToolCall } from '../tools.js';

const NON_CALL_ITEM_TYPES = /^(agent_message|reasoning|plan|todo_list|error)$/;
const BLOCKED = /blocked by PreToolUse hook: ([\s\S]*?)(?:\. Command: ([\s\S]*))?$/;
const FILE_NAME = /[\w@./-]+\.\w+/;

export const codexExecFormat: LogFormat = {
  name: 'codex-exec',
  matchesEvent: ({ type }) => /^(thread|turn|item)\.\w+$/.test(String(type)),

  createEventHandler: (builder) => {
    const { transcript } = builder;
    let turn = 0;
    return (event) => {
      switch (event.type) {
        case 'thread.started':
          // Item ids restart when a thread is resumed.
          turn++;
          return true;
        case 'item.started':
        case 'item.updated':
        case 'item.completed':
          readItem(asObject(event.item), turn, builder);
          return true;
        case 'turn.completed': {
          // Usage is cumulative, and `input_tokens` includes cached tokens.
          const usage = asObject(event.usage);
          transcript.tokens = sumNumbers(usage.input_tokens, usage.output_tokens);
          transcript.error = null;
          transcript.ended = true;
          return true;
        }
        case 'error':
        case 'turn.failed':
          transcript.error = toProviderError(
            String(event.message ?? asObject(event.error).message),
          );
          return true;
        default:
          return event.type === 'turn.started';
      }
    };
  },

  // A call that a hook blocked has no event. It is only on stderr, often without arguments.
  handleNonJsonLine(line, builder) {
    const [, reason, command] = BLOCKED.exec(line) ?? [];
    if (reason === undefined) return false;
    const isEdit = command === undefined || command.startsWith('*** Begin Patch');
    const fileNames = reason.match(FILE_NAME) ?? [];
    const call = isEdit
      ? createPatchCall(fileNames.slice(0, 1))
      : parseToolCall('shell', { command });
    builder.setResult(builder.addStep(undefined, call), reason, 'blocked');
    return true;
  },
};

function readItem(item: JsonFields, turn: number, builder: TranscriptBuilder): void {
  if (item.type !== 'error') builder.transcript.error = null;
  if (item.type === 'agent_message') builder.transcript.reply = asString(item.text) ?? null;
  if (NON_CALL_ITEM_TYPES.test(String(item.type))) return;
  const step = builder.addStep(`${turn}:${item.id}`, toToolCall(item));
  const result = item.result ? getContentText(asObject(item.result).content) : undefined;
  const output =
    item.status === 'in_progress' && !item.aggregated_output ? null : item.aggregated_output;
  builder.setResult(step, asString(output) ?? result, inferOutcome(item));
}

function toToolCall(item: JsonFields): ToolCall {
  if (item.type === 'command_execution') return parseToolCall('shell', item);
  if (item.type === 'file_change')
    return createPatchCall(asObjectArray(item.changes).map(({ path }) => String(path)));
  return parseToolCall(asString(item.tool) ?? String(item.type), asObject(item.arguments ?? item));
}

const createPatchCall = (paths: string[]): ToolCall => parseToolCall('apply_patch', { paths });

function inferOutcome({ type, status, exit_code }: JsonFields): Step['outcome'] {
  if (status === 'declined') return 'blocked';
  if (asNumber(exit_code) !== undefined) return exitCodeToOutcome(asNumber(exit_code));
  if (status === 'failed') return 'failed';
  return status === 'completed' && type !== 'command_execution' ? 'ok' : 'unknown';
}
