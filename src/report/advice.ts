import type { Section } from '../testbed/key.js';
import { formatProseList } from '../util/text.js';
import type { VerdictTopic, Verdict } from './verdicts.js';
import type { AdviceAction } from './verdict-rules.js';

export const ACTION_LABELS: Record<AdviceAction, string> = {
  keep: 'Keep',
  cut: 'Cut',
  guard: 'Move to a guard',
  unknown: 'Not enough evidence',
};

/** The deciding subject's verdict on a topic, unless another subject's verdict overrides it. */
export interface Advice extends Verdict {
  /** A summary of the other subjects' results. */
  others: string;
  /** False only if settled evidence supports removing the topic from the file. */
  stays: boolean;
}

export function buildAdvice(
  topic: VerdictTopic,
  verdicts: readonly Verdict[],
  eligibleSubjects: readonly string[],
  decidedBy: string | null,
): Advice | null {
  const subjects = [...eligibleSubjects, decidedBy];
  const candidates = verdicts.filter((v) => v.topic === topic && subjects.includes(v.subject));
  const deciding = candidates.find(({ subject }) => subject === decidedBy);
  if (!deciding) return null;
  const keeps = candidates.filter(({ action }) => action === 'keep');
  const firstTested = candidates.find(({ outcome }) => outcome !== 'untested');
  // A section that helps any subject is kept, even if it does not help the deciding one.
  const fallback = keeps[0] ?? (deciding.outcome === 'untested' ? firstTested : undefined);
  const isOverridden =
    fallback && fallback.action !== 'cut' && ['cut', 'unknown'].includes(deciding.action);
  const verdict = isOverridden ? fallback : deciding;
  const alsoHelped = keeps.filter((other) => other !== verdict).map(({ subject }) => subject);
  const others = [
    isOverridden &&
      `That result is for ${verdict.subject}. For ${deciding.subject}: ${deciding.reason}`,
    alsoHelped.length > 0 && `It is worth keeping for ${formatProseList(alsoHelped)}.`,
  ];
  const isProven = verdict.certainty.level === 'settled' && keeps.length === 0;
  const isRemoved = isProven && ['cut', 'guard'].includes(verdict.action);
  return { ...verdict, others: others.filter(Boolean).join(' '), stays: !isRemoved };
}

/** Joins the sections that stay, in rank order. Returns null if no section was tested. */
export function suggestAgentsFile(advice: Advice[], sections: Section[]): string | null {
  const sectionAdvice = advice.filter(({ topic }) => topic.file === null);
  if (sectionAdvice.every(({ outcome }) => outcome === 'untested')) return null;
  const kept = sections
    .filter(({ id }) => sectionAdvice.some(({ topic, stays }) => topic.id === id && stays))
    .sort((a, b) => a.rank - b.rank)
    .map(({ heading, body }) => `## ${heading}\n\n${body.trim()}\n`);
  return ['# AGENTS.md\n', ...kept].join('\n');
}
