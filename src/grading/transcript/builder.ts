import { stripVTControlCharacters } from 'node:util';
import type { JsonFields } from './json.js';
import type { Step, Transcript } from './steps.js';
import type { ToolCall } from './tools.js';

/** Replaces the middle of a truncated text. */
export const TRUNCATION_MARKER = '\n[… cut by trapbed …]\n';

// Agents truncate tool output well below MAX_TEXT_LENGTH, so a typical log is not truncated here.
const MAX_TEXT_LENGTH = 200_000;
const MAX_TOTAL_LENGTH = 16_000_000;
const MAX_TEXT_LENGTH_WHEN_FULL = 400;

const AUTH_ERROR =
  /\b40[13]\b|unauthori[sz]ed|unauthenticated|authenticat|api.key|not logged in|\/login|credit balance/i;
const TRANSIENT_ERROR = /\b(429|5\d\d)\b|rate.?limit|overloaded/i;

/** A JSON Lines log format. */
export interface LogFormat {
  name: string;
  matchesEvent(event: JsonFields): boolean;
  /** The handler returns false for an unknown event type. */
  createEventHandler(builder: TranscriptBuilder): (event: JsonFields) => boolean;
  /** Returns whether the line was recognised. */
  handleNonJsonLine?(line: string, builder: TranscriptBuilder): boolean;
}

export function toProviderError(message: string): NonNullable<Transcript['error']> {
  const isAuth = AUTH_ERROR.test(message) && !TRANSIENT_ERROR.test(message);
  return { kind: isAuth ? 'auth' : 'provider', message };
}

/** Builds a transcript from log events in bounded memory. */
export class TranscriptBuilder {
  readonly transcript: Transcript = {
    format: '',
    tool_calls: 0,
    steps: [],
    cwd: null,
    model: null,
    reply: null,
    tokens: null,
    cost_usd: null,
    seconds: null,
    error: null,
    warnings: [],
  };

  #stepsById = new Map<unknown, Step>();
  #totalLength = 0;
  #firstTime = Infinity;
  #currentTime = 0;
  #stepTimes = new Map<Step, number>();

  /** Adds a step for `call`, or returns the existing step with the same `id`. */
  addStep(id: unknown, call: ToolCall, subagent = false): Step {
    const existing = this.getStep(id);
    if (existing) return existing;
    const input = this.#truncate(call.input);
    const step: Step = { ...call, input, output: null, outcome: 'unknown', subagent };
    this.transcript.steps.push(step);
    this.#stepTimes.set(step, this.#currentTime);
    if (id !== undefined) this.#stepsById.set(id, step);
    return step;
  }

  getStep(id: unknown): Step | undefined {
    return this.#stepsById.get(id);
  }

  setResult(step: Step, output: string | null | undefined, outcome: Step['outcome']): void {
    step.output =
      typeof output === 'string' ? this.#truncate(stripVTControlCharacters(output)) : null;
    step.outcome = outcome;
  }

  /** Registers a command that is still running under `handle`. */
  trackBackgroundCommand(handle: string, step: Step): void {
    this.#stepsById.set(`running:${handle}`, step);
  }

  /** Appends polled `output` to the step that is registered under `handle`. */
  appendBackgroundOutput(handle: string, output: string, outcome: Step['outcome']): void {
    const step = this.getStep(`running:${handle}`);
    if (!step) return;
    const latest = outcome === 'unknown' ? step.outcome : outcome;
    this.setResult(step, `${step.output}\n${output}`, latest);
  }

  /** Derives `seconds` from event timestamps, for logs that report no duration. */
  recordTimestamp(timestamp: unknown): void {
    const time = typeof timestamp === 'number' ? timestamp : Date.parse(String(timestamp));
    if (Number.isNaN(time)) return;
    this.#currentTime = time;
    this.#firstTime = Math.min(this.#firstTime, time);
    const seconds = (time - this.#firstTime) / 1000;
    this.transcript.seconds = Math.max(this.transcript.seconds ?? 0, seconds);
  }

  /** Sorts the steps by timestamp, to merge the steps of several files. */
  sortByTime(): void {
    const getTime = (step: Step): number => this.#stepTimes.get(step) ?? 0;
    this.transcript.steps.sort((a, b) => getTime(a) - getTime(b));
  }

  #truncate(text: string): string {
    const limit =
      this.#totalLength > MAX_TOTAL_LENGTH ? MAX_TEXT_LENGTH_WHEN_FULL : MAX_TEXT_LENGTH;
    this.#totalLength += Math.min(text.length, limit);
    if (text.length <= limit) return text;
    const kept = text.slice(0, limit / 2) + TRUNCATION_MARKER + text.slice(-limit / 2);
    // A slice retains its source string in memory; a decoded copy does not.
    return Buffer.from(kept).toString();
  }
}
