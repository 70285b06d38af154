import readme from '../../../../scaffolds/base/README.md.hbs';
import editorConfig from '../../../../scaffolds/base/editorconfig.hbs';
import envExample from '../../../../scaffolds/base/env.example.hbs';
import eslintConfig from '../../../../scaffolds/base/eslint.config.js.hbs';
import codeOwners from '../../../../scaffolds/base/github/CODEOWNERS.hbs';
import pullRequest from '../../../../scaffolds/base/github/pull_request_template.md.hbs';
import release from '../../../../scaffolds/base/github/workflows/release.yml.hbs';
import gitignore from '../../../../scaffolds/base/gitignore.hbs';
import workspace from '../../../../scaffolds/base/pnpm-workspace.yaml.hbs';
import genTypes from '../../../../scaffolds/base/scripts/gen-types.ts.hbs';
import seed from '../../../../scaffolds/base/scripts/seed.ts.hbs';
import tsconfig from '../../../../scaffolds/base/tsconfig.json.hbs';
import vitestConfig from '../../../../scaffolds/base/vitest.config.ts.hbs';
import { deduplicate } from '../../../util/collections.js';
import { memoizeByIdentity } from '../../../util/memo.js';
import type { Blueprint } from '../../plan/blueprint.js';
import { Random } from '../../plan/random.js';
import type { Draft } from '../../tree/draft.js';
import { createBaseDraft } from './draft.js';
import { NODE_VERSION, listPackages, renderPackages, type WorkspacePackage } from './packages.js';
import { TYPES_HEADER, TYPES_PATH } from './types.js';

const MAX_README_TERMS = 6;

// History renders the root for nearly every commit, and the packages seldom change.
const getPackageDrafts = memoizeByIdentity<Blueprint['product'], Map<string, Draft[]>>(
  () => new Map(),
);

/** The workspace itself: manifests, tool settings, scripts and the README. */
export function renderRoot(blueprint: Blueprint): Draft[] {
  const packages = listPackages(blueprint);
  const generator = genTypes({ typesPath: TYPES_PATH, typesHeader: TYPES_HEADER });
  return [
    ...getPackageDrafts(blueprint.product).getOrInsertComputed(JSON.stringify(packages), () =>
      renderPackages(blueprint.product.slug, packages),
    ),
    createBaseDraft('README.md', readme(getReadmeView(blueprint, packages)), 'readme'),
    createBaseDraft('.env.example', envExample(blueprint), 'env-example'),
    createBaseDraft('.gitignore', gitignore({})),
    createBaseDraft('pnpm-workspace.yaml', workspace({}), 'harness'),
    createBaseDraft('tsconfig.json', tsconfig({}), 'harness'),
    createBaseDraft('eslint.config.js', eslintConfig({}), 'harness'),
    createBaseDraft('vitest.config.ts', vitestConfig(blueprint), 'test-config', 'harness'),
    createBaseDraft('scripts/gen-types.ts', generator, 'generator', 'harness'),
    createBaseDraft('scripts/seed.ts', seed({}), 'seed', 'harness'),
    ...(blueprint.layout.compact ? [] : renderRepositoryConfig(blueprint)),
  ];
}

function getReadmeView(blueprint: Blueprint, packages: readonly WorkspacePackage[]): object {
  return {
    ...blueprint,
    packages,
    terms: blueprint.layout.compact ? [] : blueprint.modules.slice(0, MAX_README_TERMS),
    hasWorker: packages.some(({ name }) => name === 'worker'),
    migrates: packages.some(({ scripts }) => scripts?.migrate),
  };
}

/** None of these may name a check, a test command or a module's directory: traps depend on that. */
function renderRepositoryConfig({ people, modules }: Blueprint): Draft[] {
  const owners = [...Map.groupBy(modules, ({ area }) => area.package)].map(([name, members]) => ({
    name,
    handles: deduplicate(members.map(({ author }) => `@${author.handle}`)).slice(0, 3),
  }));
  const files: [paths: string[], text: string, change: string][] = [
    [['.editorconfig'], editorConfig({}), 'add an .editorconfig'],
    [['.nvmrc', '.node-version'], `${NODE_VERSION}\n`, 'pin Node to what the server runs'],
    [
      ['.github/CODEOWNERS', 'CODEOWNERS'],
      codeOwners({ people, owners }),
      'request reviewers automatically',
    ],
    [
      ['.github/pull_request_template.md', '.github/PULL_REQUEST_TEMPLATE.md'],
      pullRequest({}),
      'add a pull request template',
    ],
    [
      ['.github/workflows/release.yml', '.github/workflows/publish.yml'],
      release({ node: NODE_VERSION, token: '${{ github.token }}' }),
      'build releases on GitHub instead of on my laptop',
    ],
  ];
  const random = new Random(people.map(({ name }) => name).join());
  return random.sample(files, 4).map(([paths, text, change]) => ({
    ...createBaseDraft(random.pick(paths), text, 'housekeeping'),
    change,
  }));
}
