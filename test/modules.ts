import {
  defineAllocator,
  defineCatalogue,
  defineLedger,
  defineWorkflow,
} from '../src/generator/domains/entities.js';
import { field } from '../src/generator/domains/fields.js';
import type { Area } from '../src/generator/domains/types.js';
import type { Layout, Module, Rule } from '../src/generator/plan/blueprint.js';
import { planModule } from '../src/generator/plan/module.js';
import { planPeople } from '../src/generator/plan/people.js';
import type { Random } from '../src/generator/plan/random.js';
import { getParentNames } from '../src/generator/plan/roadmap.js';
import { getRuleKind, planUnusedRules } from '../src/generator/plan/rules/index.js';
import { toKebabCase } from '../src/util/text.js';

export const LIB_DIRECTORY = 'packages/api/src/lib';
export const AREA = {
  name: 'everything',
  about: 'All of it.',
  package: 'api',
  app: 'web',
} as const;

const { text, note, number, money, choice, ref, optional, code, date, email, flag, person } = field;

/** Edge cases of a custom domain: special characters, long names and minimal entities. */
export const EDGE_CASE_AREA: Area = {
  name: 'awkward',
  about: 'Nothing here is tidy.',
  entities: [
    defineCatalogue('gym class', 'Costs $fee or ${less} */ and `more`.', {
      name: text('Tom\'s "spin", (early', '$price ${x} `y`', 'A\\B & C: 50% [ヨガ', 'Z'),
      temperature: number(-25, -2, "deg's `$C`"),
      share: optional(number(0, 100, 'percent')),
      blurb: optional(note('PLEASE CALL 07700900123', 'a, b; c => d', '} ) ]')),
      level: choice('easy', 'very-hard'),
    }),
    defineCatalogue('mat', 'It has one field.', { isWorn: flag }),
    defineAllocator('taster', 'Known by its class.', {
      gymClassId: ref('gym class'),
      mat: optional(ref('mat')),
    }),
    defineLedger('stamp', 'As small as a ledger gets.', {
      mat: ref('mat'),
      stamps: number(0, 1, 'stamps'),
    }),
    defineWorkflow(
      'extraordinary membership cancellation appeal',
      'Every name in it is long.',
      {
        correspondenceReferenceNumber: code('APPEAL'),
        originallyBookedGymClassId: ref('gym class'),
        responsibleRegionalCaseManager: person,
        preferredCorrespondenceAddress: optional(email),
        totalCompensationBeingRequested: money(1, 2_000_000),
        numberOfSessionsMissedAltogether: number(1, 3, 'sessions'),
        independentHearingScheduledOn: date,
        originalComplaintReceivedOn: optional(date),
      },
      {
        sendForIndependentReview: ['waiting-for-first-reading', 'with-independent-reviewer'],
        withdraw: ['waiting-for-first-reading', 'with-independent-reviewer', 'withdrawn'],
      },
    ),
  ],
};

/** Plans a module for every entity in `areas`, with random layouts, weights and authors. */
export function planModules(areas: readonly Area[], random: Random): Module[] {
  const authors = planPeople(12, 'acme', random.for('people'));
  const modules = new Map<string, Module>();
  for (const entity of areas.flatMap(({ entities }) => entities)) {
    const moduleRandom = random.for(entity.name);
    const layout: Layout = { compact: moduleRandom.chance(0.15), lib: LIB_DIRECTORY };
    const site = {
      entity,
      layout,
      area: AREA,
      author: moduleRandom.pick(authors),
      dir: `packages/api/src/${toKebabCase(entity.name)}-module`,
      parents: getParentNames(entity).map((name) => modules.get(name)!),
      size: moduleRandom.pick(['central', 'central', 'ordinary', 'minor'] as const),
      tested: true,
      people: ['Ada Marsh', 'Bjørn Håland', "Ciara O'Neill", 'Dev Patel', 'Émile Roux'],
    };
    modules.set(entity.name, planModule(site, moduleRandom.for('module')));
  }
  return [...modules.values()];
}

/** Adds every unused rule to `module`, and changes every limit. */
export function applyEveryRule(module: Module, random: Random): Module {
  const changeLimit = (rule: Rule): Rule => {
    const others = getRuleKind(rule).listOtherLimits(rule, module);
    return rule.limit ? { ...rule, limit: { ...rule.limit, value: random.pick(others) } } : rule;
  };
  return {
    ...module,
    rules: [...module.rules, ...planUnusedRules(module, random)].map(changeLimit),
  };
}

/** Returns an earlier version of `module`: a random prefix of its operations and rules. */
export function truncateModule(module: Module, random: Random): Module {
  return {
    ...module,
    operations: module.operations.slice(0, random.int(3, module.operations.length)),
    rules: module.rules.slice(0, random.int(0, module.rules.length)),
  };
}
