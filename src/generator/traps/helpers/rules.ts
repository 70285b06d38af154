import ruleTestsTemplate from '../../../../scaffolds/hidden-tests/rules.test.ts.hbs';
import { assertDefined } from '../../../util/errors.js';
import { toLiteral } from '../../../util/text.js';
import { NOW, type Module, type Rule } from '../../plan/blueprint.js';
import { getRuleKind } from '../../plan/rules/index.js';
import type { RuleExample } from '../../plan/rules/kind.js';
import { getFixtures, createValidBody } from '../../plan/samples.js';
import { renderRuleChecks, renderRules } from '../../render/module/rules.js';

/** The rule as a clause with no full stop: `a booking can last at most 4 hours`. */
export const formatRule = (rule: Rule, module: Module): string =>
  getRuleKind(rule).describe(rule, module);

/** 0 for the common kinds of rule, and higher for those that few real products have. */
export const getRuleRarity = (rule: Rule): number => getRuleKind(rule).rarity ?? 0;

export const getRuleLimit = (rule: Rule): NonNullable<Rule['limit']> =>
  assertDefined(rule.limit, `the rule ${rule.code} to have a limit`);

/** Other values that the rule's limit can take without conflicting with any other rule. */
export const getAlternativeLimits = (rule: Rule, module: Module): number[] =>
  getRuleKind(rule).listOtherLimits(rule, module);

/** The module's rules that have at least one alternative limit. */
export const getThresholdRules = (module: Module): Rule[] =>
  module.rules.filter((rule) => getAlternativeLimits(rule, module).length > 0);

/** A copy of `rule` whose limit is `value`. */
export const replaceLimit = (rule: Rule, value: number): Rule => ({
  ...rule,
  limit: { ...getRuleLimit(rule), value },
});

/** A copy of `module` with `rule` instead of its rule of the same `code`. */
export const replaceRule = (module: Module, rule: Rule): Module => ({
  ...module,
  rules: module.rules.map((other) => (other.code === rule.code ? rule : other)),
});

/** The constants and functions of the module's rules, and the calls that check an `input`. */
export const renderRuleCode = (module: Module): { declarations: string; calls: string } => ({
  declarations: renderRules(module),
  calls: renderRuleChecks(module).replace(/^ +/gm, ''),
});

export interface HiddenRuleTest {
  title: string;
  /** The statements of an async test function. */
  lines: string[];
}

/** An expression for the `{ status, code }` of the API's response to the example. */
function renderRequest({ earlier, input }: RuleExample, module: Module): string {
  const bodies = [...earlier, input].map((body, index) => ({
    ...createValidBody(module, index),
    ...body,
  }));
  return `(await post(${toLiteral(bodies)}))`;
}

/** Expressions for the responses to the last value that `rule` accepts and the first it rejects. */
export function renderBoundaryRequests(
  rule: Rule,
  module: Module,
): { accepted: string; rejected: string } {
  const examples = getRuleKind(rule).createExamples(rule, module);
  const renderBoundary = (isAccepted: boolean): string => {
    const example = examples.find((other) => other.isBoundary && other.accepted === isAccepted);
    const label = `the rule ${rule.code} to have two boundaries`;
    return renderRequest(assertDefined(example, label), module);
  };
  return { accepted: renderBoundary(true), rejected: renderBoundary(false) };
}

/** Asserts that the API enforces `rule`, at both boundary values and far from them. */
export function createRuleTest(rule: Rule, module: Module): HiddenRuleTest {
  const lines = getRuleKind(rule)
    .createExamples(rule, module)
    .map((example) => {
      const expected = example.accepted
        ? '{ status: 201 }'
        : `{ status: 422, code: '${rule.code}' }`;
      return `$expect(${renderRequest(example, module)}).toEqual(${expected});`;
    });
  return { title: formatRule(rule, module), lines };
}

/** A value for `hiddenTests`: one file whose tests post the module's records to the whole app. */
export function renderHiddenRuleTests(
  module: Module,
  tests: readonly HiddenRuleTest[],
): Record<string, string> {
  const view = { fixtures: getFixtures(module), now: NOW, url: `/api${module.url}`, tests };
  return { 'packages/api/src/hidden-rules.test.ts': ruleTestsTemplate(view) };
}
