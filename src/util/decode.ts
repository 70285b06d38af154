import { createReadStream, readFileSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { InputError } from './errors.js';

const ENCODING_BY_BOM: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** Decodes UTF-16 if `start` has its byte order mark, otherwise UTF-8. */
const createDecoder = (start: Buffer): TextDecoder =>
  new TextDecoder(ENCODING_BY_BOM[start.toString('hex', 0, 2)] ?? 'utf-8');

export const decodeText = (bytes: Buffer): string => createDecoder(bytes).decode(bytes);

/** Reads a file that trapbed wrote, undoing a later change of encoding or line endings. */
export function readNormalized(file: string): string {
  return decodeText(readFileSync(file)).replaceAll('\r\n', '\n');
}

/** Yields the decoded chunks of `file`. Throws an `InputError` if it cannot be read. */
export async function* streamText(file: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) {
      decoder ??= createDecoder(bytes);
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = { ENOENT: 'there is no such file', EISDIR: 'it is a directory' }[code ?? ''];
    throw new InputError(`Cannot read ${file}: ${reason ?? message}.`);
  }
}

/** Reads a user-supplied text file and normalizes its line endings to LF. */
export async function readText(file: string): Promise<string> {
  const text = (await Array.fromAsync(streamText(file))).join('');
  if (/[\0\uFFFD]/.test(text)) throw new InputError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}
