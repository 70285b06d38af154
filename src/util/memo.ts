/** Memoizes `compute` by the identity of its argument, without keeping the argument alive. */
export function memoizeByIdentity<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) cache.set(key, (value = compute(key)));
    return value;
  };
}

/** Calls `compute` on first use, and caches its result. */
export function memoizeOnce<Value>(compute: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: compute() }).value;
}
