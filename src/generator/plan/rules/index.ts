import { sortBy } from '../../../util/collections.js';
import { isRichEntity } from '../../domains/rich-entities.js';
import { RULE_TARGETS } from '../../domains/kind-names.js';
import { assertDefined } from '../../../util/errors.js';
import type { Module, Rule } from '../blueprint.js';
import type { Random } from '../random.js';
import type { ModuleSize } from '../style.js';
import * as amounts from './amounts.js';
import * as counts from './counts.js';
import type { RuleDefinition } from './define.js';
import * as texts from './texts.js';
import * as times from './times.js';

export const RULE_KINDS: readonly RuleDefinition[] = [amounts, texts, times, counts]
  .flatMap((family) => Object.values<RuleDefinition>(family))
  .sort((a, b) => (a.name < b.name ? -1 : 1));

const KINDS_BY_NAME = new Map(RULE_KINDS.map((kind) => [kind.name, kind]));

/** A rich entity leaves this many compatible rules unimplemented, for open tickets to request. */
export const MIN_UNUSED_RULES = { total: 5, thresholds: 4 };
const MIN_THRESHOLD_RULES = 2;
const EXTRA_RULE_COUNTS = { minor: [0, 1], ordinary: [1, 2], central: [1, 2] } as const;
const BOUNDARY_TESTED_SHARE = 0.4;

export const getRuleKind = (rule: Pick<Rule, 'kind'>): RuleDefinition =>
  assertDefined(KINDS_BY_NAME.get(rule.kind), `a rule kind named ${rule.kind}`);

const isThreshold = (rule: Rule): boolean => rule.limit !== undefined;

const isCompatible = (rule: Rule, others: readonly Rule[]): boolean =>
  others.every(
    (other) =>
      other.code !== rule.code &&
      other.check !== rule.check &&
      (!rule.limit || other.limit?.constant !== rule.limit.constant) &&
      !other.constraintKeys.some((key) => rule.constraintKeys.includes(key)),
  );

/** The applicable rules of `entity.rules`, shuffled, with text rules biased towards the end. */
function planPolicyRules(module: Module, random: Random): Rule[] {
  const policies = sortBy(
    module.entity.rules ?? [],
    ({ kind }) => random.next() + (RULE_TARGETS[kind] === 'text' ? 0.5 : 0),
  );
  return policies.flatMap((policy, index) => {
    const policyRandom = random.for(`policy ${index}`);
    const [rule] = getRuleKind(policy).listCandidates(module, policyRandom, policy);
    const { because: reason, message, code } = policy;
    return rule ? { ...rule, reason, ...(message && { message }), ...(code && { code }) } : [];
  });
}

/** Every rule that the module's fields allow, shuffled and biased by `rarity`. */
function planGenericRules(module: Module, random: Random): Rule[] {
  const rules = RULE_KINDS.flatMap((kind) => kind.listCandidates(module, random.for(kind.name)));
  return sortBy(rules, (rule) => random.next() * 0.5 + (getRuleKind(rule).rarity ?? 0));
}

/** Greedily selects the `candidates` that are compatible with `existing` and with each other. */
function selectCompatible(candidates: readonly Rule[], existing: readonly Rule[]): Rule[] {
  const selected = [...existing];
  for (const rule of candidates) if (isCompatible(rule, selected)) selected.push(rule);
  return selected.slice(existing.length);
}

const hasEnoughUnused = (unused: readonly Rule[]): boolean =>
  unused.length >= MIN_UNUSED_RULES.total &&
  unused.filter(isThreshold).length >= MIN_UNUSED_RULES.thresholds;

function selectUnused(candidates: readonly Rule[], existing: readonly Rule[]): Rule[] {
  const unused = selectCompatible(candidates, existing);
  if (hasEnoughUnused(unused)) return unused;
  // A rule with several `constraintKeys` can exclude several others.
  const narrowestFirst = sortBy(candidates, (rule) => rule.constraintKeys.length);
  return selectCompatible(narrowestFirst, existing);
}

/** Whether the rule is plausible in any domain without a stated reason. */
const isUniversal = (rule: Rule): boolean => (getRuleKind(rule).rarity ?? 0) < 1;

/** Rules that are compatible with `module.rules` and with each other, most plausible first. */
export function planUnusedRules(module: Module, random: Random): Rule[] {
  // Only a rich entity has to reach `MIN_UNUSED_RULES`, which can require rare kinds.
  const generic = planGenericRules(module, random).filter(
    (rule) => isRichEntity(module.entity) || isUniversal(rule),
  );
  return selectUnused([...planPolicyRules(module, random), ...generic], module.rules);
}

const hasTwoRulesOnField = ({ params: { field } }: Rule, rules: readonly Rule[]): boolean =>
  field !== undefined && rules.filter(({ params }) => params.field === field).length > 1;

export function planRules(module: Module, size: ModuleSize, random: Random): Rule[] {
  const isRich = isRichEntity(module.entity);
  const policies = planPolicyRules(module, random);
  const generic = isRich || policies.length === 0 ? planGenericRules(module, random) : [];
  const candidates = [...policies, ...generic];
  const preferred = policies.length > 0 ? policies : generic.filter(isUniversal);
  const reservesUnused = isRich && hasEnoughUnused(selectUnused(candidates, []));

  const rules: Rule[] = [];
  const addRules = (pool: readonly Rule[], targetCount: number, reserveUnused: boolean): void => {
    for (const rule of pool) {
      if (rules.length >= targetCount) return;
      if (!isCompatible(rule, rules) || hasTwoRulesOnField(rule, rules)) continue;
      if (!reserveUnused || hasEnoughUnused(selectUnused(candidates, [...rules, rule])))
        rules.push(rule);
    }
  };
  // A rich entity must have threshold rules, so it falls back to generic ones.
  const thresholds = (isRich ? candidates : preferred).filter(isThreshold);
  const parentLimits = preferred.filter(({ kind }) => kind === 'fits');
  addRules(parentLimits, 1, reservesUnused);
  const minCount = rules.length + MIN_THRESHOLD_RULES;
  addRules(thresholds, minCount, reservesUnused);
  addRules(thresholds, minCount, false);
  const [minExtra, maxExtra] = EXTRA_RULE_COUNTS[size];
  addRules(preferred, rules.length + random.int(minExtra, maxExtra), reservesUnused);

  const untested = rules.find(isThreshold);
  return random.shuffle(
    rules.map((rule) => ({
      ...rule,
      boundaryTested: rule !== untested && random.chance(BOUNDARY_TESTED_SHARE),
    })),
  );
}
