import type { Blueprint } from '../plan/blueprint.js';
import type { Draft } from '../tree/draft.js';

type BlueprintRenderer = (blueprint: Blueprint) => Draft[];

interface CachedRender {
  reads: Map<keyof Blueprint, unknown>;
  drafts: Draft[];
}

/**
 * Caches the last result for each product, and calls `render` again only if a blueprint property
 * that it read has a new identity. Solutions and history replace few properties at a time.
 */
export function memoizeByReads(render: BlueprintRenderer): BlueprintRenderer {
  const cache = new WeakMap<Blueprint['product'], CachedRender>();
  return (blueprint) => {
    const cached = cache.get(blueprint.product);
    if (cached?.reads.entries().every(([key, value]) => blueprint[key] === value)) {
      return cached.drafts;
    }
    const reads: CachedRender['reads'] = new Map();
    const get = (_: Blueprint, key: keyof Blueprint): unknown =>
      reads.getOrInsert(key, blueprint[key]);
    const drafts = render(new Proxy(blueprint, { get }));
    cache.set(blueprint.product, { reads, drafts });
    return drafts;
  };
}
