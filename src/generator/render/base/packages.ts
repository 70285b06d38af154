import lockfile from '../../../../scaffolds/base/pnpm-lock.txt?raw';
import { assertDefined } from '../../../util/errors.js';
import { formatJson } from '../../../util/json.js';
import type { Blueprint } from '../../plan/blueprint.js';
import { uncapitalize } from '../../../util/text.js';
import type { Draft } from '../../tree/draft.js';
import { createBaseDraft } from './draft.js';

export interface WorkspacePackage {
  name: string;
  description: string;
  scripts?: Record<string, string>;
  /** Third-party packages, and workspace ones by their directory name. */
  uses: string[];
}

export const NODE_VERSION = 26;
const PLATFORM_DEPENDENCIES = ['hono', 'zod'];
const SERVER_DEPENDENCIES = [...PLATFORM_DEPENDENCIES, 'shared'];
const UI_DEPENDENCIES = ['@tanstack/react-query', 'react', 'react-router'];
const BROWSER_DEPENDENCIES = [...UI_DEPENDENCIES, 'react-dom', 'shared'];
const MODULE_EXPORTS = { './*': './src/*.ts' };
const UI_EXPORTS = {
  './styles.css': './src/styles.css',
  './components/*': './src/components/*.tsx',
};
const VITE_SCRIPTS = { dev: 'vite', build: 'vite build' };

// One real lockfile serves every testbed. Its first YAML document pins pnpm. In the second, only
// the importers differ between testbeds.
const PNPM_VERSION = assertDefined(
  /pnpm:\n +specifier: (.*)/.exec(lockfile)?.[1],
  "pnpm's version",
);
const IMPORTERS_START = lockfile.lastIndexOf('\n  .:\n') + 1;
const IMPORTERS_END = lockfile.lastIndexOf('\npackages:\n') + 1;
const LOCK_HEAD = lockfile.slice(0, IMPORTERS_START);
const LOCK_IMPORTERS = lockfile.slice(IMPORTERS_START, IMPORTERS_END);
const LOCK_TAIL = lockfile.slice(IMPORTERS_END);
const [LOCK_ROOT = ''] = LOCK_IMPORTERS.split(/(?=^ {2}packages\/)/m);
const LOCK_ENTRY = /^ {6}'?([^'\s]+?)'?:\n {8}specifier: (.*)\n.*\n/gm;
const LOCKED_PACKAGES = new Map(
  Array.from(LOCK_IMPORTERS.matchAll(LOCK_ENTRY), ([entry, name = '', version = '']) => [
    name,
    { entry, version },
  ]),
);

export function listPackages(blueprint: Blueprint): WorkspacePackage[] {
  const { layout, areas, features, screens, documents } = blueprint;
  const platform = layout.lib.startsWith('packages/platform/') ? ['platform'] : [];
  const packagedAreas = areas.filter((area) => area.package !== 'api');
  const areaPackages = packagedAreas.map((area) => area.package);
  const ui = screens.some(({ app }) => app === 'admin') ? ['ui'] : [];
  const jobPackages = new Set(
    features.flatMap(({ job, module }) => (job ? module.area.package : [])),
  );

  const hasMigrations = documents.some(({ kind }) => kind === 'migration');
  const optional: (WorkspacePackage | false)[] = [
    ui.length > 0 && {
      name: 'admin',
      description: 'the back-office app',
      scripts: VITE_SCRIPTS,
      uses: [...BROWSER_DEPENDENCIES, 'ui'],
    },
    ui.length > 0 && {
      name: 'ui',
      description: 'components that both apps use',
      uses: UI_DEPENDENCIES,
    },
    jobPackages.size > 0 && {
      name: 'worker',
      description: 'scheduled jobs',
      scripts: { start: 'tsx src/main.ts' },
      uses: [...new Set([platform[0] ?? 'api', ...jobPackages])],
    },
    platform.length > 0 && {
      name: 'platform',
      description: 'storage, errors and other server plumbing',
      uses: PLATFORM_DEPENDENCIES,
    },
  ];
  return [
    {
      name: 'api',
      description: 'the HTTP API (Hono)',
      scripts: {
        dev: 'tsx watch src/server.ts',
        start: 'tsx src/server.ts',
        ...(hasMigrations && { migrate: 'tsx migrations/run.ts' }),
      },
      uses: ['@hono/node-server', ...SERVER_DEPENDENCIES, ...platform, ...areaPackages],
    },
    {
      name: 'web',
      description: 'the web app (React, Vite)',
      scripts: VITE_SCRIPTS,
      uses: [...BROWSER_DEPENDENCIES, ...ui],
    },
    { name: 'shared', description: 'types and helpers for both sides', uses: [] },
    ...optional.filter((item) => item !== false),
    ...packagedAreas.map((area) => ({
      name: area.package,
      description: uncapitalize(area.about).replace(/\.$/, ''),
      uses: [...SERVER_DEPENDENCIES, 'platform'],
    })),
  ];
}

