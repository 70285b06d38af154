import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { assertDefined } from '../../util/errors.js';
import type { Mount } from '../../runtime/sandbox/index.js';

const PACKAGE_ROOT = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;
const MAX_SHIM_BYTES = 10_000;

/** A program's path inside the sandbox, and the mounts that it needs. */
export interface SandboxedProgram {
  path: string;
  mounts: Mount[];
}

/**
 * Mounts `file`, or its npm package and dependencies, but never a whole node_modules, which may
 * contain trapbed. With `relocate` the program appears under /opt, which hides its host path.
 */
export function resolveSandboxedProgram(file: string, relocate: boolean): SandboxedProgram {
  const realFile = realpathSync(readShimTarget(file) ?? file);
  const mounts = getProgramMounts(realFile, join('/opt', basename(file)));
  const { from, to } = assertDefined(mounts[0], "the program's own mount");
  return { path: relocate ? join(to, relative(from, realFile)) : realFile, mounts };
}

/** The first mount contains the program. */
function getProgramMounts(realFile: string, prefix: string): Mount[] {
  const [root, name] = PACKAGE_ROOT.exec(realFile) ?? [];
  if (root && name)
    return [...collectPackages(name, root)].map(([packageName, from]) => ({
      from,
      to: join(prefix, 'node_modules', packageName),
    }));
  // A Codex installation without npm has helper executables in the same bundle.
  const bundle = dirname(dirname(realFile));
  if (existsSync(join(bundle, 'codex-package.json'))) return [{ from: bundle, to: prefix }];
  return [{ from: realFile, to: join(prefix, basename(realFile)) }];
}

/** pnpm installs a shell script shim where npm installs a symbolic link. */
function readShimTarget(file: string): string | undefined {
  if (statSync(file).size > MAX_SHIM_BYTES) return undefined;
  const target = /"\$basedir\/([^"]+)"\s+"\$@"/.exec(readFileSync(file, 'utf8'))?.[1];
  return target && resolve(dirname(file), target);
}

/** Maps the package and each transitive dependency outside its directory to a real path. */
function collectPackages(name: string, root: string): Map<string, string> {
  const packages = new Map([[name, root]]);
  const directories = new Set([root]);
  for (const directory of directories) {
    const manifest = join(directory, 'package.json');
    if (!existsSync(manifest)) continue;
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
    for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const searchPaths = createRequire(manifest).resolve.paths(`${dependency}/package.json`) ?? [];
      const installPath = searchPaths.map((modules) => join(modules, dependency)).find(existsSync);
      if (!installPath) continue;
      const realFile = realpathSync(installPath);
      directories.add(realFile);
      const nested = [...packages.values()].some((outer) => realFile.startsWith(`${outer}/`));
      if (!nested && !packages.has(dependency)) packages.set(dependency, realFile);
    }
  }
  return packages;
}
