import { createInterface } from 'node:readline';
import { type Readable, Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { StringDecoder } from 'node:string_decoder';

const MAX_LOG_BYTES = 2 ** 30;
const NEWLINE = 10;
const RETAINED_LENGTH = 250_000;

/** Retains the first and last RETAINED_LENGTH characters of the appended text. */
export class BoundedText {
  #head = '';
  #tail = '';
  #length = 0;

  append(text: string): void {
    const headCapacity = RETAINED_LENGTH - this.#head.length;
    this.#length += text.length;
    this.#head += text.slice(0, headCapacity);
    this.#tail += text.slice(headCapacity);
    if (this.#tail.length > 2 * RETAINED_LENGTH) this.#tail = this.#tail.slice(-RETAINED_LENGTH);
  }

  toString(): string {
    const tail = this.#tail.slice(-RETAINED_LENGTH);
    const omittedCount = this.#length - this.#head.length - tail.length;
    return `${this.#head}${omittedCount > 0 ? `\n[${omittedCount} characters cut]\n` : ''}${tail}`;
  }
}

const getSecretForms = (secrets: readonly string[]): string[] =>
  secrets
    .filter(Boolean)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length);

export function createRedactor(secrets: readonly string[]): (text: string) => string {
  const forms = getSecretForms(secrets);
  return (text) => forms.reduce((rest, form) => rest.replaceAll(form, '[redacted]'), text);
}

/** Decodes UTF-8 and redacts `secrets`, including one that spans two chunks. */
export function createRedactStream(secrets: readonly string[]): Transform {
  const forms = getSecretForms(secrets);
  const decoder = new StringDecoder();
  const redact = createRedactor(secrets);
  let buffered = '';
  return new Transform({
    encoding: 'utf8',
    transform(chunk: Buffer, _encoding, done) {
      const text = redact(buffered + decoder.write(chunk));
      const safeLength = Math.min(
        text.length,
        ...forms.map((form) => findPartialMatchIndex(text, form)),
      );
      buffered = text.slice(safeLength);
      done(null, text.slice(0, safeLength));
    },
    flush: (done) => done(null, buffered + decoder.end()),
  });
}

/** Returns the start index of the longest suffix of `text` that is a proper prefix of `secret`. */
function findPartialMatchIndex(text: string, secret: string): number {
  let start = Math.max(0, text.length - secret.length + 1);
  while (start < text.length && !secret.startsWith(text.slice(start))) start += 1;
  return start;
}

/** Inserts the lines of `other` that match `pattern` between complete lines of the piped input. */
export function createMergeStream(other: Readable, pattern: RegExp | undefined): Transform {
  let pending = '';
  let midLine = false;
  const flushPending = (): void => {
    if (midLine || !pending) return;
    merged.push(pending);
    pending = '';
  };
  const merged = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      this.push(chunk);
      midLine = chunk.at(-1) !== NEWLINE;
      flushPending();
      done();
    },
    flush: (done) => void finished(other).then(() => done(null, pending && `\n${pending}`), done),
  });
  if (pattern)
    createInterface(other).on('line', (line) => {
      if (pattern.test(line)) pending += `${line}\n`;
      flushPending();
    });
  return merged;
}

/** Fails after MAX_LOG_BYTES, so that a command cannot fill the disk. */
export function createLimitStream(): Transform {
  let byteCount = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      byteCount += chunk.length;
      if (byteCount > MAX_LOG_BYTES) done(new Error('the command printed more than 1 GB.'));
      else done(null, chunk);
    },
  });
}
