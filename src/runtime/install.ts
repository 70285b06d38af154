import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { listDependencies, isPackageJson, findPackages } from '../testbed/package-json.js';
import { assertDefined, WorkError } from '../util/errors.js';
import { type FileMap, removeDirectory, writeFiles } from '../util/files.js';
import { toShortHash } from '../util/hash.js';
import { tryLock } from '../util/lock.js';
import type { ProgressOptions } from '../util/progress.js';
import { VERSION } from '../util/version.js';
import { getCachePath, createCacheDirectory } from './cache.js';
import { assertFreeSpace } from './disk.js';
import { PNPM_VERSION, writePnpm } from './pnpm.js';

/** The two directories of an install, in the cache or in a private copy. */
export interface InstallPaths {
  /** Every third-party package, in the layout of `node_modules/.pnpm`. */
  store: string;
  /** A PATH entry with `pnpm` in it. */
  tools: string;
}

export interface Install extends InstallPaths {
  dir: string;
  /** Node's compile cache for the packages in `store`. Node validates each entry itself. */
  compileCache: string;
  /** Changes when any file of the install is added, removed or written. */
  fingerprint: string;
  /** For each direct dependency: its directory relative to `store`, and its executables. */
  packages: Record<string, { folder: string; bins: Record<string, string> }>;
}

type InstallIndex = Pick<Install, 'packages' | 'fingerprint'>;

export const LOCKFILE = 'pnpm-lock.yaml';

const INDEX_FILE = 'packages.json';
const LOCK_POLL_MS = 200;

// With these flags the install contains no absolute path and no hard link to pnpm's store.
const INSTALL_ARGS = [
  'install',
  '--frozen-lockfile',
  '--prefer-offline',
  '--ignore-scripts',
  '--prod=false',
  // The frozen lockfile may contain a release newer than pnpm's default minimum age.
  '--config.minimum-release-age=0',
  '--config.node-linker=isolated',
  '--config.enable-global-virtual-store=false',
  '--config.package-import-method=clone-or-copy',
  '--config.prefer-symlinked-executables=true',
  '--config.hoist-workspace-packages=false',
];

/** Returns the cached install for these files, and builds it first if it is missing or damaged. */
export async function ensureInstall(
  files: FileMap,
  options: ProgressOptions = {},
): Promise<Install> {
  if (process.platform === 'win32') throw new WorkError('On Windows, trials need WSL 2.');
  const dir = getCachePath('installs', getInstallName(files));
  const cached = readInstall(dir);
  if (cached) return cached;
  await createCacheDirectory(dirname(dir));
  for (;;) {
    await using lock = await tryLock(`${dir}.lock`);
    if (lock) return readInstall(dir) ?? (await buildInstall(files, dir, options));
    await setTimeout(LOCK_POLL_MS);
    options.signal?.throwIfAborted();
  }
}

const getInstallPaths = (dir: string): Omit<Install, keyof InstallIndex> => ({
  dir,
  compileCache: join(dir, 'compiled'),
  store: join(dir, 'store'),
  tools: join(dir, 'tools'),
});

/** Returns undefined if the install is missing or its fingerprint has changed. */
function readInstall(dir: string): Install | undefined {
  try {
    const index: InstallIndex = JSON.parse(readFileSync(join(dir, INDEX_FILE), 'utf8'));
    const paths = getInstallPaths(dir);
    if (existsSync(paths.compileCache) && index.fingerprint === computeFingerprint(dir))
      return { ...index, ...paths };
  } catch {
    // An unreadable install is rebuilt, like a modified one.
  }
  return undefined;
}

function computeFingerprint(dir: string): string {
  const describeEntries = (path: string): string[] =>
    readdirSync(`${dir}/${path}`, { withFileTypes: true }).flatMap((entry) => {
      const child = `${path}/${entry.name}`;
      if (entry.isDirectory()) return describeEntries(child);
      if (entry.isSymbolicLink()) return child;
      // Whole seconds survive an archive, such as a CI cache.
      const { size, mode, mtimeMs } = lstatSync(`${dir}/${child}`);
      return `${child} ${size} ${mode & 0o100} ${Math.floor(mtimeMs / 1000)}`;
    });
  return toShortHash(['store', 'tools'].flatMap(describeEntries).sort().join('\n'));
}

/** Ignores workspace packages, so that every testbed shares one install. */
function getInstallName(files: FileMap): string {
  const lockfile = String(assertDefined(files.get(LOCKFILE), 'a lockfile'));
  const direct = new Set(
    listExternalDependencies(files).map(({ name, range }) => `${name}@${range}`),
  );
  const lockedPackages = lockfile.slice(lockfile.lastIndexOf('\npackages:'));
  const inputs = [VERSION, PNPM_VERSION, lockedPackages, ...[...direct].sort()];
  return `${process.platform}-${process.arch}-${toShortHash(inputs.join('\n'))}`;
}

function listExternalDependencies(files: FileMap): { dir: string; name: string; range: string }[] {
  return [...findPackages(files)]
    .flatMap(([dir, manifest]) =>
      listDependencies(manifest).map(([name, range]) => ({ dir, name, range })),
    )
    .filter(({ range }) => !range.startsWith('workspace:'));
}

async function buildInstall(
  files: FileMap,
  dir: string,
  { signal, onProgress }: ProgressOptions,
): Promise<Install> {
  const message = existsSync(dir)
    ? `Rebuilding the damaged install in ${dir}`
    : 'Installing the dependencies, once for all testbeds';
  onProgress?.({ message });
  const project = join(dir, 'project');
  const { store, tools, compileCache } = getInstallPaths(dir);
  await removeDirectory(dir);
  assertFreeSpace(dirname(dir));
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => removeDirectory(existsSync(join(dir, INDEX_FILE)) ? project : dir));
  await writePnpm(tools);
  await mkdir(compileCache);
  writeFiles(
    project,
    [...files].filter(([path]) => isPackageJson(path) || /^(pnpm-.*\.yaml|\.npmrc)$/.test(path)),
  );
  const pnpm = await execa(join(tools, 'pnpm'), INSTALL_ARGS, {
    cwd: project,
    all: true,
    reject: false,
    stdin: 'ignore',
    cancelSignal: signal,
  });
  signal?.throwIfAborted();
  if (pnpm.failed) {
    throw new WorkError(
      `The dependencies could not be installed. The first install needs the npm registry.\n${pnpm.all.slice(-2000)}`,
    );
  }
  const packages = await describePackages(files, project);
  await rename(join(project, 'node_modules/.pnpm'), store);
  await rm(join(store, 'lock.yaml'));
  const index = { packages, fingerprint: computeFingerprint(dir) };
  await writeFile(join(dir, INDEX_FILE), JSON.stringify(index));
  return { ...index, ...getInstallPaths(dir) };
}

async function describePackages(files: FileMap, project: string): Promise<Install['packages']> {
  const store = await realpath(join(project, 'node_modules/.pnpm'));
  const packages: Install['packages'] = {};
  for (const { dir, name } of listExternalDependencies(files)) {
    const packageDir = await realpath(join(project, dir, 'node_modules', name));
    const { bin = {} } = JSON.parse(await readFile(join(packageDir, 'package.json'), 'utf8')) as {
      bin?: string | Record<string, string>;
    };
    const bins = typeof bin === 'string' ? { [name.replace(/^@.*\//, '')]: bin } : bin;
    packages[name] = { folder: relative(store, packageDir), bins };
  }
  return packages;
}
