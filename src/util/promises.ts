import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';

const MAX_CONCURRENCY = 8;

/** Like `Promise.all`, but rejects only after every promise has settled. */
export async function awaitAll<T extends readonly unknown[] | []>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Maps one item for each core at a time. After a failure, awaits running calls and starts no more. */
export function mapConcurrently<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(Math.min(availableParallelism(), MAX_CONCURRENCY));
  const failure = new AbortController();
  return awaitAll(
    items.map((item) =>
      limit(async () => {
        failure.signal.throwIfAborted();
        return map(item).catch((error) => (failure.abort(error), Promise.reject(error)));
      }),
    ),
  );
}
