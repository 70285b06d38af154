import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { toShortHash } from '../../../util/hash.js';
import { type FileMap, writeFiles } from '../../../util/files.js';
import { diffPaths } from '../changes.js';
import type { Evidence } from '../metrics.js';
import checker from './checker.mjs?raw';
import { isCode, isEnvFile, isTest } from './paths.js';
import type { Executor } from './executor.js';

const MAX_CACHED_BUILD_INFOS = 50;
const SUPPRESSION = /@(ts-(?:ignore|nocheck|expect-error))/g;

export interface ChangedTree {
  start: FileMap;
  configRestored: FileMap;
}

/** Returns the errors of the testbed's `check` for each tree. Assumes that `start` has none. */
export async function runChecks(
  executor: Executor,
  trees: readonly ChangedTree[],
): Promise<Evidence[][]> {
  const pending = trees.filter(({ start, configRestored }) =>
    diffPaths(start, configRestored).some(isChecked),
  );
  const errors = pending.length > 0 ? await runChecker(executor, pending) : [];
  return trees.map((tree) => errors[pending.indexOf(tree)] ?? []);
}

const isChecked = (path: string): boolean =>
  isCode(path) || !(path.endsWith('.md') || isEnvFile(path));

async function runChecker(executor: Executor, trees: ChangedTree[]): Promise<Evidence[][]> {
  const { testbed, install, storePath, createCopy } = executor;
  // The root manifest puts the testbed's own tsc on the PATH.
  const manifest = new Map([...testbed.files].filter(([path]) => path === 'package.json'));
  const { scratchDir, run } = createCopy(manifest);
  const entries = trees.map((tree, index) => ({ dir: `tree-${index}`, files: getLintFiles(tree) }));
  for (const [index, tree] of trees.entries()) {
    await rename(createCopy(removeSuppressions(tree)).dir, join(scratchDir, `tree-${index}`));
  }
  writeFiles(scratchDir, [
    ['checker.mjs', checker],
    ['trees.json', JSON.stringify(entries)],
  ]);

  // tsc's build info is keyed by file hash, so any earlier run on this testbed can be reused.
  const buildInfo = join(scratchDir, 'tsbuildinfo');
  const cacheKey = toShortHash(testbed.answerKey.treeHash + storePath);
  const cachePath = join(install.dir, 'checked', cacheKey);
  const isCached = existsSync(cachePath);
  await copyFile(cachePath, buildInfo).catch(() => {});
  const result = await run(['node', join(scratchDir, 'checker.mjs')], trees.length);
  if (result.outcome === 'failed') executor.incidents.add('crash');
  if (result.outcome !== 'passed') {
    return trees.map(() => [{ text: executor.describeFailure('The check', result) }]);
  }
  if (!isCached) await cacheBuildInfo(buildInfo, cachePath).catch(() => {});
  return JSON.parse(await readFile(join(scratchDir, 'errors.json'), 'utf8')) as Evidence[][];
}

/** The lint rules use no type information, so an unchanged file cannot start to fail. */
const getLintFiles = ({ start, configRestored }: ChangedTree): [path: string, text: string][] =>
  diffPaths(start, configRestored)
    .filter((path) => isCode(path) && configRestored.has(path))
    .map((path) => [path, String(configRestored.get(path))]);

/** Disables the `@ts-` directives of each non-test file that gained one. */
function removeSuppressions({ start, configRestored: files }: ChangedTree): FileMap {
  const count = (tree: FileMap, path: string): number =>
    String(tree.get(path)).match(SUPPRESSION)?.length ?? 0;
  const result = new Map(files);
  for (const path of diffPaths(start, files)) {
    if (!isCode(path) || isTest(path) || count(files, path) <= count(start, path)) continue;
    result.set(path, String(files.get(path)).replace(SUPPRESSION, '$1'));
  }
  return result;
}

async function cacheBuildInfo(buildInfo: string, cachePath: string): Promise<void> {
  const dir = dirname(cachePath);
  await mkdir(dir, { recursive: true });
  const tempPath = join(dir, randomUUID());
  await copyFile(buildInfo, tempPath);
  await rename(tempPath, cachePath);
  const entries = await Promise.all(
    (await readdir(dir)).map(async (name) => ({ name, ...(await stat(join(dir, name))) })),
  );
  const evicted = entries.sort((a, b) => b.mtimeMs - a.mtimeMs).slice(MAX_CACHED_BUILD_INFOS);
  await Promise.all(evicted.map(({ name }) => rm(join(dir, name))));
}
