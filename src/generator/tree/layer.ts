import { posix } from 'node:path';
import type { Document } from 'yaml';
import { deduplicate } from '../../util/collections.js';
import { InputError, createUnknownNameError } from '../../util/errors.js';
import { memoizeByIdentity } from '../../util/memo.js';
import type { Draft } from './draft.js';
import {
  createDeclarationEdit,
  createHeaderEdit,
  createJsonEdit,
  createScriptEdit,
  createYamlEdit,
  memoizeEdit,
  type SourceEdit,
  type TextEdit,
} from './edits.js';
import { callWithContext } from './errors.js';

/** Looks files up by role, since their paths depend on the seed and the scale. */
export interface FileFinder {
  readonly drafts: readonly Draft[];
  /** The path of the first file of `unit` (default: `base`) that has `role`. */
  find(role: string, unit?: string): string;
}

/**
 * Queues changes to a repository. Paths are those from before any move. `site` labels the part of
 * the file that an edit changes: two traps may not use the same label in one file. An edit that
 * changes nothing is an error.
 */
export interface Tree extends FileFinder {
  add(draft: Draft): void;
  remove(path: string): void;
  /** Moves a file or a directory, after all edits. Imports are updated. */
  move(from: string, to: string): void;
  edit(path: string, site: string, change: SourceEdit): void;
  /** As `edit`, but faster: the source is only the top-level declaration of `name`, with its comments. */
  editDeclaration(path: string, name: string, change: SourceEdit, site?: string): void;
  /** As `edit`, but the source holds only the comments before the file's first statement. */
  editHeader(path: string, change: SourceEdit): void;
  editYaml(path: string, site: string, change: (document: Document) => void): void;
  editJson<Value>(path: string, site: string, change: (value: Value) => void): void;
  /** For formats that have no parser here, such as Markdown. */
  editText(path: string, site: string, change: TextEdit): void;
}

interface QueuedEdit {
  /** Names the owner, the file and the site, for error messages. */
  label: string;
  apply: TextEdit;
  hasChangedText: boolean;
}

export function createFileFinder(drafts: readonly Draft[]): FileFinder {
  return {
    drafts,
    find(role, unit = 'base') {
      const candidates = drafts.filter((draft) => draft.unit === unit);
      const match = candidates.find(({ roles }) => roles.includes(role));
      if (match) return match.path;
      if (candidates.length === 0) throw createUnknownUnitError(unit, drafts);
      const roles = deduplicate(candidates.flatMap((draft) => draft.roles)).sort();
      throw createUnknownNameError(`role of ${unit}`, role, roles);
    },
  };
}

/** Lists only the units with the same prefix, such as `module:`, if there are any. */
export function createUnknownUnitError(unit: unknown, drafts: readonly Draft[]): InputError {
  const units = deduplicate(drafts.map((draft) => draft.unit));
  const similar = units.filter((other) => other.startsWith(`${String(unit).split(':')[0]}:`));
  return createUnknownNameError('unit', unit, similar.length > 0 ? similar : units);
}

export const isRelativePath = (path: string): boolean =>
  path === posix.normalize(path) && !/^(\/|\.\.?(\/|$))|\\|\/$/.test(path);

/**
 * Queued changes that can be applied to any version of the repository, so that the solutions and
 * every commit of the history contain the same traps.
 */
export class EditLayer {
  readonly #base: readonly Draft[];
  /** The owner of each changed site, by path and then by site. */
  readonly #owners = new Map<string, Map<string, string>>();
  readonly #edits = new Map<string, QueuedEdit[]>();
  readonly #added: Draft[] = [];
  readonly #removed = new Set<string>();
  readonly #moves = new Map<string, string>();
  // Memoized, since the linker detects changed drafts by identity.
  readonly #transform = memoizeByIdentity((draft: Draft) => this.#move(this.#edit(draft)));

  constructor(base: readonly Draft[]) {
    this.#base = base;
  }

