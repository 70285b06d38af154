import { sortBy, deduplicate } from '../../util/collections.js';
import type { Draft } from './draft.js';
import { LinkError } from './errors.js';
import { EXTERNALS } from './externals.js';
import { formatImports, type ImportBinding } from './imports.js';
import { shakeTree } from './shake.js';
import { SymbolIndex } from './symbol-index.js';
import { isScript, scanSymbols, getSymbols, type DraftSymbols } from './symbols.js';

const PREAMBLE = /^(?:\/\/ @vitest-environment .*\n)?/;
const NO_SYMBOLS: Pick<DraftSymbols, 'exports' | 'imports'> = { exports: new Map(), imports: [] };
const MAX_SUGGESTIONS = 10;

/** Turns drafts into files. Imports are generated last, so moving a file needs no import updates. */
export class Linker {
  /** The drafts that become files, with the on-demand ones tree-shaken. */
  readonly drafts: readonly Draft[];
  readonly #slug: string;
  readonly #byPath = new Map<string, Draft>();
  /** Excludes the on-demand drafts, since it determines how much of them is kept. */
  readonly #rootIndex: SymbolIndex;
  readonly #index: SymbolIndex;

  /** Given the linker of a `previous` version, scans only the drafts that differ from it. */
  constructor(drafts: readonly Draft[], slug: string, previous?: Linker) {
    this.#slug = slug;
    const roots = drafts.filter(({ onDemand }) => !onDemand);
    for (const draft of roots) this.#register(draft);
    const added = previous ? previous.#filterUnknown(roots) : roots;
    const removed = this.#filterUnknown(previous?.drafts ?? []).filter(({ onDemand }) => !onDemand);
    this.#rootIndex = new SymbolIndex(added, previous && previous.#rootIndex, removed);

    const libraries = shakeTree(drafts, (name) => this.#rootIndex.importers.get(name).length > 0);
    for (const draft of libraries) this.#register(draft);
    this.#index = new SymbolIndex(libraries, this.#rootIndex);
    this.drafts = [...roots, ...libraries];
  }

  linkAll(): Map<string, string> {
    return new Map(this.drafts.map((draft) => [draft.path, this.link(draft).text]));
  }

  /** Only the files that can differ from those of `previous`, with null for a removed one. */
  linkChanged(previous: Linker): Map<string, string | null> {
    const removed = previous.drafts.filter(({ path }) => !this.#byPath.has(path));
    const changed = previous.#filterUnknown(this.drafts);
    const stale = new Set(changed);
    const { importers, exporters } = this.#index;
    for (const { path } of [...removed, ...changed].filter(({ path }) => isScript(path))) {
      const [before, after] = [previous.#getSymbolsAt(path), this.#getSymbolsAt(path)];
      const changedExports = [...before.exports.keys(), ...after.exports.keys()].filter(
        (name) => before.exports.get(name) !== after.exports.get(name),
      );
      const changedImports = new Set(before.imports).symmetricDifference(new Set(after.imports));
      // An importer may now resolve to another file. An exporter may gain or lose its last importer.
      for (const name of changedExports) importers.get(name).forEach((draft) => stale.add(draft));
      for (const name of [...changedExports, ...changedImports]) {
        exporters.get(name).forEach((draft) => stale.add(draft));
      }
    }
    return new Map([
      ...removed.map(({ path }): [string, string | null] => [path, null]),
      ...Array.from(stale, (draft): [string, string] => [draft.path, this.link(draft).text]),
    ]);
  }

  /** Also accepts an earlier version of a file, and leaves its unknown `$names` unimported. */
  link(draft: Draft): { text: string; imports: readonly ImportBinding[] } {
    const { path } = draft;
    if (!isScript(path) || draft.roles.includes('generated'))
      return { text: draft.text, imports: [] };
    const isInTree = this.#byPath.get(path) === draft;
    // A history has thousands of other drafts, each read once: memoizing them only costs memory.
    const symbols = isInTree ? getSymbols(draft) : scanSymbols(draft.text);
    const imports: ImportBinding[] = [];
    for (const name of symbols.imports) {
      const binding = this.#resolve(name, path);
      if (binding) imports.push(binding);
      else if (isInTree) throw this.#createUnknownNameError(name, path);
    }
    const body = this.#removeUnusedExports(symbols, path);
    return { text: this.#prependImports(body, imports, path), imports };
  }

  /** Links a file that is not in the tree, such as a hidden test. Each `$name` must be exported. */
  linkExternal(path: string, text: string): string {
    for (const name of isScript(path) ? scanSymbols(text).imports : []) {
      if (!this.#isImportable(name, path)) throw this.#createUnknownNameError(name, path);
    }
    return this.link({ path, text, unit: 'external', roles: [] }).text;
  }

  #register(draft: Draft): void {
    const { path } = draft;
    if (this.#byPath.has(path)) throw new LinkError(path, `Two files have the path ${path}.`);
    this.#byPath.set(path, draft);
  }

  #filterUnknown(drafts: readonly Draft[]): Draft[] {
    return drafts.filter((draft) => this.#byPath.get(draft.path) !== draft);
  }

  #prependImports(body: string, imports: readonly ImportBinding[], path: string): string {
    if (imports.length === 0) return body;
    const preamble = PREAMBLE.exec(body)?.[0] ?? '';
    const rest = body.slice(preamble.length).trimStart();
    const separator = rest.startsWith('import ') ? '\n' : '\n\n';
    return preamble + formatImports(imports, path, this.#slug) + separator + rest;
  }

  #resolve(name: string, path: string): ImportBinding | undefined {
    const external = EXTERNALS.get(name);
    if (external) return { name, from: external.from, form: external.form };
    const exporter = this.#index.findNearestExporter(name, path);
    const form = exporter && getSymbols(exporter).exports.get(name);
    return form && { name, from: exporter.path, form };
  }

  #getSymbolsAt(path: string): typeof NO_SYMBOLS {
    const draft = this.#byPath.get(path);
    return draft ? getSymbols(draft) : NO_SYMBOLS;
  }

  #isImported(name: string, from: string): boolean {
    return this.#index.importers
      .get(name)
      .some(({ path }) => this.#resolve(name, path)?.from === from);
  }

  /** Whether `name` resolves from `path`, to an export that `#removeUnusedExports` keeps. */
  #isImportable(name: string, path: string): boolean {
    if (EXTERNALS.has(name)) return true;
    const exporter = this.#index.findNearestExporter(name, path);
    if (!exporter) return false;
    if (exporter.roles.includes('generated') || this.#isImported(name, exporter.path)) return true;
    return !isReferenced(getSymbols(exporter).body, name);
  }

  #removeUnusedExports({ body, exports }: DraftSymbols, path: string): string {
    if (!this.#byPath.has(path)) return body;
    const unused = new Set(exports.keys().filter((name) => !this.#isImported(name, path)));
    if (unused.size === 0) return body;
    return body.replace(/^export ((?:async )?\w+ (\w+))/gm, (match, rest: string, name: string) =>
      unused.has(name) && isReferenced(body, name) ? rest : match,
    );
  }

  #createUnknownNameError(name: string, path: string): LinkError {
    const exported = this.drafts.flatMap((draft) =>
      isScript(draft.path) ? [...getSymbols(draft).exports.keys()] : [],
    );
    const valid = deduplicate([...EXTERNALS.keys(), ...exported]).filter((other) =>
      this.#isImportable(other, path),
    );
    const closest = sortBy(valid, (other) => getBigramDistance(name, other));
    const examples = closest.slice(0, MAX_SUGGESTIONS).map((other) => `$${other}`);
    return new LinkError(
      path,
      `${path} uses $${name}, which no file or dependency exports. Valid: ${valid.length} names, of which the closest are ${examples.join(', ')}. Write $$${name} for a literal dollar sign.`,
    );
  }
}

export function linkDrafts(drafts: readonly Draft[], slug: string): Map<string, string> {
  return new Linker(drafts, slug).linkAll();
}

/** The Jaccard distance between the sets of adjacent letter pairs. */
function getBigramDistance(a: string, b: string): number {
  const toBigrams = (text: string): Set<string> =>
    new Set(Array.from(text, (_, index) => text.slice(index, index + 2).toLowerCase()));
  return 1 - toBigrams(a).intersection(toBigrams(b)).size / toBigrams(a).union(toBigrams(b)).size;
}

/** Whether `name` occurs outside its declaration. ESLint does not count `typeof name` as a use. */
function isReferenced(body: string, name: string): boolean {
  let count = 0;
  for (let i = body.indexOf(name); i !== -1; i = body.indexOf(name, i + name.length)) {
    const isWholeWord = !/\w/.test(body.charAt(i - 1) + body.charAt(i + name.length));
    if (isWholeWord && !body.endsWith('typeof ', i) && ++count > 1) return true;
  }
  return false;
}
