import { existsSync } from 'node:fs';
import { mkdtemp, mkdtempDisposable, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import manifest from '../../../package.json' with { type: 'json' };
import { WorkError } from '../../util/errors.js';
import type { FileEntry } from '../../util/files.js';
import { formatJson } from '../../util/json.js';
import { memoizeByIdentity } from '../../util/memo.js';
import type { Testbed } from '../../testbed/testbed.js';
import { checkOutTestbed } from '../../runtime/checkout.js';
import { runGit } from '../../util/git.js';
import { PNPM_VERSION } from '../../runtime/pnpm.js';
import restore from './assets/restore.sh?raw';
import type { ExportTask } from './task.js';

// The files that an export needs on a machine with neither trapbed nor the testbed.

export const PNPM_SPEC = `pnpm@${PNPM_VERSION}`;

/** Only the grader's dependencies: trapbed itself would reveal the traps to the agent. */
export const GRADER_MANIFEST = formatJson({
  private: true,
  dependencies: manifest.dependencies,
  optionalDependencies: manifest.optionalDependencies,
});
export const INSTALL_FLAGS = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];

/** The running package, as a tarball that npm installs. */
export async function packTrapbed(): Promise<Buffer> {
  const root = dirname(createRequire(import.meta.url).resolve('trapbed/package.json'));
  if (!existsSync(join(root, 'dist/grader.js'))) {
    throw new WorkError(`An export includes trapbed's build. Run \`npm run build\` in ${root}.`);
  }
  const parts = ['package.json', 'dist'].map((part) => `${basename(root)}/${part}`);
  const { stdout } = await execa('tar', ['-cf', '-', '--exclude=*.d.ts', '--', ...parts], {
    cwd: dirname(root),
    encoding: 'buffer',
    stripFinalNewline: false,
  });
  return gzipSync(stdout);
}

/** A git bundle of the repository. Unlike a nested `.git`, it survives commits and uploads. */
const createBundle = memoizeByIdentity(async (testbed: Testbed): Promise<Buffer> => {
  await using temp = await mkdtempDisposable(join(tmpdir(), 'bundle-'));
  const repository = await mkdtemp(join(temp.path, 'repository-'));
  await checkOutTestbed(testbed, repository, join(temp.path, 'master'));
  await runGit(repository, ['bundle', 'create', '--quiet', '../bundle', 'HEAD']);
  return await readFile(join(temp.path, 'bundle'));
});

/** `restore.sh` and its inputs, under `dir`. They exclude the answer key. */
export async function createStartFiles(dir: string, task: ExportTask): Promise<FileEntry[]> {
  return [
    [`${dir}/restore.sh`, restore],
    [`${dir}/repository.bundle`, await createBundle(task.testbed)],
    // As JSON, because a user's .gitignore would drop a file such as .env.local.
    [`${dir}/ignored.json`, formatJson(task.probe.ignoredFiles)],
  ];
}

/** The variant's files, which `restore.sh` writes and excludes from git. */
export const createVariantFiles = (dir: string, task: ExportTask): [string, string][] => [
  [`${dir}/variant.json`, formatJson(task.condition.files)],
];

/** The testbed with its key, for `dist/grader.js`. */
export function packKey({ testbed, cell }: ExportTask): Buffer {
  const { answerKey, files, kit } = testbed;
  const graderKit = [...kit].filter(([path]) => !path.startsWith('variants/'));
  return gzipSync(JSON.stringify({ cell, answerKey, files: [...files], kit: graderKit }));
}
