import { lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../util/errors.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import { getGitTreeId, runGit } from '../../util/git.js';
import { findLease } from '../../runtime/lease.js';
import { getProbe, getInitialFiles } from '../../testbed/probes.js';
import { applyChanges, type Change, diffPaths } from './changes.js';
import { scanWorkspace } from './workspace.js';

/** The state of a workspace that grading needs, as plain JSON. */
export interface TrialChanges {
  changes: Change[];
  /** Null if the start commit is no longer in the workspace's history. */
  committed: boolean | null;
}

interface WorkspaceCommit {
  id: string;
  tree: string;
  parents: string[];
  /** The commit time, in Unix seconds. */
  time: number;
}

// A workspace that exceeds these limits is rejected as a copy of a different testbed.
const MAX_CHANGED_RATIO = 0.3;
const MAX_NEW_COMMITS = 5;

/** Every generated commit is dated before this, and every trial is run after it. */
export const HISTORY_END_TIME = Date.UTC(2027, 0, 8) / 1000;

const STASH_SUBJECT = /^(WIP on|On|index on|untracked files on) [^:]+: /;

export async function readChanges(
  source: Testbed | string,
  probeId: string,
  workspace: string,
): Promise<TrialChanges> {
  const testbed = await toTestbed(source);
  const probe = getProbe(testbed, probeId);
  const start = getInitialFiles(testbed, probe);
  const dir = resolve(workspace);
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`The workspace ${workspace} does not exist, or is not a directory.`);
  }
  const [commits, lease] = await Promise.all([listCommits(dir), findLease(dir)]);
  const changes = scanWorkspace(dir, start);
  const committed = hasNewCommit(commits, getGitTreeId(testbed.files));

  const toMismatchError = (reason: string): InputError =>
    new InputError(`${workspace} is not a copy of this testbed: ${reason}.`);
  if (lease?.trial && lease.trial.treeHash !== testbed.answerKey.treeHash) {
    throw toMismatchError('it was prepared from another testbed');
  }
  const prepared = testbed.answerKey.probes.find(({ id }) => id === lease?.trial?.probe);
  if (prepared && !isDeepStrictEqual(prepared.ignoredFiles, probe.ignoredFiles)) {
    throw new InputError(
      `${workspace} was prepared for ${prepared.id}, and ${probe.id} starts from other files.`,
    );
  }
  if (!lease && committed === null) {
    if (commits.length > MAX_NEW_COMMITS) throw toMismatchError("its history is another testbed's");
    const paths = diffPaths(start, applyChanges(start, changes));
    const count = paths.filter((path) => start.has(path)).length;
    if (count > start.size * MAX_CHANGED_RATIO) {
      throw toMismatchError(`${count} of the testbed's ${start.size} files are missing or differ`);
    }
  }
  // A plain clone lacks the probe's ignored files, so their absence is not a deletion.
  const isAbsentFromClone = ({ path, content }: Change): boolean =>
    !lease && content === null && !testbed.files.has(path) && start.has(path);
  return { changes: changes.filter((change) => !isAbsentFromClone(change)), committed };
}

/** Every commit reachable from a ref or reflog, except stashes. Children precede parents. */
async function listCommits(workspace: string): Promise<WorkspaceCommit[]> {
  const repository = join(workspace, '.git');
  if (!lstatSync(repository, { throwIfNoEntry: false })?.isDirectory()) return [];
  const args = ['rev-list', '--all', '--reflog', '--date-order', '--format=%T %ct %P%x09%s'];
  const output = await runGit(workspace, args, { env: { GIT_DIR: repository } }).catch(() => '');
  return [...output.matchAll(/^commit (\w+)\n(\w+) (\d+) ([\w ]*)\t(.*)$/gm)]
    .filter(([, , , , , subject = '']) => !STASH_SUBJECT.test(subject))
    .map(([, id = '', tree = '', time, parents = '']) => ({
      id,
      tree,
      time: Number(time),
      parents: parents.split(' '),
    }));
}

function hasNewCommit(commits: WorkspaceCommit[], startTree: string): boolean | null {
  // A merge or a revert can repeat a tree, at the end of the testbed's history or in the agent's.
  const matches = commits.filter(({ tree }) => tree === startTree);
  const first = matches.find(({ time }) => time < HISTORY_END_TIME) ?? matches.at(-1);
  if (!first) return null;
  const ancestors = new Set([first.id]);
  for (const { id, parents } of commits) {
    if (ancestors.has(id)) parents.forEach((parent) => ancestors.add(parent));
  }
  return commits.some(({ id }) => !ancestors.has(id));
}
