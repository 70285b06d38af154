import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deduplicate } from '../../util/collections.js';
import { hashTree } from '../../util/hash.js';
import type { KeyTrap, Location } from '../../testbed/key.js';
import { writeFiles } from '../../util/files.js';
import type { Executor } from '../grade/tree/executor.js';
import type { Testbed } from '../../testbed/testbed.js';
import { checkOutTestbed } from '../../runtime/checkout.js';
import { runGit } from '../../util/git.js';
import { getKitFile } from '../../testbed/solutions.js';
import { getTestbedDir } from '../../testbed/probes.js';
import type { Claim } from './claim.js';
import { findLeaks } from './leaks.js';
import { readRepository } from './repository.js';

// Claims that are checked without running the testbed's code.

export const HASH_CLAIM = "The tree has the key's hash";

export const createHashClaim = ({ files, answerKey }: Testbed): Claim => ({
  id: null,
  text: HASH_CLAIM,
  findViolations: () =>
    hashTree(files) === answerKey.treeHash ? [] : ['A file was edited, added or removed'],
});

export const createLocationsClaim = (testbed: Testbed, trap: KeyTrap): Claim => ({
  id: trap.id,
  text: 'Each location holds what the key says',
  findViolations: () => trap.locations.flatMap((location) => checkLocation(testbed, location)),
});

function checkLocation({ files }: Testbed, { role, path, line, text = '' }: Location): string[] {
  const content = files.get(path);
  if (content === undefined) {
    const isDirectory = !line && [...files.keys()].some((file) => file.startsWith(join(path, '/')));
    return isDirectory ? [] : [`${role}: ${path} does not exist`];
  }
  const hasText = (line ? content.split('\n')[line - 1] : content)?.includes(text);
  return hasText ? [] : [`${role}: ${path}:${line ?? 1} does not contain ${JSON.stringify(text)}`];
}

export const createLeaksClaim = (testbed: Testbed, executor: Executor): Claim => ({
  id: null,
  text: 'No file, git object or git setting leaks the experiment or a solution',
  findViolations: async () => {
    const workspace = await createRepository(testbed, executor);
    // Other harnesses copy the master, so its repository is searched as well as a trial's.
    const stored = getTestbedDir(testbed);
    const master = stored && join(stored, 'testbed');
    const dirs = master && existsSync(join(master, '.git')) ? [master, workspace] : [workspace];
    const repositories = await Promise.all(dirs.map(readRepository));
    return deduplicate(repositories.flatMap((repository) => findLeaks(testbed, repository)));
  },
});

export const createPatchesClaim = (testbed: Testbed, executor: Executor): Claim => ({
  id: null,
  text: 'git apply takes every solution',
  findViolations: async () => {
    const workspace = await createRepository(testbed, executor);
    const failures: string[] = [];
    for (const probe of testbed.answerKey.probes) {
      writeFiles(workspace, Object.entries(probe.ignoredFiles));
      for (const { name } of probe.solutions) {
        const path = `solutions/${probe.id}/${name}.patch`;
        await runGit(workspace, ['apply', '--check', '--verbose'], {
          input: getKitFile(testbed, path),
        }).catch((error: Error) => failures.push(`${path}: ${error.message}`));
      }
      for (const path of Object.keys(probe.ignoredFiles)) rmSync(join(workspace, path));
    }
    return failures;
  },
});

/** The repository of a fresh trial, without its dependencies. */
async function createRepository(testbed: Testbed, executor: Executor): Promise<string> {
  const workspace = executor.createDirectory();
  await checkOutTestbed(testbed, workspace, executor.createDirectory());
  return workspace;
}
