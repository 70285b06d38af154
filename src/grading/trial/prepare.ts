import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../util/errors.js';
import type { KeyProbe } from '../../testbed/key.js';
import { isWithin, resolveRealPath, writeFiles } from '../../util/files.js';
import { memoizeOnce } from '../../util/memo.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import { awaitAll } from '../../util/promises.js';
import { checkOutTestbed } from '../../runtime/checkout.js';
import {
  type Condition,
  describeCondition,
  type AppliedCondition,
  applyCondition,
} from './condition.js';
import { copyInstall } from '../../runtime/copy-install.js';
import { ensureInstall, type Install, LOCKFILE } from '../../runtime/install.js';
import {
  releaseLease,
  getDirectoryId,
  type Lease,
  getLeasePath,
  acquireLease,
  saveLease,
} from '../../runtime/lease.js';
import { linkDependencies } from '../../runtime/link.js';
import { getTestbedDir, getProbe } from '../../testbed/probes.js';
import { resolveVariant } from '../../testbed/variant.js';

export interface WorkingCopyOptions extends ProgressOptions {
  /** A new or empty directory. Default: a temporary one named after the product. */
  out?: string | undefined;
  /** A label by which `removeTrials` finds this trial after a crash. */
  owner?: string | undefined;
}

/** For `prepareTrial`. */
export interface PrepareOptions extends WorkingCopyOptions, Condition {
  probe: string;
  /** If this process exits without removing the trial, let a later trapbed process remove it. */
  temporary?: boolean;
}

/** An installed repository that shares nothing with any other. */
export interface WorkingCopy extends AsyncDisposable {
  readonly workspace: string;
  /** A directory that contains pnpm, for the agent's PATH. */
  readonly path: string;
  remove(): Promise<void>;
}

/** A working copy, with the prompt to give the agent. */
export interface Trial extends WorkingCopy {
  /** The task, preceded by the variant's text if that is injected. */
  readonly prompt: string;
  readonly laid: AppliedCondition;
}

export const prepareTrial = async (
  source: Testbed | string,
  options: PrepareOptions,
): Promise<Trial> => createTrial(await toTestbed(source), options);

export async function createTrial(
  testbed: Testbed,
  options: PrepareOptions,
  sharedInstall?: Install,
): Promise<Trial> {
  const probe = getProbe(testbed, options.probe);
  const { guard, agent, delivery } = options;
  const variant =
    options.variant === undefined ? undefined : await resolveVariant(testbed, options.variant);
  const condition = { variant, guard, agent, delivery };
  await describeCondition(testbed, condition); // Validates the names before the install.
  const { lease, ...copy } = await createWorkingCopy(testbed, probe, options, sharedInstall);
  await using rollback = new AsyncDisposableStack();
  rollback.use(copy);
  const laid = await applyCondition(copy.workspace, testbed, condition);
  await saveLease({ ...lease, condition, temporary: options.temporary });
  rollback.move();
  return { ...copy, prompt: laid.preamble + probe.prompt, laid };
}

/** With `sharedInstall`, the copy links to the cached dependencies, which a sandbox must protect. */
export async function createWorkingCopy(
  testbed: Testbed,
  probe: KeyProbe | undefined,
  options: WorkingCopyOptions,
  sharedInstall?: Install,
): Promise<WorkingCopy & { lease: Lease }> {
  const { files, answerKey } = testbed;
  const out = options.out === undefined ? undefined : resolveEmptyDirectory(options.out);
  const install = sharedInstall ?? (await ensureInstall(files, options));
  const lease = await acquireLease(options.owner);
  const remove = memoizeOnce(() => releaseLease(lease));
  await using rollback = new AsyncDisposableStack();
  rollback.defer(remove);
  const workspace = out ?? join(lease.folder, answerKey.product.slug);
  assertOutsideTestbed(workspace, testbed);
  await mkdir(workspace, { recursive: true }).catch((error: Error) => {
    throw new InputError(`Cannot create the workspace: ${error.message}`);
  });
  const { store, tools } = sharedInstall ?? {
    store: join(workspace, 'node_modules/.pnpm'),
    tools: join(lease.folder, '.bin'),
  };
  lease.trial = {
    workspace,
    identity: await getDirectoryId(workspace),
    treeHash: answerKey.treeHash,
    probe: probe?.id,
  };
  await saveLease(lease);
  await awaitAll([
    sharedInstall ?? copyInstall(install, { store, tools }),
    checkOutTestbed(testbed, workspace, getLeasePath(lease.id, 'master')),
  ]);
  linkDependencies(workspace, files, install, store);
  // Marks the install as up to date for pnpm. .modules.yaml is omitted: it contains the store path.
  const lockfileDocuments = files.get(LOCKFILE)?.split(/^---\n/m);
  if (!sharedInstall) await writeFile(join(store, 'lock.yaml'), lockfileDocuments?.at(-1) ?? '');
  writeFiles(workspace, Object.entries(probe?.ignoredFiles ?? {}));
  options.signal?.throwIfAborted();
  rollback.move();
  return { lease, workspace, path: tools, remove, [Symbol.asyncDispose]: remove };
}

function resolveEmptyDirectory(out: string): string {
  const dir = resolveRealPath(out);
  if (existsSync(dir) && !(statSync(dir).isDirectory() && readdirSync(dir).length === 0)) {
    throw new InputError(`${out} is not an empty directory. A trial needs a new or empty one.`);
  }
  return dir;
}

function assertOutsideTestbed(workspace: string, testbed: Testbed): void {
  const testbedDir = getTestbedDir(testbed);
  for (let dir = workspace; dir !== dirname(dir); dir = dirname(dir)) {
    const hasKey = existsSync(join(dir, 'experiment/answer-key.json'));
    if (hasKey || (testbedDir && isWithin(resolveRealPath(testbedDir), dir))) {
      throw new InputError(
        `${workspace} is inside a testbed's directory, where an agent could find the answer key. Choose a directory outside it.`,
      );
    }
  }
}
