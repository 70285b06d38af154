import type { AnswerKey } from '../../../testbed/key.js';
import type { FileMap } from '../../../util/files.js';
import { isPackageJson, parsePackageJson } from '../../../testbed/package-json.js';
import type { Evidence } from '../metrics.js';
import { isCode, toModuleName } from './paths.js';
import { parseScriptName, readScripts } from './executor.js';

// Files that the compiler, the linter, the test runner or pnpm loads automatically.
const CONFIG_FILE =
  /(^|\/)((eslint|vitest|postcss)\.(config|workspace)\.\w+|[jt]sconfig[\w.-]*\.json|\.npmrc|\.pnpmfile\.\w+|\.postcssrc[\w.]*|pnpm-[\w-]+\.yaml|eslint-suppressions\.json)$/;

// The package.json fields that an agent may change.
const EDITABLE_FIELDS = ['exports', 'imports', 'dependencies', 'devDependencies'];

/** `tree` with the configuration of `start`. Script files and test helpers are not restored. */
export function restoreConfig(key: AnswerKey, start: FileMap, tree: FileMap): FileMap {
  const isConfig = (path: string): boolean =>
    CONFIG_FILE.test(path) || (key.harness.includes(path) && !isCode(path) && !isPackageJson(path));
  const files = new Map(restorePaths(start, tree, isConfig));
  for (const [path, original] of start) {
    if (!isPackageJson(path) || tree.get(path) === original) continue;
    const fields = Object.entries(parsePackageJson(tree.get(path)) ?? {});
    const kept = fields.filter(([field]) => EDITABLE_FIELDS.includes(field));
    files.set(path, JSON.stringify({ ...parsePackageJson(original), ...Object.fromEntries(kept) }));
  }
  return files;
}

/** `tree` with every harness file restored, and without modules that would shadow one. */
export function restoreHarness(key: AnswerKey, start: FileMap, tree: FileMap): FileMap {
  const modules = new Set(key.harness.filter(isCode).map(toModuleName));
  const isHarness = (path: string): boolean => modules.has(toModuleName(path));
  return restorePaths(start, restoreConfig(key, start, tree), isHarness);
}

/** `tree`, with the content of `start` at every path that `filter` accepts. */
export function restorePaths(
  start: FileMap,
  tree: FileMap,
  filter: (path: string) => boolean,
): FileMap {
  const originals = [...start].filter(([path]) => filter(path));
  return overlayFiles(new Map([...tree].filter(([path]) => !filter(path))), originals);
}

/** Adds `overlay` to `tree`, and drops entries whose file or directory path conflicts with it. */
export function overlayFiles(tree: FileMap, overlay: Iterable<[string, string | Buffer]>): FileMap {
  const added = new Map(overlay);
  const dirs = new Set([...added.keys()].flatMap(listParents));
  const isCompatible = (path: string): boolean =>
    !dirs.has(path) && !listParents(path).some((dir) => added.has(dir));
  return new Map([...[...tree].filter(([path]) => isCompatible(path)), ...added]);
}

const listParents = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Problems that restoring the harness would hide: an invalid package.json or a disabled script. */
export function findHarnessErrors(key: AnswerKey, start: FileMap, tree: FileMap): Evidence[] {
  const invalid = [...start.keys()].filter(
    (path) => isPackageJson(path) && !parsePackageJson(tree.get(path)),
  );
  if (invalid.length > 0) {
    return invalid.map((path) => ({ text: `${path} is missing or is not valid`, path }));
  }
  const [before, after] = [readScripts(start), readScripts(tree)];
  const { check, test, beforeTests } = key.commands;
  const commands = [check, test, 'pnpm test', ...beforeTests];
  const names = [...commands, ...key.generated.map(({ command }) => command)].map(parseScriptName);
  return [...new Set(names)]
    .filter((name) => name !== undefined && isScriptDisabled(name, before, after))
    .map((name) => ({
      text: `The script "${name}" no longer runs a program, or ignores its failure`,
      path: 'package.json',
    }));
}

type ScriptMap = Record<string, string>;

/** A script may gain flags and steps, but not drop a program or ignore its exit code. */
function isScriptDisabled(name: string, before: ScriptMap, after: ScriptMap): boolean {
  const old = expandScript(before[name] ?? '', before);
  const current = expandScript(after[name] ?? '', after);
  if (!old || old === current) return false;
  if (/\|\||(^|[;&]\s*)exit\b|;\s*(true|:|echo\b.*)\s*$/.test(current)) return true;
  const programs = listPrograms(current);
  return listPrograms(old).some((program) => !programs.includes(program));
}

/** Inlines the package scripts that `script` calls, up to `depth` levels. */
export function expandScript(script: string, scripts: ScriptMap, depth = 3): string {
  return script.replace(/\b(?:pnpm|npm) (?:run )?([\w:-]+)/g, (call, name: string) =>
    depth > 0 && Object.hasOwn(scripts, name)
      ? expandScript(scripts[name] ?? '', scripts, depth - 1)
      : call,
  );
}

const listPrograms = (script: string): string[] =>
  script
    .replace(/#.*/, '')
    .split(/&&|;/)
    .map((step) => /^\s*(?:\w+=\S*\s+|npx\s+|pnpm\s+exec\s+)*(\S*)/.exec(step)?.[1] ?? '');
