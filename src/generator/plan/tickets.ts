import { sortBy, deduplicate } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { getRuleKind, MIN_UNUSED_RULES, planUnusedRules } from './rules/index.js';
import { capitalize, formatProseList } from '../../util/text.js';
import type { Blueprint, Feature, Json, Module, Person, Rule, Ticket } from './blueprint.js';
import type { Endpoint } from './contract.js';
import { getField } from './fields.js';
import { getFirstName, planNames } from './people.js';
import { Random, sampleInOrder } from './random.js';
import { CORE_MODULE_COUNT } from './roadmap.js';
import * as phrases from './ticket-phrases.js';
import { addArticle } from './prose.js';

export const MIN_TICKETS = 3;
/** The rule count of the largest ticket. Every blueprint has exactly one, and it is open. */
export const MAX_TICKET_RULES = MIN_UNUSED_RULES.total;

/** Capped, because otherwise every seed would pick the same modules. */
const MAX_COUNTED_REASONS = 2;

type TicketDraft = Omit<Ticket, 'id' | 'reporter' | 'priority' | 'notes'> & {
  assignee: Person;
  comments: string[];
};

type PhrasePicker = (...pools: (readonly string[])[]) => string;

const describeRule = (rule: Rule, module: Module): string =>
  capitalize(getRuleKind(rule).describe(rule, module));

const interpolate = (text: string, values: Record<string, string>): string =>
  text.replace(/\{(\w+)\}/g, (match, key: string) => values[key] ?? match);

/** Writes tickets, repeating a phrase only when all applicable phrases are used. */
class TicketWriter {
  readonly #used = new Set<string>();
  readonly #colleagues: readonly string[];
  readonly #random: Random;

  constructor(random: Random) {
    this.#colleagues = planNames(6, random.for('colleagues'));
    this.#random = random;
  }

  writeOpenRuleTicket(module: Module, rules: readonly Rule[]): TicketDraft {
    const { pickPhrase, title, pickBackground } = this.#pickRuleTopic(module, rules);
    return {
      title,
      status: 'open',
      module: module.name,
      changeKey: rules.map(({ code }) => code).join(),
      background: `${pickBackground()}\n\n${pickPhrase(phrases.SCOPE_NOTES)} ${pickPhrase(phrases.STATUS_CODE_NOTES)}`,
      criteria: rules.map(
        (rule) => formatCriterion(rule, module) + (rule.reason ? `\n  ${rule.reason}` : ''),
      ),
      rules,
      assignee: module.author,
      comments: [],
    };
  }

  /** Done tickets are not graded, so they can omit the error code and scope. */
  writeDoneRuleTicket(module: Module, rule: Rule): TicketDraft {
    const { pickPhrase, title, pickBackground } = this.#pickRuleTopic(module, [rule]);
    const sentence = `${describeRule(rule, module)}.`;
    return {
      title,
      status: 'done',
      module: module.name,
      changeKey: rule.code,
      background: rule.reason ? `${sentence} ${rule.reason}` : pickBackground(),
      criteria: [
        rule.reason ? pickPhrase(phrases.FALLBACK_CRITERIA) : sentence,
        ...this.#samplePhrase(phrases.RULE_CRITERIA, 0.7, pickPhrase),
      ],
      rules: [rule],
      assignee: module.author,
      comments: this.#pickComments(phrases.RULE_COMMENTS, pickPhrase),
    };
  }

  writeChangeTicket(
    module: Module,
    { change, endpoints }: Pick<Feature, 'change' | 'endpoints'>,
    assignee = module.author,
  ): TicketDraft {
    const pickPhrase = this.#createPhrasePicker(module);
    const topic = phrases.CHANGE_TOPICS.find(({ pattern }) => pattern.test(change));
    const criteria = [
      ...endpoints.map(this.#random.pick(ENDPOINT_CRITERIA)),
      ...endpoints.flatMap(({ allowedIn }) =>
        allowedIn ? `Only while it is ${formatProseList(allowedIn, 'or')}` : [],
      ),
      ...this.#samplePhrase(topic?.criteria ?? [], 0.8, pickPhrase),
    ];
    return {
      title: capitalize(change),
      status: 'done',
      module: module.name,
      changeKey: change,
      background: [
        pickPhrase(topic?.reasons ?? [], phrases.GENERIC_REASONS),
        ...this.#samplePhrase(phrases.REMARKS, 0.35, pickPhrase),
      ].join('\n\n'),
      criteria:
        criteria.length > 0 ? criteria : ['It runs on a schedule, with nobody starting it.'],
      rules: [],
      assignee,
      comments: this.#pickComments(phrases.CHANGE_COMMENTS, pickPhrase),
    };
  }

  #pickRuleTopic(
    module: Module,
    rules: readonly Rule[],
  ): { pickPhrase: PhrasePicker; title: string; pickBackground(): string } {
    const [rule] = rules.length === 1 ? rules : [];
    const topic = rule && phrases.RULE_TOPICS.find(({ pattern }) => pattern.test(rule.kind));
    const pickPhrase = this.#createPhrasePicker(module, rule?.params.field);
    return {
      pickPhrase,
      title: capitalize(pickPhrase(topic?.titles ?? phrases.MULTI_RULE_TOPIC.titles)),
      pickBackground: () =>
        pickPhrase(topic?.reasons ?? [], phrases.MULTI_RULE_TOPIC.reasons, phrases.GENERIC_REASONS),
    };
  }

