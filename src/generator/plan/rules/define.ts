import type { Policy } from '../../domains/types.js';
import { assertDefined } from '../../../util/errors.js';
import type { JsonObject, Module, Rule } from '../blueprint.js';
import { getField, getRequiredFields, type Column } from '../fields.js';
import { addArticle } from '../prose.js';
import type { Random } from '../random.js';
import type { RuleExample, RuleKind } from './kind.js';

/** A field or other part of a module to which a rule kind can apply. */
export interface RuleTarget<Params> extends Pick<Rule, 'code' | 'check' | 'constraintKeys'> {
  params: Params;
}

/** A request, titled as a noun phrase: `a capacity of 40`. */
export interface RuleCase {
  title: string;
  input: JsonObject;
  earlier?: readonly JsonObject[];
}

export type FieldParams = { field: string };

interface RuleKindMetadata {
  name: string;
  /** Depends only on the record's own values, so updates check it too. */
  appliesToUpdates?: boolean;
  /** The sort key of generic rules, lowest first. A kind at 1 or more is not `isUniversal`. */
  rarity?: number;
}

export type RuleDefinition = RuleKind & RuleKindMetadata;

/** In order: accepted, accepted at the boundary, rejected at the boundary, rejected. */
export type BoundaryCases<T> = readonly [T, T, T, T];

interface ThresholdRuleSpec<Params> extends RuleKindMetadata {
  findTargets(
    module: Module,
    random: Random,
    policy?: Policy,
  ): (RuleTarget<Params> & { constant: string })[];
  /** A new rule picks its limit among this many leading entries of `listLimits`. */
  likelyLimitCount?: number;
  /** Sorted by descending plausibility. */
  listLimits(params: Params, module: Module): number[];
  describe(params: Params, limit: number, module: Module): string;
  getTestValues(params: Params, limit: number, module: Module): BoundaryCases<number>;
  createCase(params: Params, value: number, module: Module): RuleCase;
}

interface ConditionRuleSpec<Params> extends RuleKindMetadata {
  findTargets(module: Module, random: Random, policy?: Policy): RuleTarget<Params>[];
  describe(params: Params, module: Module): string;
  createCases(params: Params, module: Module): BoundaryCases<RuleCase>;
}

const DEFAULT_LIKELY_LIMIT_COUNT = 5;

const toRule = ({ name }: RuleKindMetadata, target: RuleTarget<JsonObject>): Rule => ({
  kind: name,
  ...target,
  code: target.code.toUpperCase(),
  boundaryTested: false,
});

/** Restricts `targets` to `policy.field` if it is set. */
const filterTargets = <T extends RuleTarget<JsonObject>>(targets: T[], policy?: Policy): T[] =>
  policy?.field ? targets.filter(({ params }) => params.field === policy.field) : targets;

/** `the capacity of a room`. */
export const describeField = ({ field }: FieldParams, module: Module): string =>
  `the ${getField(module.entity, field).label} of ${addArticle(module.name)}`;

/** Pairs each required choice field with `policy.when`, or with a random value if that is unset. */
export function pickConditions(
  { entity }: Module,
  random: Random,
  policy?: Policy,
): { choice: Column<'choice'>; value: string }[] {
  return getRequiredFields(entity, 'choice')
    .map((choice) => ({ choice, value: policy?.when ?? random.pick(choice.values) }))
    .filter(({ choice, value }) => choice.values.includes(value));
}

const toExamples = (cases: readonly RuleCase[]): RuleExample[] =>
  cases.map(({ title, input, earlier = [] }, index) => ({
    title: `${index < 2 ? 'accepts' : 'rejects'} ${title}`,
    earlier,
    input,
    accepted: index < 2,
    isBoundary: index === 1 || index === 2,
  }));

/** Defines a rule kind that compares one quantity with a numeric limit. */
export function defineThreshold<Params extends JsonObject>(
  spec: ThresholdRuleSpec<Params>,
): RuleDefinition {
  const getLimit = (rule: Rule): number =>
    assertDefined(rule.limit, `${rule.code} to have a limit`).value;
  return {
    ...spec,
    listCandidates(module, random, policy) {
      const targets = filterTargets(spec.findTargets(module, random, policy), policy);
      return targets.flatMap(({ constant, ...target }) => {
        const limits = spec.listLimits(target.params, module);
        if (limits.length < 2) return [];
        const likelyLimits = limits.slice(0, spec.likelyLimitCount ?? DEFAULT_LIKELY_LIMIT_COUNT);
        return { ...toRule(spec, target), limit: { value: random.pick(likelyLimits), constant } };
      });
    },
    listOtherLimits: (rule, module) =>
      spec.listLimits(rule.params as Params, module).filter((value) => value !== getLimit(rule)),
    describe: (rule, module) => spec.describe(rule.params as Params, getLimit(rule), module),
    createExamples: (rule, module) =>
      toExamples(
        spec
          .getTestValues(rule.params as Params, getLimit(rule), module)
          .map((value) => spec.createCase(rule.params as Params, value, module)),
      ),
  };
}

/** Defines a rule kind that has no adjustable limit. */
export function defineCondition<Params extends JsonObject>(
  spec: ConditionRuleSpec<Params>,
): RuleDefinition {
  return {
    ...spec,
    listCandidates: (module, random, policy) =>
      filterTargets(spec.findTargets(module, random, policy), policy).map((target) =>
        toRule(spec, target),
      ),
    listOtherLimits: () => [],
    describe: (rule, module) => spec.describe(rule.params as Params, module),
    createExamples: (rule, module) => toExamples(spec.createCases(rule.params as Params, module)),
  };
}