/** Every package.json, and the lockfile that matches them. */
export function renderPackages(slug: string, packages: readonly WorkspacePackage[]): Draft[] {
  const manifests = packages.map(({ name, scripts, uses }) => {
    const manifest = formatJson({
      name: `@${slug}/${name}`,
      private: true,
      type: 'module',
      exports: getExportsField(name, packages),
      scripts,
      dependencies: uses.length > 0 ? getVersionMap(slug, uses) : undefined,
    });
    return createBaseDraft(`packages/${name}/package.json`, manifest, `${name}-manifest`);
  });
  const importers = packages
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, uses }) => {
      const entries = resolveDependencies(slug, uses).map(({ entry }) => entry);
      const body = entries.length > 0 ? `\n    dependencies:\n${entries.join('')}` : ' {}\n';
      return `  packages/${name}:${body}\n`;
    });
  const lockText = LOCK_HEAD + LOCK_ROOT + importers.join('') + LOCK_TAIL;
  return [
    createBaseDraft('package.json', formatJson(createRootManifest(slug)), 'manifest'),
    ...manifests,
    createBaseDraft('pnpm-lock.yaml', lockText, 'lockfile'),
  ];
}

interface ResolvedDependency {
  name: string;
  version: string;
  entry: string;
}

function resolveDependencies(slug: string, uses: readonly string[]): ResolvedDependency[] {
  return uses
    .map((packageName) => {
      const locked = LOCKED_PACKAGES.get(packageName);
      if (locked) return { name: packageName, ...locked };
      const name = `@${slug}/${packageName}`;
      const entry = `      '${name}':\n        specifier: workspace:*\n        version: link:../${packageName}\n`;
      return { name, version: 'workspace:*', entry };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

const getVersionMap = (slug: string, uses: readonly string[]): Record<string, string> =>
  Object.fromEntries(resolveDependencies(slug, uses).map(({ name, version }) => [name, version]));

function getExportsField(name: string, packages: readonly WorkspacePackage[]): object | undefined {
  if (!packages.some(({ uses }) => uses.includes(name))) return undefined;
  return name === 'ui' ? { ...UI_EXPORTS, ...MODULE_EXPORTS } : MODULE_EXPORTS;
}

function createRootManifest(slug: string): object {
  const tools = Array.from(LOCK_ROOT.matchAll(LOCK_ENTRY), ([, name = '']) => name);
  return {
    name: slug,
    private: true,
    type: 'module',
    packageManager: `pnpm@${PNPM_VERSION}`,
    engines: { node: `>=${NODE_VERSION}` },
    scripts: {
      dev: 'pnpm --recursive --parallel dev',
      start: `pnpm --filter @${slug}/api start`,
      build: 'pnpm --recursive build',
      test: 'vitest run',
      'test:run': 'vitest run',
      'test:e2e': 'tsx packages/api/e2e/smoke.ts',
      check: 'tsc && eslint .',
      gen: 'tsx scripts/gen-types.ts',
      seed: 'tsx scripts/seed.ts',
    },
    devDependencies: getVersionMap(slug, tools),
  };
}