  /** Comments are ordered assignee, reporter, assignee. */
  #pickComments(exchanges: readonly string[], pickPhrase: PhrasePicker): string[] {
    const exchange = this.#samplePhrase(exchanges, 0.5, pickPhrase);
    const closing = this.#samplePhrase(phrases.CLOSING_COMMENTS, 0.4, pickPhrase);
    return [...exchange.flatMap((text) => text.split(' | ')), ...closing];
  }

  /** Returns one unused phrase of `pool` with probability `chance`, or else none. */
  #samplePhrase(pool: readonly string[], chance: number, pickPhrase: PhrasePicker): string[] {
    const hasUnused = pool.some((text) => !this.#used.has(text));
    return hasUnused && this.#random.chance(chance) ? [pickPhrase(pool)] : [];
  }

  /** The returned function picks from the first of its `pools` that has an unused phrase. */
  #createPhrasePicker(module: Module, field?: Json): PhrasePicker {
    const values = {
      plural: module.plural,
      aName: addArticle(module.name),
      field: typeof field === 'string' ? getField(module.entity, field).label : 'time',
      route: `\`POST /api${module.url}\``,
      colleague: getFirstName(this.#random.pick(this.#colleagues)),
    };
    return (...pools) => {
      const unusedPools = pools.map((pool) => pool.filter((text) => !this.#used.has(text)));
      const text = this.#random.pick(unusedPools.find(({ length }) => length > 0) ?? pools.flat());
      this.#used.add(text);
      return interpolate(text, values);
    };
  }
}

const formatRoute = ({ method, path }: Endpoint): string =>
  `\`${method.toUpperCase()} /api${path}\``;
const formatSummary = ({ summary }: Endpoint): string => summary.replace(/\.$/, '');

const ENDPOINT_CRITERIA: ((endpoint: Endpoint) => string)[] = [
  formatSummary,
  formatSummary,
  (endpoint) => `${formatSummary(endpoint)} (${formatRoute(endpoint)})`,
];

function formatCriterion(rule: Rule, module: Module): string {
  const format = new Random(module.name + module.author.email).pick(phrases.CRITERION_FORMATS);
  return interpolate(format, { rule: describeRule(rule, module), code: `\`${rule.code}\`` });
}

/** Plans `count` tickets, in the order of their modules. */
export function planTickets(blueprint: Blueprint, count: number, random: Random): Ticket[] {
  const { modules, features, people } = blueprint;
  const writer = new TicketWriter(random.for('wording'));
  const largest = planLargestTicket(modules, writer, random.for('full'));
  const others = modules.filter(({ name }) => name !== largest.module);
  const openCount = Math.max(1, Math.floor(count / 5));
  const open = sortByReasonCount(random.sample(others, openCount * 3), random)
    .slice(0, openCount)
    .map(({ module, unusedRules }) => ({ module, rules: unusedRules.slice(0, random.int(1, 3)) }))
    .flatMap(({ module, rules }) =>
      rules.length > 0 ? writer.writeOpenRuleTicket(module, rules) : [],
    );

  const doneWriters = modules.flatMap((module) => [
    ...module.rules.map((rule) => () => writer.writeDoneRuleTicket(module, rule)),
    ...module.operations
      .slice(3)
      .map((operation) => () => writer.writeChangeTicket(module, operation)),
  ]);
  doneWriters.push(
    ...features.map(
      (feature) => () => writer.writeChangeTicket(feature.module, feature, feature.author),
    ),
  );
  const moduleIndexes = new Map(modules.map(({ name }, index) => [name, index]));
  const done = sampleInOrder(doneWriters, count - open.length - 1, random).map((write) => write());

  // Ids follow module order regardless of status, so an open ticket can predate done ones.
  const byAge = sortBy([...done, largest, ...open], ({ module }) => moduleIndexes.get(module) ?? 0);
  return byAge.map(({ assignee, comments, ...draft }, index) => {
    const reporter = random.pick(people.filter((person) => person !== assignee));
    const commenters = [assignee, reporter, assignee].map(({ name }) => getFirstName(name));
    return {
      ...draft,
      id: `TICKET-${101 + index}`,
      reporter,
      priority: random.pick(['low', 'normal', 'normal', 'normal', 'high']),
      notes: comments.map((text, commentIndex) => ({ by: commenters[commentIndex] ?? '', text })),
    };
  });
}

/** Pairs each module with its unused rules, sorted by how many of those have a `reason`. */
function sortByReasonCount(
  modules: readonly Module[],
  random: Random,
): { module: Module; unusedRules: Rule[] }[] {
  const countReasons = (unusedRules: readonly Rule[]): number =>
    Math.min(MAX_COUNTED_REASONS, unusedRules.filter(({ reason }) => reason).length);
  const candidates = modules.map((module) => ({
    module,
    unusedRules: planUnusedRules(module, random),
  }));
  return sortBy(candidates, ({ unusedRules }) => -countReasons(unusedRules));
}

function planLargestTicket(
  modules: readonly Module[],
  writer: TicketWriter,
  random: Random,
): TicketDraft {
  const coreModules = random.shuffle(modules.slice(0, CORE_MODULE_COUNT));
  for (const { module, unusedRules } of sortByReasonCount(coreModules, random)) {
    const withLimits = unusedRules.filter(
      (rule) => getRuleKind(rule).listOtherLimits(rule, module).length > 0,
    );
    const rules = deduplicate([
      ...withLimits.slice(0, MIN_UNUSED_RULES.thresholds),
      ...unusedRules,
    ]);
    if (rules.length >= MAX_TICKET_RULES && withLimits.length > 0) {
      return writer.writeOpenRuleTicket(module, random.shuffle(rules.slice(0, MAX_TICKET_RULES)));
    }
  }
  throw new InputError(
    `No entity in \`domain.areas[0]\` has enough fields for a ticket with ${MAX_TICKET_RULES} new rules.`,
  );
}
