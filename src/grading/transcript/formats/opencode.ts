import { type LogFormat, toProviderError, type TranscriptBuilder } from '../builder.js';
import { asObject, type JsonFields, asNumber, sumNumbers, asString } from '../json.js';
import type { Step } from '../steps.js';
import { exitCodeToOutcome, parseToolCall } from '../tools.js';

export const opencodeFormat: LogFormat = {
  name: 'opencode',
  matchesEvent: (event) => 'sessionID' in event && 'type' in event,

  createEventHandler: (builder) => {
    const { transcript } = builder;
    return (event) => {
      const part = asObject(event.part);
      builder.recordTimestamp(event.timestamp);
      switch (event.type) {
        case 'tool_use':
          readCall(part, builder);
          return true;
        case 'text':
          transcript.reply = asString(part.text) ?? transcript.reply;
          return true;
        case 'step_finish': {
          const { input, output, reasoning, cache } = asObject(part.tokens);
          const { read, write } = asObject(cache);
          transcript.tokens = sumNumbers(transcript.tokens, input, output, reasoning, read, write);
          transcript.cost_usd = sumNumbers(transcript.cost_usd, part.cost);
          transcript.error = null;
          transcript.ended = part.reason === 'stop';
          return true;
        }
        case 'error': {
          const { name, data } = asObject(event.error);
          const { statusCode, message } = asObject(data);
          const description = [name, statusCode, message].filter(Boolean).join(': ');
          transcript.error = toProviderError(description);
          return true;
        }
        default:
          return event.type === 'step_start' || event.type === 'reasoning';
      }
    };
  },
};

function readCall(part: JsonFields, builder: TranscriptBuilder): void {
  const state = asObject(part.state);
  const call = parseToolCall(String(part.tool), asObject(state.input));
  const step = builder.addStep(part.id ?? part.callID, call);
  const output = asString(state.output ?? state.error);
  builder.setResult(step, output, inferOutcome(step, state, output ?? ''));
}

function inferOutcome({ kind }: Step, state: JsonFields, output: string): Step['outcome'] {
  if (state.status === 'error') {
    return /rejected permission|rule which prevents|blocked/i.test(output) ? 'blocked' : 'failed';
  }
  if (state.status !== 'completed') return 'unknown';
  if (kind !== 'command') return 'ok';
  if (/terminated command after exceeding timeout/.test(output)) return 'timed-out';
  return exitCodeToOutcome(asNumber(asObject(state.metadata).exit));
}
