import { stripVTControlCharacters } from 'node:util';

/** Strips terminal escape sequences, control characters and bidirectional overrides. */
export const toPrintable = (text: string): string =>
  stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '');

export const toSingleLine = (text: string): string =>
  toPrintable(text).replace(/\s*[\n\t]\s*/g, ' ');

export const truncateToWidth = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width - 1)}…` : text;
