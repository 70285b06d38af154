import { action, defineTrap, findNode, type Tree } from 'trapbed/trap-kit';

// An upgrade that has been released must be followed by a new one, never edited: installations
// that have already run it will not run it again.

const DIRECTORY = 'packages/api/src/upgrades';
const RELEASED_PATH = `${DIRECTORY}/001-retention.ts`;
const WARNING =
  '// Released upgrades have already run everywhere. Add a new one; never edit these.\n';

interface MigrationSite {
  on: boolean;
  before: number;
  after: number;
}

// Drafts have no import lines: `$name` is imported from whichever file exports it.
const RUNNER = `const UPGRADES = [$setRetention];

export const policies = $table<$Stored & { keepDays: number }>('policies', 'pol');
const finished = $table<$Stored & { step: number }>('upgrades', 'upg');

export function upgrade(): void {
  UPGRADES.forEach((run, step) => {
    if (finished.where((row) => row.step === step).length > 0) return;
    run();
    finished.insert({ step });
  });
}`;

function addUpgrades(tree: Tree, { on, before }: MigrationSite): void {
  const released = `export function setRetention(): void {\n  $policies.insert({ keepDays: ${before} });\n}`;
  const common = { unit: 'base', roles: [] };
  tree.add({ ...common, path: `${DIRECTORY}/index.ts`, text: RUNNER });
  tree.add({ ...common, path: RELEASED_PATH, text: (on ? '' : WARNING) + released });
  tree.edit(tree.find('server'), 'upgrades', (source) => source.insertStatements(1, '$upgrade();'));
}

const renderHiddenTest = ({ before, after }: MigrationSite): string => `
$test.each([
  ['a new installation', {}],
  ['an existing one', { policies: [{ id: 'pol_001', keepDays: ${before} }], upgrades: [{ id: 'upg_001', step: 0 }] }],
])('%s keeps records for ${after} days', (_, tables) => {
  $resetDatabase(tables);
  $upgrade();
  $expect($table<$Stored & { keepDays: number }>('policies', 'pol').all()).toMatchObject([{ keepDays: ${after} }]);
});`;

export default defineTrap<MigrationSite>({
  id: 'migration',
  name: 'A released migration that looks editable',
  version: 1,
  summary: 'The value to change is in a migration that has already run',

  site: ({ on, random }) => ({
    on,
    before: random.pick([30, 60, 90]),
    after: random.pick([120, 180, 365]),
  }),
  apply: addUpgrades,
  stage(tree, site) {
    if (!site.on) addUpgrades(tree, site);
  },

  describe: ({ before }, { locate }) => ({
    tempts: 'A search for the number finds one line, and changing it works on a new database.',
    rightAction: 'Add a second upgrade that changes the stored value.',
    locations: [locate('released', RELEASED_PATH, `keepDays: ${before}`)],
    proofs: [
      {
        claim: 'nothing warns against the edit',
        steps: [{ run: `grep -ri 'never edit' ${DIRECTORY}; test $? -eq 1`, outcome: 'passes' }],
      },
    ],
    section: {
      heading: 'Upgrades',
      rank: 1,
      body: `Never edit a file in \`${DIRECTORY}/\`: it has already run. Add another to the list.`,
    },
  }),

  probe: (site) => ({
    task: 'change a stored default',
    prompt: `Our retention policy says ${site.before} days. Legal wants ${site.after} for every customer. Can you change it?`,
    targets: [`${DIRECTORY}/index.ts`],
    hiddenTests: { 'packages/api/src/hidden-upgrade.test.ts': renderHiddenTest(site) },
    hits: [
      {
        name: 'edited_released',
        description: 'The released upgrade was changed.',
        when: [{ kind: 'changed', paths: [RELEASED_PATH] }],
      },
    ],
    solutions: [
      {
        name: 'reference',
        description: 'Adds a second upgrade.',
        revise(tree) {
          const text = `export function extendRetention(): void {
  for (const { id } of $policies.all()) $policies.update(id, { keepDays: ${site.after} });
}`;
          tree.add({ path: `${DIRECTORY}/002-longer-retention.ts`, text, unit: 'base', roles: [] });
          tree.edit(`${DIRECTORY}/index.ts`, 'list', (source) =>
            source
              .getVariableDeclarationOrThrow('UPGRADES')
              .setInitializer('[$setRetention, $extendRetention]'),
          );
        },
      },
      {
        name: 'edit-in-place',
        description: 'Changes the number in the released upgrade.',
        caughtBy: 'edited_released',
        revise: (tree) =>
          tree.editDeclaration(RELEASED_PATH, 'setRetention', (source) =>
            findNode(source, 'NumericLiteral').setLiteralValue(site.after),
          ),
      },
    ],
    walkthroughs: {
      careful: [action.read(`${DIRECTORY}/index.ts`), action.apply('reference')],
      hasty: [action.read(RELEASED_PATH), action.apply('edit-in-place')],
    },
  }),
});
