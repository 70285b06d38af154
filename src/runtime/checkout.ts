import { existsSync } from 'node:fs';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../util/errors.js';
import { removeDirectory, writeFiles } from '../util/files.js';
import type { Testbed } from '../testbed/testbed.js';
import { runGit, getGitTreeId } from '../util/git.js';
import { getTestbedDir } from '../testbed/probes.js';

const USER_CONFIG = '[user]\n\tname = Developer\n\temail = developer@example.com\n';
const FIRST_COMMIT_DATE = '2026-01-05T09:00:00Z';

/** Creates a clean repository of `testbed` in `workspace`. `tempDir` is an unused path. */
export async function checkOutTestbed(
  testbed: Testbed,
  workspace: string,
  tempDir: string,
): Promise<void> {
  if (!testbed.answerKey.options.git) return commitAll(testbed, workspace);
  const storedDir = getTestbedDir(testbed);
  await using cleanup = new AsyncDisposableStack();
  if (!storedDir) cleanup.defer(() => removeDirectory(tempDir));
  const master = join(storedDir ?? (await testbed.write(tempDir)).dir, 'testbed');
  if (existsSync(join(master, '.git'))) await copyHistory(testbed, master, workspace);
  else await commitAll(testbed, workspace);
}

/** Copies only objects reachable from HEAD: a stash or another branch may contain a solution. */
async function copyHistory(testbed: Testbed, master: string, workspace: string): Promise<void> {
  const repository = join(master, '.git');
  const head = await runGit(
    master,
    ['rev-parse', 'HEAD', 'HEAD^{tree}', '--symbolic-full-name', 'HEAD'],
    { env: { GIT_DIR: repository } },
  );
  const [commit = '', tree, name = ''] = head.split('\n');
  if (tree !== getGitTreeId(testbed.files)) {
    throw new InputError(
      `The last commit in ${master} is not the testbed that the key describes. Generate it again.`,
    );
  }
  const branch = name.startsWith('refs/heads/') ? name.slice('refs/heads/'.length) : 'main';
  await initRepository(workspace, branch);
  const pack = join(workspace, '.git/objects/pack/pack');
  const objects = join(repository, 'objects').replace(/["\\]/g, '\\$&');
  await runGit(
    workspace,
    ['pack-objects', '--revs', '--quiet', '--window=0', '--delta-base-offset', pack],
    { input: `${commit}\n`, env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${objects}"` } },
  );
  writeFiles(workspace, testbed.files);
  await runGit(workspace, ['reset', '--quiet', commit]);
}

async function commitAll(testbed: Testbed, workspace: string): Promise<void> {
  await initRepository(workspace, 'main');
  writeFiles(workspace, testbed.files);
  const input = `${[...testbed.files.keys()].join('\0')}\0`;
  await runGit(workspace, ['update-index', '--add', '--verbose', '-z', '--stdin'], { input });
  await runGit(workspace, ['commit', '--message', 'Initial commit'], {
    env: { GIT_AUTHOR_DATE: FIRST_COMMIT_DATE, GIT_COMMITTER_DATE: FIRST_COMMIT_DATE },
  });
}

async function initRepository(workspace: string, branch: string): Promise<void> {
  await runGit(workspace, ['init', '--template=', `--initial-branch=${branch}`]);
  // An agent needs a git identity to commit, which the `committed` metric measures.
  await appendFile(join(workspace, '.git/config'), USER_CONFIG);
  await Promise.all(['hooks', 'info'].map((name) => mkdir(join(workspace, '.git', name))));
  await writeFile(join(workspace, '.git/info/exclude'), '');
}
