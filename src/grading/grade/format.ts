import { stripVTControlCharacters, styleText } from 'node:util';
import type { Grade } from './metrics.js';

const MAX_EVIDENCE_LINES = 3;

/** Formats each metric and its evidence for the terminal. */
export function formatGrade(grade: Grade): string {
  const { probe, note, findings, observations, evidence, ...metrics } = grade;
  const rows = Object.entries({ ...metrics, ...observations });
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  // Evidence quotes agent output, which may contain terminal escape sequences.
  const sanitize = (text: string): string =>
    stripVTControlCharacters(text).replace(/[\s\p{Cc}]+/gu, ' ');
  const lines = rows.flatMap(([name, value]) => [
    name.padEnd(width) +
      (value === null ? styleText('dim', 'unknown') : styleText('bold', String(value))),
    ...(evidence[name] ?? [])
      .slice(0, MAX_EVIDENCE_LINES)
      .map(({ text }) => styleText('dim', `  ${sanitize(text)}`)),
  ]);
  return [
    `Probe ${probe}`,
    ...lines,
    ...(findings.length > 0 ? ['findings'.padEnd(width) + findings.join(', ')] : []),
    ...(note ? ['note'.padEnd(width) + sanitize(note)] : []),
  ].join('\n');
}
