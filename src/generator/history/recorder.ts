import type { RepositoryBuild } from '../traps/build.js';
import type { Draft } from '../tree/draft.js';
import { shakeTree } from '../tree/shake.js';
import type { CommitChanges } from '../../testbed/commit.js';
import type { MergeUnit, PlannedCommit } from './planned-commit.js';

export type CommitMetadata = Omit<PlannedCommit, 'files' | 'dependencies'>;

/** Links drafts into commits that contain only changed files, and collects the merge units. */
export class CommitRecorder {
  readonly units: MergeUnit[] = [];
  readonly #build: RepositoryBuild;
  readonly #committedTexts = new Map<string, string>();
  /** The last text that `applyTraps` received for each path. */
  readonly #renderedTexts = new Map<string, string>();
  /** Each on-demand draft by path, with the names imported from it so far. */
  readonly #libraries = new Map<string, { draft: Draft; importedNames: Set<string> }>();
  /** Never a dependency: most commits change this file, and each uses only its own module's types. */
  readonly #generatedPath: string;

  constructor(build: RepositoryBuild) {
    this.#build = build;
    this.#generatedPath = build.repository.find('generated');
    for (const draft of build.linker.drafts) {
      if (draft.onDemand) this.#libraries.set(draft.path, { draft, importedNames: new Set() });
    }
  }

  /** Applies the traps' edits to earlier versions of files. Omits drafts that have not changed. */
  applyTraps(drafts: readonly Draft[]): Draft[] {
    return drafts.flatMap((draft) => {
      if (draft.onDemand || this.#renderedTexts.get(draft.path) === draft.text) return [];
      this.#renderedTexts.set(draft.path, draft.text);
      const [edited] = this.#build.layer.applyToEarlierVersion(draft);
      return edited && this.#build.repository.files.has(edited.path) ? edited : [];
    });
  }

  /** The commit also adds the library declarations that `drafts` are the first to import. */
  createCommit(
    metadata: CommitMetadata,
    drafts: readonly Draft[],
    citedPaths: readonly string[] = [],
  ): PlannedCommit {
    const queue = [...drafts];
    const texts = new Map<string, string>();
    const dependencies = new Set(citedPaths);
    for (const draft of queue) {
      const { text, imports } = this.#build.linker.link(draft);
      texts.set(draft.path, text);
      const changedLibraries = new Set(imports.filter(this.#recordImport).map(({ from }) => from));
      queue.push(...[...changedLibraries].flatMap(this.#shakeLibrary));
      for (const { from } of imports) dependencies.add(from);
    }
    dependencies.delete(this.#generatedPath);
    return { ...metadata, files: this.#recordChanges(texts), dependencies: [...dependencies] };
  }

  addUnit(
    commits: readonly PlannedCommit[],
    options: Pick<MergeUnit, 'moduleName' | 'isDirectPush'> = {},
  ): void {
    const [first, ...rest] = commits.filter(({ files }) => files.size > 0);
    if (first) this.units.push({ ...options, commits: [first, ...rest], workday: 0 });
  }

  pushToMain(metadata: CommitMetadata, drafts: readonly Draft[]): void {
    this.addUnit([this.createCommit(metadata, drafts)], { isDirectPush: true });
  }

  /** Commits the final text of every file that does not have it yet. */
  commitRemainingFiles(metadata: CommitMetadata): void {
    this.addUnit([{ ...metadata, files: this.#recordChanges(this.#build.repository.files) }]);
  }

  /** Returns true for the first import of `name` from a library. */
  readonly #recordImport = ({ from, name }: { from: string; name: string }): boolean => {
    const names = this.#libraries.get(from)?.importedNames;
    return names !== undefined && names.size < names.add(name).size;
  };

  readonly #shakeLibrary = (path: string): Draft[] => {
    const library = this.#libraries.get(path);
    return library ? shakeTree([library.draft], (name) => library.importedNames.has(name)) : [];
  };

  #recordChanges(texts: ReadonlyMap<string, string>): CommitChanges {
    const changed = [...texts].filter(([path, text]) => this.#committedTexts.get(path) !== text);
    for (const [path, text] of changed) this.#committedTexts.set(path, text);
    return new Map(changed);
  }
}
