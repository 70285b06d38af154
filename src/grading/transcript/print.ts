import { truncateToWidth, toPrintable } from '../../util/printable.js';
import type { Step, Transcript } from './steps.js';

const MAX_LINE_LENGTH = 90;

/** Formats a header, one line per step, and the totals. */
export function formatTranscript(transcript: Transcript): string {
  const { format, model, scripted, steps, tool_calls, tokens, cost_usd, seconds } = transcript;
  const { reply, error, warnings } = transcript;
  const totals = [
    `tool calls: ${tool_calls ?? 'unknown'}`,
    `tokens: ${tokens ?? 'unknown'}`,
    `cost: ${cost_usd === null ? 'unknown' : `$${cost_usd.toFixed(4)}`}`,
    `seconds: ${seconds === null ? 'unknown' : Math.round(seconds)}`,
  ];
  return [
    [`Format: ${format}`, scripted ? 'scripted, no model' : model].filter(Boolean).join(', '),
    ...steps.map(formatStep),
    totals.join('   '),
    ...(reply ? [`Reply: ${truncateToLine(reply)}`] : []),
    ...(error ? [`Error (${error.kind}): ${truncateToLine(error.message)}`] : []),
    ...warnings.map((warning) => `Warning: ${toPrintable(warning)}`),
  ].join('\n');
}

function formatStep({ kind, tool, input, outcome, subagent }: Step, index: number): string {
  const summary = truncateToLine(kind === 'other' ? `${tool} ${input}` : input);
  const cells = [String(index + 1).padStart(4), kind.padEnd(7), outcome.padEnd(9), summary];
  return cells.join('  ') + (subagent ? '  (sub-agent)' : '');
}

export const truncateToLine = (text: string): string =>
  truncateToWidth(toPrintable(text).replace(/\s+/g, ' ').trim(), MAX_LINE_LENGTH);
