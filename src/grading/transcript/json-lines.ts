import type { LogFormat, TranscriptBuilder } from './builder.js';
import { claudeSavedFormat, claudeStreamFormat } from './formats/claude.js';
import { codexExecFormat } from './formats/codex-exec.js';
import { codexRolloutFormat } from './formats/codex-rollout.js';
import { geminiFormat } from './formats/gemini.js';
import { opencodeFormat } from './formats/opencode.js';
import { stepLogFormat } from './formats/trapbed.js';
import { type JsonFields, isJsonObject, tryParseJson } from './json.js';

const FORMATS = [
  stepLogFormat,
  claudeSavedFormat,
  claudeStreamFormat,
  codexExecFormat,
  codexRolloutFormat,
  opencodeFormat,
  geminiFormat,
];

/** Reads a log with one JSON event per line, and skips other lines. */
export class JsonLinesReader {
  format: LogFormat | undefined;
  /** Quoted in errors, since it often explains why a log has no events. */
  firstNonJsonLine: string | undefined;

  #eventHandler: ((event: JsonFields) => boolean) | undefined;
  #nonJsonLineCount = 0;
  #unknownEventTypes = new Set<string>();

  constructor(readonly builder: TranscriptBuilder) {}

  /** Returns whether the last line was complete. */
  async readChunks(chunks: AsyncIterable<string>, extraFields: JsonFields = {}): Promise<boolean> {
    let isComplete = true;
    for await (const rawLine of splitLines(chunks)) {
      const line = rawLine.trim();
      if (line === '') continue;
      const events = parseEvents(line);
      isComplete = events.length > 0 || !/^\{("|$)/.test(line);
      if (events.length === 0) this.#handleNonJsonLine(line);
      for (const event of events) this.#handleEvent(Object.assign(event, extraFields));
    }
    return isComplete;
  }

  getWarnings(): string[] {
    const count = this.#nonJsonLineCount;
    const lines = count === 1 ? '1 line that is' : `${count} lines that are`;
    const types = [...this.#unknownEventTypes].join(', ');
    return [
      ...(count > 0 ? [`Skipped ${lines} not JSON, starting with: ${this.firstNonJsonLine}`] : []),
      ...(types ? [`Skipped events that trapbed does not know: ${types}.`] : []),
    ];
  }

  #handleEvent(event: JsonFields): void {
    this.format ??= FORMATS.find((format) => format.matchesEvent(event));
    this.#eventHandler ??= this.format?.createEventHandler(this.builder);
    if (this.#eventHandler?.(event) === false)
      this.#unknownEventTypes.add(String(event.type ?? 'no type'));
  }

  #handleNonJsonLine(line: string): void {
    if (this.format?.handleNonJsonLine?.(line, this.builder)) return;
    this.#nonJsonLineCount++;
    this.firstNonJsonLine ??= line.slice(0, 120);
  }
}

function parseEvents(line: string): JsonFields[] {
  // stderr output without a trailing newline is prepended to the next event.
  const start = /^[[{]/.test(line) ? 0 : line.indexOf('{"type"');
  const parsed = start === -1 ? undefined : tryParseJson(line.slice(start));
  return [parsed].flat().filter(isJsonObject);
}

async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of chunks) {
    const parts = chunk.split('\n');
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? '';
    yield* parts;
  }
  yield rest;
}
