import { posix } from 'node:path';
import type { Random } from '../plan/random.js';
import { renderBlueprint } from '../render/render.js';
import type { RepositoryBuild } from '../traps/build.js';
import { BUGS, REVIEW_DEFECTS, type InjectedDefect } from './injected-defects.js';
import { formatSubject } from './message.js';
import { findFirstChange, listCommits, toMergeUnit } from './planned-commit.js';
import type { MergeUnit, PlannedCommit } from './planned-commit.js';
import { addChanges, rewriteCommits, rewriteFile } from './rewrite.js';
import * as scripted from './scripted-edits.js';

const REVIEW_FIX_PROBABILITY = 0.15;
/** Source files in a package's subdirectories, except shared and library code. */
const APPLICATION_SOURCE = /^packages\/(?!shared\/)[^/]+\/src\/(?!lib\/).+\/.*\.tsx?$/;
const REVIEW_SUMMARIES = [
  'address review comments',
  'review fixes',
  'apply suggestions from review',
  'tidy up',
];

type FileAddition = { unit: MergeUnit; path: string; text: string };

/** Adds defects, old names and temporary files to earlier commits, and commits that remove them. */
export function addFollowUpCommits(
  units: MergeUnit[],
  build: RepositoryBuild,
  random: Random,
): void {
  const { files, drafts } = build.repository;
  const additions = random.shuffle(findFileAdditions(units));
  // A bug needs later commits before its fix, so the most recent files get none.
  const recentUnits = units.slice(-12);
  const bugCandidates = additions.filter(({ unit }) => !recentUnits.includes(unit));
  const resolvePath = (file: string): string =>
    (file.startsWith('/') && files.keys().find((path) => path.endsWith(file))) || file;
  // A shorter history gets a smaller sample.
  const sampleItems = <Item>(items: readonly Item[]): Item[] =>
    random.sample(items, Math.ceil(items.length * Math.min(0.85, units.length / 150)));

  const inserter = new CommitInserter(units, random);
  deferAddedScripts(listCommits(units), build);
  for (const { path, roles, change: summary = '' } of drafts) {
    if (!roles.includes('housekeeping')) continue;
    inserter.addFix(0, path, { type: 'chore', summary, inject: () => null });
  }
  addReviewCommits(additions, random);
  for (const createBug of sampleItems(BUGS)) {
    const index = bugCandidates.findIndex(({ text, path }) => createBug(text, path, random));
    const [target] = index === -1 ? [] : bugCandidates.splice(index, 1);
    const bug = target && createBug(target.text, target.path, random);
    if (bug) inserter.addFix(units.indexOf(target.unit), target.path, bug);
  }
  for (const { file, pattern, oldText = '', ...message } of sampleItems(scripted.BASE_FILE_EDITS)) {
    const path = resolvePath(file);
    const inject = (text: string): string => text.replace(pattern, oldText);
    inserter.addFix(findFirstChange(units, path), path, { ...message, inject });
  }
  for (const names of random.sample(scripted.RENAMED_HELPERS, 2)) inserter.addRename(names);
  const revertedEdit = random.pick(scripted.REVERTED_EDITS);
  inserter.addRevertedEdit(resolvePath(revertedEdit.file), revertedEdit);
  for (const file of sampleItems(scripted.TEMPORARY_FILES)) inserter.addTemporaryFile(file);
}

/** Returns the first version of each application source file. */
function findFileAdditions(units: readonly MergeUnit[]): FileAddition[] {
  const additions = new Map<string, FileAddition>();
  for (const unit of units) {
    for (const [path, text] of unit.commits.flatMap(({ files }) => [...files])) {
      if (text && APPLICATION_SOURCE.test(path)) additions.getOrInsert(path, { unit, path, text });
    }
  }
  return [...additions.values()];
}

/**
 * Trap edits apply to every version of a package.json. This removes each script that a trap adds
 * from the commits before the one that adds a file named in its command.
 */
function deferAddedScripts(commits: PlannedCommit[], build: RepositoryBuild): void {
  for (const { path, text: healthyText } of renderBlueprint(build.blueprint)) {
    if (!path.endsWith('package.json')) continue;
    const properties = build.repository.files.get(path)?.matchAll(/,\n +(".+": )"(.+)"/g) ?? [];
    for (const [line, key = '', command = ''] of properties) {
      if (healthyText.includes(key)) continue;
      const paths = command.split(' ').map((word) => posix.join(path, '..', word));
      const index = commits.findIndex(({ files }) => paths.some((other) => files.has(other)));
      const commit = commits[index];
      const removeScript = (text: string): string => text.replace(line, '');
      if (commit) addChanges(commit, rewriteFile(commits.slice(0, index), path, removeScript));
    }
  }
}

