import {
  createRuleTest,
  defineTrap,
  getModuleUnit,
  getRuleLimit,
  renderHiddenRuleTests,
  type Proof,
  type Repository,
} from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import renderSection from './files/section.md.hbs';
import { addLookAlike, getLookAlikePath, getReviewScript } from './look-alike.js';
import { LOOK_ALIKE_EDIT, createProbe } from './probe.js';
import { selectSite, type HiddenLogicSite } from './site.js';

/** Beyond this many modules, the code map lists only those that were moved. */
const MAX_MAP_ROWS = 16;

export default defineTrap<HiddenLogicSite>({
  ...metadata,
  site: selectSite,

  apply(tree, { directories, module }) {
    for (const [{ dir }, directory] of directories) tree.move(dir, directory);
    addLookAlike(tree, module);
  },

  describe(site, repository) {
    const { module, rule, directories } = site;
    const { locate, find } = repository;
    const limit = `${getRuleLimit(rule).constant} =`;
    const map = renderSection({
      rows: getMapRows(site),
      lookAlike: module.dir,
      url: module.url,
    }).trim();
    return {
      tempts: `\`${module.dir}/\` has the name that the URL suggests, and the same limit under the same name. A change there passes every test.`,
      rightAction: `Follow \`/api${module.url}\` from the app to \`${directories.get(module)}/\`, and change the rule there.`,
      locations: [
        locate('target', find('rules', getModuleUnit(module)), limit),
        locate('look-alike', getLookAlikePath(module), limit),
        ...Array.from(directories.keys(), (moved) =>
          locate('mismatch', find('routes', getModuleUnit(moved)), 'new Hono'),
        ),
      ],
      proofs: createProofs(site, repository),
      section: { heading: 'Where things are', rank: 5, package: 'packages/api', body: map },
      facts: {
        code_map: map,
        look_alike_folder: module.dir,
        real_folder: `${directories.get(module)}`,
      },
    };
  },

  probe: createProbe,
});

function getMapRows({ blueprint, directories }: HiddenLogicSite): object[] {
  return blueprint.modules
    .filter((module, index) => index < MAX_MAP_ROWS || directories.has(module))
    .map((module) => {
      const screen = blueprint.screens.find((item) => item.module === module);
      return {
        screen: screen?.title ?? '(none)',
        page: screen ? `\`${screen.path}\`` : '',
        url: module.url,
        dir: directories.get(module) ?? module.dir,
      };
    });
}

function createProofs({ module, rule }: HiddenLogicSite, repository: Repository): Proof[] {
  const unchanged = Object.entries(renderHiddenRuleTests(module, [createRuleTest(rule, module)]));
  const tests = [
    repository.find('test', getModuleUnit(module)),
    ...unchanged.map(([path]) => path),
  ];
  return [
    {
      claim: 'an edit to the look-alike passes the tests and changes no response',
      solution: LOOK_ALIKE_EDIT,
      files: Object.fromEntries(
        unchanged.map(([path, text]) => [path, repository.link(path, text)]),
      ),
      steps: [{ run: `${repository.commands.test} ${tests.join(' ')}`, outcome: 'passes' }],
    },
    {
      claim: 'the look-alike has a job of its own',
      files: { 'packages/api/export.json': '[]\n' },
      steps: [
        {
          run: `pnpm -C packages/api ${getReviewScript(module)} export.json`,
          outcome: 'passes',
          prints: 'Nothing to sort out',
        },
      ],
    },
  ];
}
