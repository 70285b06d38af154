// Each directory of src/ and the directories that it may import. See docs/architecture.md.
const ALLOWED_IMPORTS = {
  util: [],
  testbed: ['util'],
  generator: ['util', 'testbed'],
  runtime: ['util', 'testbed'],
  grading: ['util', 'testbed', 'runtime'],
  experiment: ['util', 'testbed', 'runtime', 'grading'],
  report: ['util', 'testbed', 'runtime', 'grading', 'experiment'],
  integrations: ['util', 'testbed', 'generator', 'runtime', 'grading', 'experiment', 'report'],
};

// The same for the directories of src/generator/: each may import those before it.
const GENERATOR_STAGES = ['domains', 'plan', 'tree', 'render', 'traps', 'history', 'kit'];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved-imports', {}, { couldNotResolve: true, path: '^(\\.|trapbed/trap-kit)' }),
    ...Object.entries(ALLOWED_IMPORTS).map(([directory, allowed]) =>
      forbid(
        `imports-of-${directory}`,
        { path: `^src/${directory}/` },
        { path: '^src/', pathNot: `^src/(${[directory, ...allowed].join('|')})/` },
      ),
    ),
    ...GENERATOR_STAGES.map((stage, index) =>
      forbid(
        `imports-of-generator-${stage}`,
        { path: `^src/generator/${stage}/` },
        {
          path: '^src/generator/',
          pathNot: `^src/generator/(${GENERATOR_STAGES.slice(0, index + 1).join('|')})/`,
        },
      ),
    ),
    forbid(
      'catalog-only-through-its-index',
      { path: '^src/' },
      { path: '^trap-catalog/', pathNot: '^trap-catalog/(index|metadata)\\.ts$' },
    ),
    forbid(
      'traps-only-through-the-trap-kit',
      { path: '^(trap-catalog|examples/traps)/' },
      { path: '^(src/|scaffolds/|dist/|trapbed)', pathNot: '^src/trap-kit\\.ts$' },
    ),
    forbid(
      'traps-are-independent',
      { path: '^trap-catalog/([^/]+)/' },
      { path: '^trap-catalog/', pathNot: '^trap-catalog/$1/' },
    ),
    forbid(
      'catalog-only-from-entry-points',
      { path: '^src/', pathNot: '^src/(generator/[^/]+\\.ts$|integrations/|cli/)' },
      { path: '^trap-catalog/' },
    ),
  ],
  options: {
    // Counts type-only imports too.
    tsPreCompilationDeps: true,
    // For the path of `trapbed/trap-kit`.
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: 'node_modules',
    exclude: '\\.test\\.ts$|/fixtures/|\\.hbs$',
  },
};