/** Injects a defect into some branches, and appends a commit that fixes it before the merge. */
function addReviewCommits(additions: readonly FileAddition[], random: Random): void {
  let factories = random.shuffle(REVIEW_DEFECTS);
  const additionsByUnit = new Map(additions.map((addition) => [addition.unit, addition]));
  for (const { unit, path, text } of additionsByUnit.values()) {
    if (unit.isDirectPush || !random.chance(REVIEW_FIX_PROBABILITY)) continue;
    // A kind of defect repeats only when fewer than three are unused.
    if (factories.length < 3) factories = random.shuffle(REVIEW_DEFECTS);
    const createDefect = factories.find((factory) => factory(text, path, random));
    const defect = createDefect?.(text, path, random);
    factories = factories.filter((factory) => factory !== createDefect);
    if (!defect) continue;
    const summary = random.chance(0.5) ? defect.summary : random.pick(REVIEW_SUMMARIES);
    const files = rewriteFile(unit.commits, path, defect.inject);
    unit.commits.push({ author: unit.commits[0].author, type: defect.type, summary, files });
  }
}

/** Each method rewrites earlier commits as needed, and inserts new ones into `units`. */
class CommitInserter {
  readonly #units: MergeUnit[];
  readonly #random: Random;

  constructor(units: MergeUnit[], random: Random) {
    this.#units = units;
    this.#random = random;
  }

  /** Injects the defect into `path` from `units[start]`, and fixes it 6 to 130 units later. */
  addFix(start: number, path: string, { inject, ...message }: InjectedDefect): void {
    const last = this.#units.length - 1;
    if (start === -1 || start >= last) return;
    const index = this.#random.int(Math.min(start + 6, last), Math.min(start + 130, last));
    const files = rewriteFile(listCommits(this.#units.slice(start, index)), path, inject);
    this.#insertCommit(index, { ...message, files });
  }

  addRename([oldName, newName]: readonly [string, string]): void {
    const index = this.#random.int(15, 90);
    if (index >= this.#units.length - 2) return;
    const pattern = new RegExp(`\\b${newName}\\b`, 'g');
    const ancestors = listCommits(this.#units.slice(0, index));
    const files = rewriteCommits(ancestors, (text) => text.replace(pattern, oldName));
    const summary = `rename ${oldName} to ${newName}`;
    this.#insertCommit(index, { type: 'refactor', summary, files });
  }

  addRevertedEdit(path: string, edit: (typeof scripted.REVERTED_EDITS)[number]): void {
    const index = this.#pickLateIndex();
    const ancestors = listCommits(this.#units.slice(0, index));
    const text = ancestors.findLast(({ files }) => files.has(path))?.files.get(path);
    if (!text?.includes(edit.search)) return;
    const files = new Map([[path, text.replace(edit.search, edit.replacement)]]);
    const commit = this.#insertCommit(index, { type: 'chore', summary: edit.summary, files }, true);
    const message = { summary: `Revert "${formatSubject(commit)}"`, body: edit.revertReason };
    const revert = { ...commit, ...message, files: new Map([[path, text]]) };
    this.#units.splice(index + 1, 0, toMergeUnit({ ...revert, type: 'revert' }));
  }

  addTemporaryFile({ path, text, ...file }: (typeof scripted.TEMPORARY_FILES)[number]): void {
    const type = path.endsWith('.md') ? 'docs' : 'chore';
    const deletion = { type, summary: file.deleteSummary, body: file.deleteReason } as const;
    this.#insertCommit(this.#pickLateIndex(), { ...deletion, files: new Map([[path, null]]) });
    const index = type === 'docs' ? 1 : this.#random.int(4, this.#units.length >> 2);
    this.#insertCommit(index, { type, summary: file.addSummary, files: new Map([[path, text]]) });
  }

  #pickLateIndex(): number {
    return this.#random.int(this.#units.length >> 1, this.#units.length - 2);
  }

  /** Takes the author from one of the 15 preceding units. */
  #insertCommit(index: number, commit: Omit<PlannedCommit, 'author'>, isDirectPush = false) {
    const recentUnits = this.#units.slice(Math.max(0, index - 15), index);
    const [{ author }] = this.#random.pick(recentUnits).commits;
    const unit = toMergeUnit({ ...commit, author });
    unit.isDirectPush ||= isDirectPush;
    this.#units.splice(index, 0, unit);
    return unit.commits[0];
  }
}
