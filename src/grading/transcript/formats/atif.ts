import { JSONParser } from '@streamparser/json';
import type { TranscriptBuilder } from '../builder.js';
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
import { exitCodeToOutcome, parseToolCall } from '../tools.js';

/** An ATIF log is one JSON document, with `schema_version` before `steps`. */
export const isAtif = (head: string): boolean =>
  /^\s*\{/.test(head) && /"schema_version"\s*:\s*"ATIF/.test(head);

/** Parses the document as a stream. Returns whether it was complete. */
export async function readAtif(
  chunks: AsyncIterable<string>,
  builder: TranscriptBuilder,
): Promise<boolean> {
  const { transcript } = builder;
  const paths = ['$.agent', '$.steps.*', '$.final_metrics'];
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 64 * 1024 });
  let totals: JsonFields = {};
  let hasResultsWithoutCalls = false;
  parser.onValue = ({ key, value }) => {
    const part = asObject(value);
    if (key === 'agent') transcript.model = asString(part.model_name) ?? null;
    else if (key === 'final_metrics') totals = part;
    else if (part.source === 'agent') {
      readStep(part, builder);
      hasResultsWithoutCalls ||=
        part.observation !== undefined && asObjectArray(part.tool_calls).length === 0;
    }
  };
  let isMalformed = false;
  parser.onError = () => (isMalformed = !parser.isEnded);
  for await (const chunk of chunks) if (!isMalformed && !parser.isEnded) parser.write(chunk);

  const { total_prompt_tokens, total_completion_tokens, total_cost_usd } = totals;
  transcript.tokens = sumNumbers(total_prompt_tokens, total_completion_tokens) ?? transcript.tokens;
  transcript.cost_usd = asNumber(total_cost_usd) ?? transcript.cost_usd;
  if (transcript.steps.length === 0) {
    transcript.tool_calls = null;
    transcript.warnings.push('The log has no tool_calls, so what the agent did is unknown.');
  } else if (hasResultsWithoutCalls) {
    transcript.warnings.push('Some steps have results but no tool_calls, and were not counted.');
  }
  return parser.isEnded && !isMalformed;
}

function readStep(step: JsonFields, builder: TranscriptBuilder): void {
  const { transcript } = builder;
  const { prompt_tokens, completion_tokens, cost_usd } = asObject(step.metrics);
  transcript.tokens = sumNumbers(transcript.tokens, prompt_tokens, completion_tokens);
  transcript.cost_usd = sumNumbers(transcript.cost_usd, cost_usd);
  transcript.model ??= asString(step.model_name) ?? null;
  transcript.reply = getContentText(step.message) || transcript.reply;
  builder.recordTimestamp(step.timestamp);

  const calls = asObjectArray(step.tool_calls);
  const results = asObjectArray(asObject(step.observation).results);
  const isSubagent = asObject(step.extra).is_sidechain === true;
  for (const call of calls) {
    const toolCall = parseToolCall(String(call.function_name), asObject(call.arguments));
    const addedStep = builder.addStep(undefined, toolCall, isSubagent);
    // A result without `source_call_id` is the terminal output after the last call.
    const callResults = results.filter(({ source_call_id: id }) =>
      id ? id === call.tool_call_id : call === calls.at(-1),
    );
    if (callResults.length === 0) continue;
    const output = callResults.map(({ content }) => getContentText(content)).join('\n');
    builder.setResult(addedStep, output, inferOutcome(addedStep, output));
  }
}

/** ATIF has no outcome field, so the outcome is inferred from `output`. */
function inferOutcome({ kind }: Step, output: string): Step['outcome'] {
  if (kind !== 'command') return /^(<tool_use_error>|error\b)/i.test(output) ? 'failed' : 'ok';
  const code = /(?:exit code:?|exited with code) (\d+)/i.exec(output)?.[1];
  return exitCodeToOutcome(code === undefined ? code : Number(code));
}
