/** Groups items whose keys have the same JSON, in order of first appearance. */
export function groupByKey<T>(items: Iterable<T>, getKey: (item: T) => unknown): [T, ...T[]][] {
  return [...Map.groupBy(items, (item) => JSON.stringify(getKey(item))).values()] as [T, ...T[]][];
}

/** Returns the first item with the highest score. */
export function maxBy<T>(items: readonly T[], getScore: (item: T) => number): T | undefined {
  return items.toSorted((a, b) => getScore(b) - getScore(a))[0];
}
