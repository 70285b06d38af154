import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';

/** Parses a flag such as `--traps S3,S7`, which may also be repeated. */
export function parseList(value: string, previous: string[] = []): string[] {
  return [...previous, ...value.split(/[\s,、，]+/).filter(Boolean)];
}

/** Like `parseList`, but a file's name may contain spaces and commas. */
export function parseFileList(value: string, previous: string[] = []): string[] {
  return [...previous, ...(existsSync(value) ? [value] : value.split(/\s*,\s*/).filter(Boolean))];
}

export function parseNumber(value: string): number {
  const parsed = Number(value.replace(/^\$/, ''));
  if (value.trim() === '' || Number.isNaN(parsed)) throw new InvalidArgumentError('Not a number.');
  return parsed;
}

export const TIMEOUT_FLAG = [
  '--timeout <seconds>',
  'the timeout of each command (default: 180)',
  parseNumber,
] as const;

export const NO_SANDBOX_FLAG = [
  '--no-sandbox',
  'run with no sandbox; only for a disposable container',
] as const;
