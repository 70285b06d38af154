import type { Draft } from './draft.js';
import { isScript, getSymbols } from './symbols.js';

/** A copy-on-write multimap from a symbol's name to drafts. */
class DraftMultimap {
  readonly #overrides = new Map<string, Draft[]>();

  constructor(readonly base?: DraftMultimap) {}

  get(name: string): readonly Draft[] {
    return this.#overrides.get(name) ?? this.base?.get(name) ?? [];
  }

  add(name: string, draft: Draft): void {
    const drafts = this.#overrides.get(name);
    if (drafts) drafts.push(draft);
    else this.#overrides.set(name, [...this.get(name), draft]);
  }

  remove(name: string, draft: Draft): void {
    const remaining = this.get(name).filter((other) => other !== draft);
    this.#overrides.set(name, remaining);
  }
}

/** Which scripts export each `$name`, and which import it. */
export class SymbolIndex {
  readonly exporters: DraftMultimap;
  readonly importers: DraftMultimap;

  /** The entries of `base`, plus those of `added`, minus those of `removed`. */
  constructor(added: readonly Draft[], base?: SymbolIndex, removed: readonly Draft[] = []) {
    this.exporters = new DraftMultimap(base?.exporters);
    this.importers = new DraftMultimap(base?.importers);
    for (const draft of removed) this.#update('remove', draft);
    for (const draft of added) this.#update('add', draft);
  }

  /** The exporter with the deepest directory in common with `path`, preferring a direct child. */
  findNearestExporter(name: string, path: string): Draft | undefined {
    const exporters = this.exporters.get(name);
    if (exporters.length < 2) return exporters[0];
    for (let directory = getDirectory(path); ; directory = getDirectory(directory.slice(0, -1))) {
      const candidates = exporters
        .filter((draft) => draft.path.startsWith(directory))
        .sort((a, b) => (a.path < b.path ? -1 : 1));
      const nearest = candidates.find((draft) => getDirectory(draft.path) === directory);
      if (candidates.length > 0) return nearest ?? candidates[0];
    }
  }

  #update(operation: 'add' | 'remove', draft: Draft): void {
    if (!isScript(draft.path)) return;
    const { exports, imports } = getSymbols(draft);
    for (const name of exports.keys()) this.exporters[operation](name, draft);
    for (const name of imports) this.importers[operation](name, draft);
  }
}

/** Includes the trailing slash. The root is the empty string. */
const getDirectory = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
