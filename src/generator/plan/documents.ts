import { getRuleKind } from './rules/index.js';
import { toCamelCase, capitalize, toKebabCase, formatProseList } from '../../util/text.js';
import type { Blueprint, Document, Feature, Module } from './blueprint.js';
import { getFields, getRequiredFields } from './fields.js';
import { getFirstName } from './people.js';
import { sampleInOrder, type Random } from './random.js';
import { planJobNotes } from './runbooks.js';

type DocumentDraft = Omit<Document, 'path' | 'author'>;

const PAGE_SHARES = { decision: 0.16, runbook: 0.14, migration: 0.16 };

const GENERAL_DECISIONS = {
  'one-repository': 'Keep everything in one repository',
  'one-json-file': 'Keep the data in one JSON file',
  'error-codes': 'Give every error a stable code',
  'money-in-cents': 'Count money in cents',
  'utc-everywhere': 'Use UTC on the server',
  'readable-ids': 'Use ids that people can read',
  'no-log-in-yet': 'Leave log-in to the network for now',
};
const GENERAL_RUNBOOKS = {
  releasing: 'Releasing and rolling back',
  restoring: 'Restoring the data file',
  'support-week': 'Your week on support',
};
const PREVIOUS_SYSTEMS = [
  'in a shared spreadsheet',
  'in a mailbox',
  'in a tool that we are leaving',
  'on paper and typed up weekly',
];
const PROBLEMS = [
  'nobody could say which copy was current',
  'only one person knew how it worked',
  'mistakes surfaced weeks later',
  'we could not report on them',
];
const CONSEQUENCES = [
  'Old records are not moved unless somebody asks for them.',
  'For a month both will be kept up, and compared on Fridays.',
  'The team loses its free-form notes column, and has said that it will miss it.',
];
const URGENCY_NOTES = [
  'It can wait until the morning.',
  'Do not leave it over a weekend.',
  'Tell support either way, since they will get the calls.',
  'Not worth waking anyone for.',
  'If it happens twice in a week, open a ticket.',
  'Leave a line in the team channel when you are done.',
];
const INTRODUCTIONS = [
  'Ask for the exact message and the time. The message maps to one of these:',
  'Get a screenshot if you can. "It does not work" has so far always been one of the following.',
  'A crib sheet for whoever is on support.',
  'The response body has a code in it, which the network tab will show.',
];
const ADVICE = [
  'A 422 is policy, not a fault: do not edit the data file to get round it.',
  'Anything in the 500s is ours, and the API log will have the stack.',
  'Most people only need to be told which field to change.',
  'Retrying will not help with any of these.',
];

/** The template in `scaffolds/migrations/steps/` for each field type. */
const MIGRATION_TEMPLATES = {
  text: 'trim-text',
  email: 'lower-case-emails',
  money: 'round-cents',
  number: 'negative-numbers',
  date: 'strip-times',
  choice: 'choices',
  flag: 'flags',
  ref: 'orphaned-refs',
  code: 'codes',
  person: 'names',
};

/** Plans decision records, runbooks and migrations: at most half of `pageCount` in total. */
export function planDocuments(blueprint: Blueprint, pageCount: number, random: Random): Document[] {
  const countPages = (kind: keyof typeof PAGE_SHARES): number =>
    Math.floor(pageCount * PAGE_SHARES[kind]);
  const withNumberedPath =
    (directory: string, extension: string) =>
    (page: DocumentDraft, index: number): Omit<Document, 'author'> => ({
      ...page,
      path: `${directory}/${String(index + 1).padStart(4, '0')}-${toKebabCase(page.title)}.${extension}`,
    });
  return [
    ...planDecisions(blueprint, countPages('decision'), random).map(
      withNumberedPath('docs/decisions', 'md'),
    ),
    ...planRunbooks(blueprint, countPages('runbook'), random).map((page) => ({
      ...page,
      path: `docs/runbooks/${toKebabCase(page.title)}.md`,
    })),
    // The migration runner takes one file of this share.
    ...sampleInOrder(blueprint.modules, countPages('migration') - 1, random)
      .map((module) => planMigration(module, random))
      .map(withNumberedPath('packages/api/migrations', 'ts')),
  ].map((page) => ({ ...page, author: page.module.author }));
}

