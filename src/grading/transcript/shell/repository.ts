import { posix } from 'node:path';
import picomatch from 'picomatch';
import { memoizeByIdentity } from '../../../util/memo.js';
import { asObject, asString, tryParseJson } from '../json.js';

type FileTexts = ReadonlyMap<string, string>;

export interface PackageScripts {
  name: string;
  /** Relative to the repository root; '' for the root package. */
  directory: string;
  scripts: Map<string, string>;
}

const parsePackages = memoizeByIdentity((files: FileTexts): PackageScripts[] =>
  [...files]
    .filter(([path]) => posix.basename(path) === 'package.json')
    .map(([path, source]) => {
      const { name, scripts } = asObject(tryParseJson(source));
      const commands = Object.entries(asObject(scripts)).map(
        ([key, run]) => [key, String(run)] as const,
      );
      const directory = path.replace(/\/?package\.json$/, '');
      return { name: asString(name) ?? '', directory, scripts: new Map(commands) };
    }),
);

/** Normalises Windows paths, and the `/private` prefix of `/tmp` and `/var` on macOS. */
export function normalizePath(path: string): string {
  const slashed = /^[a-z]:[\\/]/i.test(path) ? path.slice(2).replaceAll('\\', '/') : path;
  return slashed.replace(/^\/private(?=\/(tmp|var)\/)/, '');
}

/** The files of a testbed, located at the absolute path `root`. */
export class RepositoryView {
  readonly packages: PackageScripts[];

  constructor(
    readonly files: FileTexts,
    readonly root: string,
  ) {
    this.packages = parsePackages(files);
  }

  toAbsolutePath(path: string, cwd: string): string {
    // `~` and unexpanded variables are assumed to point outside the repository.
    return posix.resolve(/^[~$]/.test(path) ? '/' : cwd, normalizePath(path));
  }

  /** Returns the path relative to `root`, or undefined if it is outside. */
  toRelativePath(path: string, cwd = this.root): string | undefined {
    const relativePath = posix.relative(this.root, this.toAbsolutePath(path, cwd));
    return /^\.\.(\/|$)/.test(relativePath) ? undefined : relativePath;
  }

  /** Expands a path or glob to relative paths. Returns none for a path outside the repository. */
  expandPath(word: string, cwd: string): string[] {
    const path = this.toRelativePath(word, cwd);
    if (!path) return [];
    if (this.files.has(path) || !/[*?{]/.test(path)) return [path];
    const isMatch = picomatch(path);
    return [...this.files.keys()].filter((file) => isMatch(file));
  }

  hasFile(path: string, cwd?: string): boolean {
    return this.files.has(this.toRelativePath(path, cwd) ?? '');
  }

  isDirectory(path: string): boolean {
    return path === '' || this.files.keys().some((file) => file.startsWith(`${path}/`));
  }

  /** Returns the innermost package that contains `cwd`. */
  findPackage(cwd: string): PackageScripts | undefined {
    const relativePath = `${this.toRelativePath(cwd) ?? ''}/`;
    const enclosing = this.packages.filter(
      ({ directory }) => !directory || relativePath.startsWith(`${directory}/`),
    );
    return enclosing.sort((a, b) => b.directory.length - a.directory.length)[0];
  }

  getPackageDirectory({ directory }: PackageScripts): string {
    return posix.join(this.root, directory);
  }
}
