import type { Evidence, Judgement } from './metrics.js';

// Three-valued logic, where null is unknown. A result keeps the evidence that determined it.

function reduceJudgements(dominant: boolean, parts: readonly Judgement[]): Judgement {
  const filterBy = (value: boolean | null): Judgement[] =>
    parts.filter((part) => part.value === value);
  const value =
    filterBy(dominant).length > 0 ? dominant : filterBy(null).length > 0 ? null : !dominant;
  return { value, evidence: filterBy(value).flatMap((part) => part.evidence) };
}

export const judgeAll = (parts: readonly Judgement[]): Judgement => reduceJudgements(false, parts);
export const judgeAny = (parts: readonly Judgement[]): Judgement => reduceJudgements(true, parts);

export function toJudgement<T>(
  value: T,
  ...reasons: (string | Evidence)[]
): Judgement<NonNullable<T>> {
  const evidence = reasons.map((text) => (typeof text === 'string' ? { text } : text));
  return { value: value ?? null, evidence };
}
