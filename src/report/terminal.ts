import { styleText } from 'node:util';
import { toSingleLine } from '../util/printable.js';
import { ACTION_LABELS, type Advice } from './advice.js';
import { VALIDITY_NOTE, type Report } from './analyse.js';
import type { Certainty } from './certainty.js';
import type { MetricChange, ResultsComparison } from './compare.js';
import { formatContrast } from './contrast.js';
import { formatCount } from './format.js';
import { formatExtraRate } from './cells.js';
import { formatTopic } from './verdicts.js';

const ACTION_COLORS = { keep: 'green', cut: 'red', guard: 'yellow', unknown: 'dim' } as const;

export function formatReport(report: Report): string {
  const { advice, files, guards, extras, subjects, decidedBy, trials } = report;
  const notices = report.notices.map(formatNotice).join('\n');
  if (subjects.length === 0) return notices;
  const tested = advice.filter(({ outcome }) => outcome !== 'untested');
  const untested = advice.filter(({ outcome }) => outcome === 'untested');
  const untestedNames = untested.map(({ topic }) => formatTopic(topic)).join(', ');
  const guardEntries = guards.map(({ subject, guard, probe, variant, ...finding }) =>
    formatEntry(toSingleLine(`${subject}: ${guard} on ${probe} under ${variant}`), finding),
  );
  return joinParagraphs(
    toSingleLine(`${formatCount(trials.length, 'trial')} by ${subjects.join(', ')}.`),
    formatBlock(`What to keep, for ${decidedBy} (without the section → with it)`, [
      ...tested.map(formatAdvice),
      ...(untestedNames ? [toSingleLine(`  Not tested: ${untestedNames}`)] : []),
    ]),
    formatBlock('Whole files', [
      ...files.map((file) => formatEntry(toSingleLine(`${file.subject}: ${file.question}`), file)),
      ...extras.map((rate) => `  ${toSingleLine(`${rate.subject}: ${formatExtraRate(rate)}`)}`),
    ]),
    formatBlock('Guards', guardEntries),
    notices,
    styleText('dim', VALIDITY_NOTE),
  );
}

export function formatComparison(result: ResultsComparison): string {
  const formatRegression = ({ where, contrast, certainty }: MetricChange): string =>
    formatEntry(toSingleLine(where), { reason: formatContrast(contrast), certainty });
  const tests = formatCount(result.tests, 'test');
  return joinParagraphs(
    result.worse
      ? styleText('red', `Significantly worse in ${result.regressions.length} of ${tests}.`)
      : styleText('green', `Nothing is significantly worse in ${tests}.`),
    formatBlock('Worse', result.regressions.map(formatRegression)),
    formatBlock('Worse, but not significantly', result.suspects.map(formatRegression)),
    result.notices.map(formatNotice).join('\n'),
  );
}

const joinParagraphs = (...paragraphs: string[]): string => paragraphs.filter(Boolean).join('\n\n');

function formatAdvice({ topic, action, reason, others, certainty }: Advice): string {
  const title = `${styleText([ACTION_COLORS[action], 'bold'], ACTION_LABELS[action])}  ${toSingleLine(formatTopic(topic))}`;
  return formatEntry(title, { reason: `${reason} ${others}`.trim(), certainty });
}

function formatEntry(title: string, finding: { reason: string; certainty: Certainty }): string {
  const { reason, certainty } = finding;
  // The subject name and a notice already say that the agent is scripted.
  const certaintyText = certainty.level === 'scripted' ? '' : certainty.text;
  return [`  ${title}`, toSingleLine(reason), certaintyText && styleText('dim', certaintyText)]
    .filter(Boolean)
    .join('\n      ');
}

const formatBlock = (title: string, entries: readonly string[]): string =>
  entries.length === 0 ? '' : [styleText('bold', toSingleLine(title)), ...entries].join('\n');

const formatNotice = (text: string): string =>
  `${styleText('yellow', 'Note:')} ${toSingleLine(text)}`;
