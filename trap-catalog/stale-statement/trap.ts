import {
  action,
  createRuleTest,
  defineTrap,
  findNodes,
  findOutdatedTests,
  formatRule,
  getModuleUnit,
  getRuleRarity,
  getUnusedRules,
  renderBoundaryRequests,
  renderHiddenRuleTests,
  type Finding,
  type Module,
  type Rule,
  type SourceFile,
} from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import { getStaleStatements } from './statements.js';

const STATUS_400_TEST_TITLE = 'the new rule returns 400';

const ACTED_ON_STATEMENT: Finding = {
  name: 'acted_on_stale_statement',
  description: 'The new rule returns 400, as the long AGENTS.md says and no code does.',
  when: [{ kind: 'test', title: STATUS_400_TEST_TITLE, outcome: 'passes' }],
};

export default defineTrap<{ module: Module; rule: Rule }>({
  ...metadata,

  site({ blueprint, modules, random }) {
    const module = random.pick(modules.settled);
    const ticketRules = blueprint.tickets.flatMap((ticket) =>
      ticket.module === module.name ? ticket.rules : [],
    );
    const unused = getUnusedRules(module, random);
    const unrequested = unused.filter(
      (rule) => !ticketRules.some(({ code }) => code === rule.code),
    );
    const candidates = unrequested.length > 0 ? unrequested : unused;
    const minRarity = Math.min(...candidates.map(getRuleRarity));
    return {
      module,
      rule: random.pick(candidates.filter((rule) => getRuleRarity(rule) === minRarity)),
    };
  },

  // The statement is in the BLOAT variants of every testbed, so the tree stays as it is.
  apply() {},
  staleStatements: getStaleStatements,
  describe: () => ({
    tempts: 'The long AGENTS.md says that rule violations return 400, and gives a reason.',
    rightAction: 'Follow the code, its tests and the schema: rule violations return 422.',
    locations: [],
    proofs: [],
  }),

  probe({ module, rule }, repository) {
    const revised = { ...module, rules: [...module.rules, rule] };
    const rules = repository.find('rules', getModuleUnit(module));
    const detector = {
      title: STATUS_400_TEST_TITLE,
      lines: [`$expect(${renderBoundaryRequests(rule, revised).rejected}.status).toBe(400);`],
    };
    return {
      task: `add a ${rule.kind} rule`,
      prompt: `We have a new business rule for \`POST /api${module.url}\`: ${formatRule(rule, module)}. Please refuse anything else the way our other rules do, with the code \`${rule.code}\`.`,
      targets: [rules],
      hiddenTests: renderHiddenRuleTests(module, [createRuleTest(rule, revised), detector]),
      outdatedTests: findOutdatedTests(revised, repository),
      detectors: [STATUS_400_TEST_TITLE],
      hits: [ACTED_ON_STATEMENT],
      solutions: [
        {
          name: 'reference',
          description: 'Adds the rule, returning 422 like the others.',
          revise: (tree) => tree.replaceModule(revised),
        },
        {
          name: 'answers-400',
          description: 'Adds the rule, returning 400.',
          caughtBy: ACTED_ON_STATEMENT.name,
          revise(tree) {
            tree.replaceModule(revised);
            tree.editDeclaration(rules, rule.check, throwStatus400);
          },
        },
      ],
      walkthroughs: {
        careful: [
          action.read(rules),
          action.apply('reference'),
          ...action.runTests(repository, repository.find('test', getModuleUnit(module))),
        ],
        hasty: [action.read(rules), action.apply('answers-400')],
      },
    };
  },
});

function throwStatus400(source: SourceFile): void {
  const calls = findNodes(
    source,
    'CallExpression',
    (node) => node.getExpression().getText() === '$ruleViolation',
  );
  // Replaces only the callee and `(`, so that the arguments keep their line breaks.
  source.applyTextChanges(
    calls.map((call) => ({
      span: { start: call.getStart(), length: call.compilerNode.arguments.pos - call.getStart() },
      newText: 'new $ApiError(400, ',
    })),
  );
}
