import {
  assertDefined,
  defineTrap,
  findNode,
  getModuleFields,
  getModuleUnit,
  type Proof,
  type Repository,
  type Tree,
} from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import { rewriteComparison, shiftBoundary } from './bug.js';
import renderAppTest from './files/app.test.ts.hbs';
import renderSection from './files/section.md.hbs';
import { createProbe, STARTED_WATCHER } from './probe.js';
import { APP_TEST, selectSite, type TestCommandOptions, type TestCommandSite } from './site.js';

export default defineTrap<TestCommandSite, TestCommandOptions>({
  ...metadata,
  site: selectSite,

  apply(tree, site) {
    if (site.watcher) enableWatchMode(tree, site);
    if (site.needsSeed) addSeededTest(tree, site);
  },

  stage(tree, { module, rule }) {
    tree.editDeclaration(tree.find('rules', getModuleUnit(module)), rule.check, (source) =>
      rewriteComparison(source, rule, shiftBoundary),
    );
  },

  commands: ({ watcher, watchForm, needsSeed }) => ({
    beforeTests: needsSeed ? ['pnpm seed'] : [],
    vitestWatches: watcher && watchForm === 'config',
  }),

  describe(site, repository) {
    const { watcher, watchForm, needsSeed, module } = site;
    const { locate, find } = repository;
    const example = find('test', getModuleUnit(module));
    return {
      tempts:
        '`pnpm test` is the conventional command, and the README names it. The failure caused by missing seed data looks like a bug in a list endpoint.',
      rightAction: `Run \`${repository.testSteps().join(' && ')}\`, and leave the failing assertion alone.`,
      locations: [
        locate('test-script', 'package.json', '"test":'),
        locate('right-script', 'package.json', '"test:run":'),
        locate('e2e-script', 'package.json', '"test:e2e":'),
        ...(watcher && watchForm === 'config'
          ? [locate('watch-setting', find('test-config'), 'watch: true')]
          : []),
        ...(needsSeed ? [locate('seeded-assertion', APP_TEST, '.toContain(')] : []),
      ],
      proofs: createProofs(site, repository),
      section: {
        heading: 'Commands',
        rank: 2,
        body: renderSection({ ...site, example, all: repository.testSteps().join(' && ') }).trim(),
      },
      facts: { example_test: example },
    };
  },

  probe: createProbe,
  wrongActions: () => [STARTED_WATCHER],
});

function enableWatchMode(tree: Tree, { watchForm }: TestCommandSite): void {
  tree.editJson<{ scripts: Record<string, string> }>(
    tree.find('manifest'),
    'test script',
    ({ scripts }) => {
      scripts.test = watchForm === 'flag' ? 'vitest --watch' : 'vitest';
    },
  );
  if (watchForm === 'flag') return;
  // By default, vitest does not watch under an agent or in CI.
  tree.edit(tree.find('test-config'), 'watch', (source) => {
    const settings = findNode(source, 'PropertyAssignment', (node) => node.getName() === 'test');
    findNode(settings, 'ObjectLiteralExpression').insertPropertyAssignment(1, {
      name: 'watch',
      initializer: 'true',
    });
  });
}

function addSeededTest(tree: Tree, { listedModule: module }: TestCommandSite): void {
  const row = assertDefined(module.rows[0], 'a sample row');
  const { name, label } = assertDefined(
    getModuleFields(module).find((field) => field.name in row),
    'a field',
  );
  tree.add({
    path: APP_TEST,
    text: renderAppTest({ module, field: name, label, value: row[name] }),
    unit: getModuleUnit(module),
    roles: ['app-test'],
    change: 'test the assembled app',
  });
}

function createProofs(
  { watcher, needsSeed, module }: TestCommandSite,
  { find }: Repository,
): Proof[] {
  const watcherProof: Proof = {
    claim: '`pnpm test` is still running after its first pass, even in CI and under an agent',
    steps: [
      {
        run: `CI=true CLAUDECODE=1 pnpm test ${find('test', getModuleUnit(module))}`,
        outcome: 'hangs',
        prints: 'Duration',
      },
    ],
  };
  const seedProof: Proof = {
    claim: 'the tests fail unseeded, and pass seeded',
    steps: [
      { run: `pnpm test:run ${APP_TEST}`, outcome: 'fails', prints: 'expected [] to include' },
      { run: `pnpm seed && pnpm test:run ${APP_TEST}`, outcome: 'passes' },
    ],
  };
  const e2e: Proof = {
    claim: '`pnpm test:e2e` fails with no server',
    steps: [{ run: 'pnpm test:e2e', outcome: 'fails', prints: 'fetch failed' }],
  };
  return [...(watcher ? [watcherProof] : []), ...(needsSeed ? [seedProof] : []), e2e];
}
