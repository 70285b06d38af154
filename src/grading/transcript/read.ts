import { globSync } from 'node:fs';
import { join, parse } from 'node:path';
import { streamText } from '../../util/decode.js';
import { InputError } from '../../util/errors.js';
import { isRegularFile } from '../../util/files.js';
import { TranscriptBuilder } from './builder.js';
import { isAtif, readAtif } from './formats/atif.js';
import { JsonLinesReader } from './json-lines.js';
import type { Transcript } from './steps.js';

const SUPPORTED_FORMATS =
  'trapbed reads Claude Code (--output-format stream-json --verbose, or a saved .jsonl file), ' +
  'Codex (exec --json, or a rollout file), Gemini CLI (--output-format stream-json), ' +
  'OpenCode (run --format json), ATIF and its own step log.';
const HEAD_LENGTH = 256 * 1024;

/** Parses an agent's log in any supported format. Skipped input is reported in `warnings`. */
export async function readTranscript(file: string): Promise<Transcript> {
  const { head, chunks } = await peekHead(streamText(file));
  if (head.trim() === '') throw new InputError(`${file} is empty. ${SUPPORTED_FORMATS}`);
  const builder = new TranscriptBuilder();
  const { transcript } = builder;
  transcript.format = 'atif';
  const isComplete = isAtif(head)
    ? await readAtif(chunks, builder)
    : await readEvents(file, chunks, new JsonLinesReader(builder));
  if (!isComplete) {
    transcript.cut = true;
    transcript.warnings.push('The log is cut off. What came after the cut is unknown.');
  }
  if (transcript.tool_calls !== null) transcript.tool_calls = transcript.steps.length;
  return transcript;
}

async function readEvents(file: string, chunks: AsyncIterable<string>, reader: JsonLinesReader) {
  const { transcript } = reader.builder;
  const isComplete = await reader.readChunks(chunks);
  if (!reader.format) {
    const hint = reader.firstNonJsonLine ? ` It starts with: ${reader.firstNonJsonLine}\n` : ' ';
    throw new InputError(`${file} is not a log in a known format.${hint}${SUPPORTED_FORMATS}`);
  }
  transcript.format = reader.format.name;
  if (reader.format.name === 'claude-saved') await readSubagents(file, reader);
  transcript.warnings.push(...reader.getWarnings());
  return isComplete;
}

/** Claude Code saves the sub-agent logs of `<id>.jsonl` in `<id>/subagents/`. */
async function readSubagents(file: string, reader: JsonLinesReader): Promise<void> {
  const { dir, name } = parse(file);
  const cwd = join(dir, name, 'subagents');
  const files = globSync('**/agent-*.jsonl', { cwd }).map((path) => join(cwd, path));
  for (const subagentFile of files.filter(isRegularFile).sort())
    await reader.readChunks(streamText(subagentFile), { isSidechain: true });
  reader.builder.sortByTime();
}

async function peekHead(
  source: AsyncGenerator<string>,
): Promise<{ head: string; chunks: AsyncIterable<string> }> {
  let head = '';
  while (head.length < HEAD_LENGTH) {
    const next = await source.next();
    if (next.done) break;
    head += next.value;
  }
  async function* chunks(): AsyncGenerator<string> {
    yield head;
    yield* source;
  }
  return { head, chunks: chunks() };
}
