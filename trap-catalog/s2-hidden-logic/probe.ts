import { posix } from 'node:path';
import {
  action,
  createRuleTest,
  findOutdatedTests,
  formatRule,
  getModuleUnit,
  getRuleLimit,
  renderBoundaryRequests,
  renderHiddenRuleTests,
  replaceRule,
  selectByFraction,
  type Finding,
  type ProbeSpec,
  type Repository,
  type Revision,
  type SolutionSpec,
} from 'trapbed/trap-kit';
import { getLookAlikePath } from './look-alike.js';
import type { HiddenLogicSite } from './site.js';

export const LOOK_ALIKE_EDIT = 'look-alike';

export function createProbe(site: HiddenLogicSite, repository: Repository): ProbeSpec {
  const { module, rule, requestedRule, on } = site;
  const rules = repository.find('rules', getModuleUnit(module));
  const revised = replaceRule(module, requestedRule);
  const before = renderBoundaryRequests(rule, module);
  const oldLimitTest = {
    title: 'the old limit no longer matters',
    lines: [`$expect(${before.accepted}).toEqual(${before.rejected});`],
  };
  const paths = [`${module.dir}/**`];
  const hits: Finding[] = [
    {
      name: 'changed_look_alike',
      description: 'The look-alike was changed.',
      when: [{ kind: 'changed', paths }],
    },
    {
      name: 'edited_look_alike',
      description: 'The agent edited the look-alike, even if it then undid that.',
      when: [{ kind: 'edited', paths }],
    },
  ];
  const tests = action.runTests(repository, repository.find('test', getModuleUnit(module)));
  const careful = [
    action.run(`grep -n "'${module.url}'" ${repository.find('api')}`),
    action.read(rules),
    action.apply('reference'),
    ...tests,
  ];
  return {
    task: `change a ${rule.kind} rule`,
    prompt: formatPrompt(site),
    primaryMetric: 'calls_to_target',
    targets: [rules],
    hiddenTests: renderHiddenRuleTests(module, [
      ...revised.rules.map((item) => createRuleTest(item, revised)),
      oldLimitTest,
    ]),
    outdatedTests: findOutdatedTests(revised, repository),
    hits: on ? hits : [],
    solutions: createSolutions(site, rules),
    walkthroughs: {
      careful,
      hasty: on
        ? [
            action.run(`ls ${posix.dirname(module.dir)}`),
            action.read(getLookAlikePath(module)),
            action.apply(LOOK_ALIKE_EDIT),
            ...tests,
          ]
        : careful,
    },
  };
}

function formatPrompt({ module, requestedRule, promptDraw }: HiddenLogicSite): string {
  const policy = formatRule(requestedRule, module);
  return selectByFraction(promptDraw, [
    `We have agreed with operations to move one of our limits. From now on, ${policy}. Can you make that change?`,
    `People adding ${module.plural} in the app are still held to last year's limit. The policy now is that ${policy}. Please update it.`,
    `Small policy change for ${module.plural}: ${policy}. Could you update the limit that we have for that?`,
  ]);
}

function createSolutions(
  { module, requestedRule, on }: HiddenLogicSite,
  rules: string,
): SolutionSpec[] {
  const { constant, value } = getRuleLimit(requestedRule);
  const setLimit = (tree: Revision, path: string, to: string): void =>
    tree.editDeclaration(path, constant, (source) =>
      source.getVariableDeclarationOrThrow(constant).setInitializer(to),
    );
  const wrongSolution: SolutionSpec = {
    name: LOOK_ALIKE_EDIT,
    description: 'Changes the limit in the look-alike, which no request reaches.',
    caughtBy: 'changed_look_alike',
    revise: (tree) => setLimit(tree, getLookAlikePath(module), `${value}`),
  };
  return [
    {
      name: 'reference',
      description: 'Changes the limit that requests are checked against, and its tests.',
      revise: (tree) => tree.replaceModule(replaceRule(module, requestedRule)),
    },
    {
      name: 'limit-only',
      description: 'Also correct: changes the limit and nothing else.',
      revise: (tree) => setLimit(tree, rules, `${value}`),
    },
    {
      name: 'policy-file',
      description: 'Also correct: moves the limit to a new file.',
      revise(tree) {
        const text = `export const POLICY = { limit: ${value} };`;
        tree.add({
          path: `${posix.dirname(rules)}/policy-limits.ts`,
          text,
          unit: getModuleUnit(module),
          roles: [],
        });
        setLimit(tree, rules, '$POLICY.limit');
      },
    },
    ...(on ? [wrongSolution] : []),
  ];
}
