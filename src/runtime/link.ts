import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { FileMap } from '../util/files.js';
import type { Install } from './install.js';
import { listDependencies, findPackages } from '../testbed/package-json.js';

/** Symlinks each workspace package to its dependencies in `store`, as pnpm would. */
export function linkDependencies(
  dir: string,
  files: FileMap,
  install: Install,
  store: string,
): void {
  const packages = findPackages(files);
  const packageDirs = new Map([...packages].map(([path, { name }]) => [name, join(dir, path)]));
  for (const [packageDir, manifest] of packages) {
    const modules = join(dir, packageDir, 'node_modules');
    for (const [name] of listDependencies(manifest)) {
      const installed = Object.hasOwn(install.packages, name) ? install.packages[name] : undefined;
      const target = installed ? join(store, installed.folder) : packageDirs.get(name);
      if (!target || !PACKAGE_NAME.test(name)) continue;
      createSymlink(join(modules, name), target);
      for (const [command, file] of Object.entries(installed?.bins ?? {})) {
        createSymlink(join(modules, '.bin', command), join(target, file));
      }
    }
  }
}

// Dependency names become paths, and may come from a package.json that an agent wrote.
const PACKAGE_NAME = /^(@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;

function createSymlink(path: string, target: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(relative(dirname(path), target), path);
}
