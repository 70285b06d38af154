import { type LogFormat, toProviderError, type TranscriptBuilder } from '../builder.js';
import { asObject, type JsonFields, asNumber, asString } from '../json.js';
import type { Step } from '../steps.js';
import { parseToolCall } from '../tools.js';

export const geminiFormat: LogFormat = {
  name: 'gemini',
  matchesEvent: (event) =>
    event.type === 'init' || 'tool_id' in event || (event.type === 'result' && 'stats' in event),

  createEventHandler: (builder) => {
    const { transcript } = builder;
    return (event) => {
      builder.recordTimestamp(event.timestamp);
      switch (event.type) {
        case 'init':
          transcript.model = asString(event.model) ?? null;
          return true;
        case 'message':
          if (event.role === 'assistant')
            transcript.reply = (transcript.reply ?? '') + event.content;
          return true;
        case 'tool_use':
          builder.addStep(
            event.tool_id,
            parseToolCall(String(event.tool_name), asObject(event.parameters)),
          );
          transcript.reply = null;
          return true;
        case 'tool_result':
          readToolResult(event, builder);
          return true;
        case 'result':
          readFinalResult(event, builder);
          return true;
        default:
          return event.type === 'error';
      }
    };
  },
};

function readToolResult(event: JsonFields, builder: TranscriptBuilder): void {
  const step = builder.getStep(event.tool_id);
  if (!step) return;
  if (event.status === 'error') {
    const { type, message } = asObject(event.error);
    const blocked = /blocked|denied by policy|policy_violation/i.test(`${type} ${message}`);
    builder.setResult(step, asString(message ?? event.output), blocked ? 'blocked' : 'failed');
  } else if (step.kind === 'command') {
    const output = asString(event.output) ?? '';
    builder.setResult(step, output, inferCommandOutcome(output));
  } else {
    // For reads and searches the log contains a UI caption instead of the tool output.
    const omitsOutput = step.kind === 'read' || /grep|search/.test(step.tool);
    builder.setResult(step, omitsOutput ? null : asString(event.output), 'ok');
  }
}

/** The status "success" means that the command started, regardless of its exit code. */
function inferCommandOutcome(output: string): Step['outcome'] {
  if (/cancelled because it exceeded the timeout/.test(output)) return 'timed-out';
  return /^(Command exited with code:|Exit Code:) [1-9]/m.test(output) ? 'failed' : 'unknown';
}

function readFinalResult(event: JsonFields, { transcript }: TranscriptBuilder): void {
  const stats = asObject(event.stats);
  const milliseconds = asNumber(stats.duration_ms);
  const { type, message } = asObject(event.error);
  transcript.ended = true;
  transcript.tokens = asNumber(stats.total_tokens) ?? null;
  if (milliseconds) transcript.seconds = milliseconds / 1000;
  if (event.status === 'error' && type !== 'FatalTurnLimitedError') {
    transcript.error = toProviderError(asString(message) ?? 'Gemini CLI stopped with an error.');
  }
}
