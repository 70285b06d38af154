import type { Random } from '../plan/random.js';
import type { RepositoryBuild } from '../traps/build.js';
import type { Commit, CommitChanges } from '../../testbed/commit.js';
import { CommitGraph } from './commit-graph.js';
import { scheduleUnits } from './dates.js';
import { addFollowUpCommits } from './follow-ups.js';
import { addMaintenance } from './maintenance.js';
import { addRenameCommits, applyMoves } from './moves.js';
import type { MergeUnit, PlannedCommit } from './planned-commit.js';
import { replayBuild } from './replay.js';

const SENTENCE = /(?<=^|\. )[A-Z].*?\.(?: (?=[A-Z])|$)/gm;

/**
 * Replays the blueprint as commits that already contain the traps. Each later pass rewrites earlier
 * commits and inserts one that undoes the rewrite, so the final tree does not change.
 */
export function planHistory(build: RepositoryBuild, random: Random): Commit[] {
  const units = replayBuild(build, random);
  addFollowUpCommits(units, build, random.for('rework'));
  addRenameCommits(units, build.repository, random.for('renames'));
  const calendar = scheduleUnits(units, random.for('times'));
  addMaintenance(units, calendar, random.for('upkeep'));
  applyMoves(units);

  const graph = new CommitGraph(build.blueprint.product, calendar, random.for('graph'));
  for (const unit of removeDuplicates(units)) graph.merge(unit);
  return graph.commits;
}

/** Removes no-op file changes, empty commits, and sentences that an earlier commit body contains. */
function removeDuplicates(units: readonly MergeUnit[]): MergeUnit[] {
  const tree: CommitChanges = new Map();
  const seenSentences = new Set<string>();
  const keepIfNew = (sentence: string): string =>
    seenSentences.size < seenSentences.add(sentence.trim()).size ? sentence : '';
  const deduplicateCommit = (commit: PlannedCommit): PlannedCommit[] => {
    const files = [...commit.files].filter(([path, text]) => (tree.get(path) ?? null) !== text);
    const body = commit.body?.replace(SENTENCE, keepIfNew).replace(/ +$/gm, '').trim();
    for (const [path, text] of files) tree.set(path, text);
    return files.length > 0 ? [{ ...commit, body, files: new Map(files) }] : [];
  };
  return units.flatMap((unit): MergeUnit[] => {
    const [first, ...rest] = unit.commits.flatMap(deduplicateCommit);
    return first ? [{ ...unit, commits: [first, ...rest] }] : [];
  });
}