function planDecisions({ modules }: Blueprint, count: number, random: Random): DocumentDraft[] {
  const general = sampleInOrder(Object.entries(GENERAL_DECISIONS), count, random);
  // General decisions are attached to the earliest modules.
  const chosen = [
    ...modules.slice(0, general.length),
    ...sampleInOrder(modules.slice(general.length), count - general.length, random),
  ];
  return chosen.map((module, index) => {
    const [template = 'module-owner', title = `Bring ${module.plural} in-house`] =
      general[index] ?? [];
    const params = {
      template,
      previousSystem: random.pick(PREVIOUS_SYSTEMS),
      problem: random.pick(PROBLEMS),
      consequence: random.pick(CONSEQUENCES),
      fields: formatProseList(getFields(module.entity).map(({ label }) => label)),
      sampleId: module.rows[0]?.id ?? '',
    };
    return { module, kind: 'decision', title, params };
  });
}

function planRunbooks(
  { modules, features, areas, people }: Blueprint,
  count: number,
  random: Random,
): DocumentDraft[] {
  const planJobRunbook = (feature: Feature): DocumentDraft => {
    const { title, ...notes } = planJobNotes(feature, random);
    return {
      module: feature.module,
      kind: 'runbook',
      title,
      params: { ...notes, owner: feature.author.name, urgency: random.pick(URGENCY_NOTES) },
    };
  };
  const planErrorRunbook = (module: Module): DocumentDraft => ({
    module,
    kind: 'runbook',
    title: random.pick([
      `Someone cannot add ${module.plural}`,
      `Why was my ${module.name} refused`,
      `${capitalize(module.name)} errors`,
    ]),
    params: {
      template: 'api-errors',
      introduction: random.pick(INTRODUCTIONS),
      advice: random.pick(ADVICE),
      rules: module.rules.map((rule) => ({
        code: rule.code,
        sentence: capitalize(getRuleKind(rule).describe(rule, module)),
      })),
      owner: module.author.name,
      urgency: random.pick(URGENCY_NOTES),
    },
  });
  const planGeneralRunbook = ([template, title]: [string, string]): DocumentDraft => {
    const module = random.pick(modules);
    const [primaryName = '', backupName = ''] = random
      .sample(people, 2)
      .map(({ name }) => getFirstName(name));
    const params = { template, primaryName, backupName };
    return { module, kind: 'runbook', title, params };
  };
  const general = sampleInOrder(Object.entries(GENERAL_RUNBOOKS), Math.ceil(count / 3), random);
  // One job per kind: two runbooks of one kind would differ only in the entity's name.
  const byKind = new Map(features.filter(({ job }) => job).map((item) => [item.kind, item]));
  const jobs = sampleInOrder([...byKind.values()], Math.floor(count / 2), random);
  // Excludes the first area: probes change its rules, which would make the runbook stale.
  const others = modules.filter(({ area, rules }) => area !== areas[0] && rules.length > 1);
  const remaining = Math.min(count - general.length - jobs.length, Math.ceil(count / 3));
  return [
    ...general.map(planGeneralRunbook),
    ...jobs.map(planJobRunbook),
    ...sampleInOrder(others, remaining, random).map(planErrorRunbook),
  ];
}

function planMigration(module: Module, random: Random): DocumentDraft {
  const byType = new Map(
    random.shuffle(getRequiredFields(module.entity)).map((column) => [column.type, column]),
  );
  const columns = [...byType.values()].slice(0, random.int(1, 3));
  const title = `${random.pick(['clean up', 'repair', 'normalise', 'tidy'])} imported ${module.plural}`;
  const steps = columns.map(({ name, type }) => ({
    field: name,
    template: MIGRATION_TEMPLATES[type],
  }));
  return { module, kind: 'migration', title, params: { symbol: toCamelCase(title), steps } };
}
