import { Random } from '../plan/random.js';
import { capitalize, toKebabCase, toWords } from '../../util/text.js';
import type { PlannedCommit } from './planned-commit.js';
import { SUBJECT_VARIANTS } from './subject-variants.js';

const STOP_WORD =
  /\b(?:an?|the|to|be|of|for|on|in|and|with|let|that|its|as|by|from|is|at|it|were|are|when|while|possible|can|now)\b|'s?/g;
const OVERLONG_LINE_PREFIX = /(?=.{73})(.{1,70}) /g;

function pickSummaryVariant({ summary, author }: PlannedCommit): string {
  const [pattern, variants = []] = SUBJECT_VARIANTS.find(([regex]) => regex.test(summary)) ?? [];
  if (!pattern) return summary;
  return summary.replace(pattern, new Random(author.email + summary).pick(['$&', ...variants]));
}

/** Uses the author's commit style for about 80% of subjects. */
export function formatSubject(commit: PlannedCommit): string {
  const { author, type, closedTicketId: ticketId } = commit;
  if (type === 'revert') return commit.summary;
  const random = new Random(commit.summary + author.name);
  const summary = pickSummaryVariant(commit);
  const scope = random.chance(0.7) ? commit.scope : undefined;
  // Omits a trailing phrase that repeats the scope.
  const shortSummary = scope
    ? summary.replace(new RegExp(` (?:for|on|over|of|to) (?:new )?${toWords(scope)}$`), '')
    : summary;
  const mentionsScope = scope && shortSummary.includes(toWords(scope).slice(0, -3));
  const prefix = ticketId ?? (mentionsScope ? undefined : scope);
  const sentence = /^[a-z]+[A-Z.]/.test(summary) ? summary : capitalize(summary);
  const subjects = {
    conventional: `${type}${scope && !mentionsScope ? `(${scope})` : ''}: ${shortSummary}`,
    sentence: ticketId ? `${sentence} (${ticketId})` : sentence,
    prefixed: prefix ? `${prefix}: ${ticketId ? summary : shortSummary}` : summary,
  };
  return random.chance(0.8)
    ? subjects[author.style.commits]
    : random.pick([subjects.sentence, summary]);
}

const wrapLine = (line: string): string =>
  line.replace(OVERLONG_LINE_PREFIX, line.startsWith('- ') ? '$1\n  ' : '$1\n');

export function formatCommitMessage(commit: PlannedCommit): string {
  const { author, type, body = '', closedTicketId: ticketId } = commit;
  const subject = formatSubject(commit);
  const footer = ticketId && !subject.includes(ticketId) && `Closes ${ticketId}`;
  const hasBody =
    type !== 'feat' || author.style.comments !== 'rare' || new Random(body).chance(0.4);
  const wrappedBody = hasBody && body.replace(/^.{73,}/gm, wrapLine);
  return [subject, wrappedBody, footer].filter(Boolean).join('\n\n');
}

export function formatBranchName(commit: PlannedCommit): string {
  const { author, type, closedTicketId: ticketId } = commit;
  const keywords = toKebabCase(pickSummaryVariant(commit).replace(STOP_WORD, ' ')).split('-');
  const name = keywords.slice(0, 5).join('-');
  const firstName = author.name.toLowerCase().replace(/ .*/, '');
  const prefix = new Random(author.email).pick([`${type}/`, `${firstName}/`, '']);
  return prefix + (ticketId ? `${ticketId}-${name}` : name);
}
