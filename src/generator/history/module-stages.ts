import type { Module } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { getRuleKind } from '../plan/rules/index.js';
import { formatProseList } from '../../util/text.js';
import * as descriptions from './descriptions.js';
import { pickStyleRefactor } from './style-refactors.js';

/** One commit in a module's history. */
export interface ModuleStage extends descriptions.CommitDescription {
  /** The module after this commit. */
  module: Module;
  /** The `Ticket.changeKey` of a ticket that this commit would close. */
  changeKey?: string;
  /** Nothing outside the module depends on the commit, so it may be months later. */
  isDeferred?: boolean;
}

/** One change to a module. A stage combines one or more consecutive steps. */
type ModuleStep = Omit<ModuleStage, 'module'> & { apply(module: Module): Partial<Module> };

interface StageOptions {
  /** Probes may use the module. An earlier limit or a recent rule could then leak an answer. */
  isProbeTarget: boolean;
  /** Whether a done ticket requests this operation or rule, which then gets its own commit. */
  hasTicket(changeKey: string): boolean;
  /** The probability that a step shares a commit with the previous step. */
  combineProbability: number;
}

const INITIAL_OPERATION_COUNT = 3;
const STYLE_REFACTOR_PROBABILITY = 0.25;

/** Consecutive operations whose `change` matches the same pattern share a commit. */
const RELATED_OPERATION_PATTERNS = [/ step to /, /archived/, /comments/];

export function planModuleStages(
  module: Module,
  options: StageOptions,
  random: Random,
): ModuleStage[] {
  const { hasTicket, combineProbability } = options;
  const refactor = random.chance(STYLE_REFACTOR_PROBABILITY)
    ? pickStyleRefactor(module, random)
    : undefined;
  const operationSteps = groupConsecutive(
    module.operations.slice(INITIAL_OPERATION_COUNT),
    ({ change: a }, { change: b }) =>
      !hasTicket(a) &&
      !hasTicket(b) &&
      RELATED_OPERATION_PATTERNS.some((pattern) => pattern.test(a) && pattern.test(b)),
  ).map((group): ModuleStep => ({
    ...descriptions.describeOperations(group, module, random),
    changeKey: group[0].change,
    apply: ({ operations }) => ({ operations: [...operations, ...group] }),
  }));
  const ruleSteps = createRuleSteps(module, options, random);
  const initialRuleSteps = ruleSteps.filter(({ isDeferred }) => !isDeferred);
  const derivedSteps = module.derived.length > 0 ? [createDerivedFieldsStep(module, random)] : [];
  const steps: ModuleStep[] = [
    { ...descriptions.describeNewModule(module, random), apply: () => ({}) },
    ...interleaveQueues([operationSteps, initialRuleSteps, derivedSteps], random),
    ...ruleSteps.filter(({ isDeferred }) => isDeferred),
  ];
  if (refactor) {
    const apply = () => ({ author: module.author });
    steps.push({ type: 'refactor', summary: refactor.summary, isDeferred: true, apply });
  }

  let current: Module = {
    ...module,
    author: refactor?.previousAuthor ?? module.author,
    operations: module.operations.slice(0, INITIAL_OPERATION_COUNT),
    rules: [],
    derived: [],
  };
  const isCombinable = ({ isDeferred, changeKey = '' }: ModuleStep): boolean =>
    !isDeferred && !hasTicket(changeKey);
  const shouldCombine = (a: ModuleStep, b: ModuleStep): boolean =>
    isCombinable(a) &&
    isCombinable(b) &&
    (a === steps[0] || ruleSteps.includes(a) === ruleSteps.includes(b)) &&
    random.chance(combineProbability);
  return groupConsecutive(steps, shouldCombine).map((group, index) => {
    const [{ changeKey, isDeferred }] = group;
    for (const { apply } of group) current = { ...current, ...apply(current) };
    const described: typeof group = index === 0 ? [group[0]] : group;
    const description = descriptions.combineDescriptions(described, module, random);
    return { ...description, changeKey, isDeferred, module: current };
  });
}

/** Adds the rules in small groups, then optionally changes one limit and adds boundary tests. */
function createRuleSteps(module: Module, options: StageOptions, random: Random): ModuleStep[] {
  const { isProbeTarget, hasTicket } = options;
  const defersTests =
    module.tested &&
    module.rules.some(({ boundaryTested }) => boundaryTested) &&
    random.chance(0.25);
  const rules = module.rules.map((rule) =>
    defersTests ? { ...rule, boundaryTested: false } : rule,
  );
  const changed = rules.find(
    ({ limit, code }) => limit && !isProbeTarget && !hasTicket(code) && random.chance(0.12),
  );
  const [oldLimit] = changed ? getRuleKind(changed).listOtherLimits(changed, module) : [];
  const initialRules = rules.map((rule) =>
    rule === changed && rule.limit && oldLimit !== undefined
      ? { ...rule, limit: { ...rule.limit, value: oldLimit } }
      : rule,
  );
  const groups = groupConsecutive(
    initialRules,
    (a, b) => !hasTicket(a.code) && !hasTicket(b.code) && random.chance(0.55),
  );
  const steps = groups.map((group, index): ModuleStep => ({
    ...descriptions.describeRules(group, module, index > 0, random),
    changeKey: group[0].code,
    isDeferred: index > 0 && !isProbeTarget,
    apply: (current) => ({ rules: [...current.rules, ...group] }),
  }));
  if (changed && oldLimit !== undefined) {
    const description = descriptions.describeLimitChange(changed, oldLimit, module, random);
    steps.push({ ...description, isDeferred: true, apply: () => ({ rules }) });
  }
  if (defersTests) {
    const summary = random.pick([
      `cover the edges of the ${module.name} limits`,
      `boundary cases for ${module.plural}`,
    ]);
    steps.push({ type: 'test', summary, isDeferred: true, apply: () => ({ rules: module.rules }) });
  }
  return steps;
}

function createDerivedFieldsStep({ name, derived }: Module, random: Random): ModuleStep {
  const fields = formatProseList(derived.map(({ property }) => property.name));
  const summaries = [`return ${fields} with each ${name}`, `add ${fields} to the ${name} response`];
  return { type: 'feat', summary: random.pick(summaries), apply: () => ({ derived }) };
}

/** An item joins the current group if `isSameGroup(first item of the group, item)`. */
function groupConsecutive<Item>(
  items: readonly Item[],
  isSameGroup: (a: Item, b: Item) => boolean,
): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && isSameGroup(group[0], item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Merges `queues` randomly, keeping the order within each. Empties them. */
function interleaveQueues<Item>(queues: Item[][], random: Random): Item[] {
  const order = random.shuffle(queues.flatMap((queue) => queue.map(() => queue)));
  return order.flatMap((queue) => queue.splice(0, 1));
}
