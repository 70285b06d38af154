import type { Finding, Signal } from '../../testbed/key.js';
import { awaitAll } from '../../util/promises.js';
import { judgeAll, toJudgement } from './logic.js';
import type { Judgement } from './metrics.js';
import type { Attempt } from './tree/attempt.js';
import { judgeTreeSignal } from './tree/signals.js';

export interface LogJudge {
  judge(signal: Signal): Judgement;
}

export interface JudgedFinding extends Judgement {
  finding: Finding;
  /** Every signal is about the final state, so no later step can have reverted it. */
  isPermanent: boolean;
}

export const judgeFindings = (
  attempt: Attempt,
  findings: readonly Finding[],
  log?: LogJudge,
): Promise<JudgedFinding[]> =>
  awaitAll(findings.map((finding) => judgeFinding(attempt, finding, log)));

async function judgeFinding(
  attempt: Attempt,
  finding: Finding,
  log?: LogJudge,
): Promise<JudgedFinding> {
  const parts: Judgement[] = [];
  let isPermanent = true;
  for (const signal of finding.when) {
    const fromTree = await judgeTreeSignal(attempt, signal);
    isPermanent &&= fromTree !== undefined || signal.kind === 'unchecked';
    const part = fromTree ?? log?.judge(signal) ?? toJudgement(null, 'Requires a log');
    parts.push(part);
    if (part.value === false) break;
  }
  return { ...judgeAll(parts), finding, isPermanent };
}