  /** `owner` starts the error messages about this tree's changes: `Trap S3`. */
  createTree(owner: string): Tree {
    const claimSite = (path: string, site: string): void => {
      const other = this.#owners.getOrInsert(path, new Map()).getOrInsert(site, owner);
      if (other !== owner) throw new InputError(`${other} already changes "${site}" in ${path}.`);
    };
    const assertExists = (method: string, path: string, drafts: readonly Draft[]): void => {
      const isMatch = (draft: Draft): boolean =>
        draft.path === path || (method === 'move' && draft.path.startsWith(`${path}/`));
      if (drafts.some(isMatch)) return;
      throw new InputError(`tree.${method}(): ${path} does not exist. Get paths from tree.find().`);
    };
    const queueEdit = (path: string, site: string, apply: TextEdit): void => {
      assertExists('edit', path, [...this.#base, ...this.#added]);
      if (typeof site !== 'string') {
        throw new InputError(
          `An edit of ${path} takes (path, site, change); site must be a string.`,
        );
      }
      claimSite(path, site);
      const label = `${owner}, edit of ${path} at site "${site}"`;
      this.#edits.getOrInsert(path, []).push({ label, apply, hasChangedText: false });
    };
    return {
      ...createFileFinder(this.#base),
      add: (draft) => {
        claimSite(draft.path, 'the file');
        this.#added.push(draft);
      },
      remove: (path) => {
        assertExists('remove', path, this.#base);
        claimSite(path, 'the file');
        this.#removed.add(path);
      },
      move: (from, to) => {
        assertExists('move', from, this.#base);
        if (typeof to !== 'string' || !isRelativePath(to)) {
          throw new InputError(`tree.move(): to must be a relative POSIX path; received ${to}.`);
        }
        claimSite(from, 'the path');
        this.#moves.set(from, to);
      },
      edit: (path, site, change) => queueEdit(path, site, createScriptEdit(path, change)),
      editDeclaration: (path, name, change, site = name) =>
        queueEdit(path, site, createDeclarationEdit(path, name, change)),
      editHeader: (path, change) => queueEdit(path, 'header', createHeaderEdit(path, change)),
      editYaml: (path, site, change) => queueEdit(path, site, createYamlEdit(change)),
      editJson: (path, site, change) => queueEdit(path, site, createJsonEdit(change)),
      editText: (path, site, change) => queueEdit(path, site, memoizeEdit(change)),
    };
  }

  /**
   * Applies the changes; moves do not affect added files. Every edit must change its file in the
   * first call. Later calls replay the edits over a solution, where one may have no effect.
   */
  apply(drafts: readonly Draft[] = this.#base): Draft[] {
    const kept = drafts.filter(({ path }) => !this.#removed.has(path));
    const keptPaths = new Set(this.#added.length > 0 ? kept.map(({ path }) => path) : []);
    const results = [
      ...kept.map((draft) =>
        this.#moves.size > 0 || this.#edits.has(draft.path) ? this.#transform(draft) : draft,
      ),
      // An added file can take the path of a moved one, and the edits of that path are not for it.
      ...this.#added.map((draft) => (keptPaths.has(draft.path) ? draft : this.#edit(draft))),
    ];
    const noOp = [...this.#edits.values()].flat().find((edit) => !edit.hasChangedText);
    if (noOp) throw new InputError(`${noOp.label}: The edit changes nothing.`);
    return results;
  }

  /** Skips the edits that throw, since this version may predate the code that they change. */
  applyToEarlierVersion(draft: Draft): Draft[] {
    return this.#removed.has(draft.path) ? [] : [this.#move(this.#edit(draft, true))];
  }

  /** The owners of the changes to the file whose final path is `path`; all owners if it has none. */
  getOwners(path: string): string[] {
    const entries = [...this.#owners];
    const matches = entries.filter(([other]) => [other, this.#getFinalPath(other)].includes(path));
    const selected = matches.length > 0 ? matches : entries;
    return deduplicate(selected.flatMap(([, ownersBySite]) => [...ownersBySite.values()]));
  }

  #edit(draft: Draft, ignoreErrors = false): Draft {
    let { text } = draft;
    for (const edit of this.#edits.get(draft.path) ?? []) {
      try {
        const result: unknown = callWithContext(edit.label, () => edit.apply(text));
        if (typeof result !== 'string') {
          throw new InputError(`${edit.label}: change must return a string; received ${result}.`);
        }
        edit.hasChangedText ||= result !== text;
        text = result;
      } catch (error) {
        if (!ignoreErrors) throw error;
      }
    }
    return text === draft.text ? draft : { ...draft, text };
  }

  #move(draft: Draft): Draft {
    const path = this.#getFinalPath(draft.path);
    return path === draft.path ? draft : { ...draft, path };
  }

  #getFinalPath(path: string): string {
    if (this.#moves.size === 0) return path;
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const destination = this.#moves.get(path.slice(0, end));
      if (destination) return destination + path.slice(end);
    }
    return path;
  }
}
