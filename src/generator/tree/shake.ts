import { memoizeByIdentity } from '../../util/memo.js';
import type { Draft } from './draft.js';
import { isScript, scanSymbols, getSymbols, type DraftSymbols } from './symbols.js';

interface TopLevelChunk extends DraftSymbols {
  text: string;
}

const TOP_LEVEL_BREAK = /\n\n+(?=\S)/;

const splitIntoChunks = memoizeByIdentity((draft: Draft): TopLevelChunk[] =>
  draft.text.split(TOP_LEVEL_BREAK).map((text) => ({ text, ...scanSymbols(text) })),
);

const getVersionCache = memoizeByIdentity<Draft, Map<string, Draft>>(() => new Map());

/** The on-demand drafts, each reduced to what the other drafts need, directly or transitively. */
export function shakeTree(drafts: readonly Draft[], isNeeded: (name: string) => boolean): Draft[] {
  const libraries = drafts.filter(({ onDemand }) => onDemand);
  const chunksByName = new Map<string, TopLevelChunk[]>();
  for (const chunk of libraries.flatMap(splitIntoChunks)) {
    for (const name of chunk.declarations) chunksByName.getOrInsert(name, []).push(chunk);
  }

  const used = new Set([...chunksByName.keys()].filter(isNeeded));
  const kept = new Set<TopLevelChunk>();
  // A Set's iterator also visits the items added during iteration.
  for (const name of used) {
    for (const chunk of chunksByName.get(name) ?? []) {
      kept.add(chunk);
      chunk.references.forEach((reference) => used.add(reference));
    }
  }
  return libraries.flatMap((draft) => removeUnusedChunks(draft, kept) ?? []);
}

/** The number of files that linking would produce. */
export function countFiles(drafts: readonly Draft[]): number {
  const roots = drafts.filter(({ onDemand }) => !onDemand);
  const needed = new Set<string>();
  for (const draft of roots) {
    if (isScript(draft.path)) for (const name of getSymbols(draft).imports) needed.add(name);
  }
  return roots.length + shakeTree(drafts, (name) => needed.has(name)).length;
}

function removeUnusedChunks(draft: Draft, kept: ReadonlySet<TopLevelChunk>): Draft | undefined {
  const allChunks = splitIntoChunks(draft);
  const chunks = allChunks.filter((chunk) => kept.has(chunk));
  if (chunks.length === 0) return undefined;
  const cacheKey = allChunks.map((chunk) => Number(kept.has(chunk))).join('');
  return getVersionCache(draft).getOrInsertComputed(cacheKey, () => ({
    ...draft,
    text: chunks.map(({ text }) => text).join('\n\n'),
  }));
}
