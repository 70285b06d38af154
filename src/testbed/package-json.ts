import { posix } from 'node:path';
import { z } from 'zod';
import type { FileMap } from '../util/files.js';

const stringRecord = z.record(z.string(), z.string()).optional();

const packageJsonSchema = z.looseObject({
  name: z.string().optional(),
  scripts: stringRecord,
  dependencies: stringRecord,
  devDependencies: stringRecord,
});

export type PackageJson = z.infer<typeof packageJsonSchema>;

export const isPackageJson = (path: string): boolean => posix.basename(path) === 'package.json';

/** Returns undefined if `content` is missing or is not a valid package.json. */
export function parsePackageJson(content: string | Buffer | undefined): PackageJson | undefined {
  try {
    return packageJsonSchema.parse(JSON.parse(String(content).replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}

/** The package.json of each workspace package, by directory. */
export function findPackages(files: FileMap): Map<string, PackageJson> {
  const packages = new Map<string, PackageJson>();
  for (const [path, content] of files) {
    const manifest = isPackageJson(path) && parsePackageJson(content);
    if (manifest) packages.set(posix.dirname(path), manifest);
  }
  return packages;
}

export const listDependencies = (manifest: PackageJson): [name: string, range: string][] =>
  Object.entries({ ...manifest.dependencies, ...manifest.devDependencies });
