export const deduplicate = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

export function sortBy<Item>(
  items: readonly Item[],
  getKey: (item: Item, index: number) => number,
): Item[] {
  return items
    .map((item, index) => ({ item, key: getKey(item, index) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
