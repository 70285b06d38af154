import { posix } from 'node:path';
import { memoizeByIdentity } from '../../../util/memo.js';
import type { Testbed } from '../../../testbed/testbed.js';
import { findPackages } from '../../../testbed/package-json.js';
import { expandScript } from './harness.js';
import { isCode, isEnvFile, isTest, toModuleName } from './paths.js';
import { readScripts } from './executor.js';

// The dependency graph is built from the testbed's files, never from an agent's: new code is
// reachable only through a change to a file that is already in the graph.
const IMPORT = /\b(?:from|import|mock)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const TYPE_IMPORT = /^(?:import|export) type (?:\{[^}]*\}|\w+) from ['"][^'"\n]+['"]/gm;
const EXTERNAL_ACCESS =
  /['"](node:)?(fs|child_process|worker_threads)\b|import\.meta\.(glob|env)|import\(`|loadEnvFile/;

// Pseudo-modules for dependencies on the file system and on the test runner.
const DISK = '/disk';
const RUNNER = '/runner';

/** The tests that `changed` can affect. The others still pass, as `verify` proves. */
export function findAffectedTests(testbed: Testbed, changed: readonly string[]): string[] {
  const { files } = testbed;
  const reached = new Set(changed.flatMap((path) => toGraphNodes(testbed, path)));
  for (const module of reached) {
    for (const [, importer] of getEdgesByDependency(testbed).get(module) ?? [])
      reached.add(importer);
  }

  const isAffected = (path: string): boolean =>
    reached.has(RUNNER) ||
    reached.has(toModuleName(path)) ||
    (changed.length > 0 && EXTERNAL_ACCESS.test(files.get(path) ?? ''));
  return [...files.keys()].filter((path) => isTest(path) && !isEndToEnd(path) && isAffected(path));
}

function toGraphNodes({ files, answerKey }: Testbed, path: string): string[] {
  if (isCode(path)) return [toModuleName(path)];
  if (path.endsWith('.md')) return [];
  if (isEnvFile(path)) return [DISK];
  if (!answerKey.generated.some(({ source }) => source === path)) return [RUNNER];
  const name = posix.basename(path);
  const readers = [...files].filter(([reader, text]) => isCode(reader) && text.includes(name));
  return readers.map(([reader]) => toModuleName(reader));
}

const getEdgesByDependency = memoizeByIdentity((testbed: Testbed): Map<string, ImportEdge[]> => {
  const imports = [...listImportEdges(testbed)];
  const edges = [...imports, ...listHarnessEdges(testbed, imports)];
  return Map.groupBy(edges, ([dependency]) => dependency);
});

type ImportEdge = readonly [dependency: string, importer: string];

/** The runtime dependencies of each module, which exclude type-only imports. */
function* listImportEdges({ files }: Testbed): Generator<ImportEdge> {
  const packages = [...findPackages(files)].map(([dir, { name }]) => ({ dir, name }));
  for (const [path, text] of files) {
    if (!isCode(path)) continue;
    if (EXTERNAL_ACCESS.test(text)) yield [DISK, toModuleName(path)];
    for (const [, specifier = ''] of text.replace(TYPE_IMPORT, '').matchAll(IMPORT)) {
      const owner = packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
      const target = owner
        ? `${owner.dir}/src${specifier.slice(owner.name?.length)}`
        : posix.join(posix.dirname(path), specifier);
      yield [toModuleName(target), toModuleName(path)];
    }
  }
}

/** Seed scripts, setup files and configuration affect tests that do not import them. */
function* listHarnessEdges(
  { files, answerKey }: Testbed,
  imports: readonly ImportEdge[],
): Generator<ImportEdge> {
  const scripts = readScripts(files);
  const beforeTests = expandScript(answerKey.commands.beforeTests.join(' && '), scripts);
  const generators = answerKey.generated
    .map(({ command }) => expandScript(command, scripts))
    .join('\n');
  const vitestConfig = files.get('vitest.config.ts') ?? '';
  for (const path of answerKey.harness.filter(isCode)) {
    const module = toModuleName(path);
    const isImported = imports.some(([dependency]) => dependency === module);
    if (vitestConfig.includes(module)) yield [module, RUNNER];
    else if (beforeTests.includes(path)) yield [module, DISK];
    else if (!isImported && !generators.includes(path)) yield [module, RUNNER];
  }
}

const isEndToEnd = (path: string): boolean => /(^|[/.])e2e[/.]/.test(path);
