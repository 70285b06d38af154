import { sortBy } from '../../util/collections.js';
import { assertDefined } from '../../util/errors.js';

/** A seeded generator. Streams are keyed by label, so a new draw in one affects no other. */
export class Random {
  readonly #key: number;
  #state: number;

  constructor(seed: string, parent = 0x811c9dc5) {
    // FNV-1a, continued from the parent's key.
    let key = parent;
    for (let i = 0; i < seed.length; i++) key = Math.imul(key ^ seed.charCodeAt(i), 0x01000193);
    this.#key = this.#state = key;
  }

  /** Returns an independent stream that depends only on `label`, not on earlier draws. */
  for(label: string): Random {
    return new Random(`/${label}`, this.#key);
  }

  /** In [0, 1), by SplitMix32. */
  next(): number {
    let mixed = (this.#state = (this.#state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  /** An integer in [`min`, `max`]. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return assertDefined(items[this.int(0, items.length - 1)], '`items` to be non-empty');
  }

  shuffle<T>(items: readonly T[]): T[] {
    return sortBy(items, () => this.next());
  }

  /** Up to `count` different items. */
  sample<T>(items: readonly T[], count: number): T[] {
    return this.shuffle(items).slice(0, count);
  }
}

/** Samples up to `count` of `items`, preserving their order. */
export function sampleInOrder<T>(items: readonly T[], count: number, random: Random): T[] {
  const chosen = new Set(random.sample(items, Math.max(0, count)));
  return items.filter((item) => chosen.has(item));
}
