import { deduplicate } from '../../util/collections.js';
import type { Document, Module, ModuleOperation, Rule, Screen } from '../plan/blueprint.js';
import type { Contract, Endpoint } from '../plan/contract.js';
import { getField } from '../plan/fields.js';
import type { Random } from '../plan/random.js';
import { getRuleKind } from '../plan/rules/index.js';
import { capitalize, formatProseList, uncapitalize } from '../../util/text.js';
import type { CommitMessageParts } from './planned-commit.js';

export type CommitDescription = Pick<CommitMessageParts, 'type' | 'summary' | 'body'>;

/** By rule kind. `%` is replaced by the field's label, and `#` by the module's plural. */
const RULE_SUMMARIES: [kind: RegExp, summaries: string[]][] = [
  [/^max$/, ['cap the % of #', 'put an upper limit on %', 'refuse # over the % limit']],
  [/^cap-when$/, ['lower the % ceiling for some #', 'special case in the % limit']],
  [/^min$/, ['set a minimum % for #', 'reject # under the minimum %']],
  [/^step$/, ['only accept round figures for %', 'keep % to whole steps']],
  [
    /^(max-length|word-count)$/,
    ['limit the length of the % on #', 'set a maximum length for the %'],
  ],
  [/^min-length$/, ['set a minimum length for the %', 'refuse # with too little in the %']],
  [/^required-when$/, ['require the % where it matters', 'make % mandatory for some #']],
  [/^digit-run$/, ['keep long numbers out of the %']],
  [/^capital-run$/, ['no shouting in the %']],
  [/^email-domain$/, ['block throwaway addresses on #']],
  [/^unique$/, ['prevent duplicate #', 'keep the % of # unique', 'check that the % is not taken']],
  [/^quota$/, ['limit # per %', 'stop # piling up on one %']],
  [/^(daily|date)-cap$/, ['cap # per day', 'stop too many # landing on one day']],
  [/^fits$/, ['cross-check the % on #']],
  [/^overdraft$/, ['stop balances going too far below zero']],
  [/^lead-time$/, ['require the % to be far enough ahead', 'refuse # whose % is too close']],
  [/^date-horizon$/, ['limit how far ahead the % can be']],
  [/^notice$/, ['require notice for #', 'no more last-minute #']],
  [/^horizon$/, ['limit how far ahead # can be dated', 'refuse # too far in the future']],
  [/^backdating$/, ['limit backdating of #']],
  [/^not-future$/, ['refuse # dated in the future']],
  [/^max-duration$/, ['limit how long # can last']],
  [/^min-duration$/, ['refuse very short #']],
  [/^opening-hours$/, ['keep # within working hours']],
  [/^weekdays$/, ['no # at weekends']],
  [/^alignment$/, ['make # start on a round time']],
  [/^/, ['check the % of new #']],
];

const LIMIT_CHANGE_REMARKS = [
  'Agreed with operations this morning.',
  'Support keeps having to make exceptions to the old figure.',
  'The first figure was a guess, and we now have some real use to go by.',
  'As decided at the monthly review.',
];
const NEW_MODULE_REMARKS = [
  'Field names are the ones that people use, as far as I could find out.',
  'Enough to start entering real ones.',
  'API only, the screen comes separately.',
  'Sample rows are made up. Shout if they look wrong.',
];
const NEW_RULE_REMARKS = [
  'Existing rows are left alone.',
  'Only checked on the way in, so nothing to migrate.',
  'Support has been told what the message looks like.',
];

/** Sentences for a commit body. The first pattern that matches the summary is used. */
const ENDPOINT_REMARKS: [summary: RegExp, remarks: string[]][] = [
  [
    /^look up|search|relevance|^autocomplete/,
    [
      'A plain scan, which is quick enough at our size.',
      'Scrolling the full list had stopped being an option.',
    ],
  ],
  [/^page|cursor/, ['The plain list stays as it is, so nothing that calls it breaks.']],
  [/archived/, ['Nothing is deleted: other records may still point at these.']],
  [/cancelled|reversed|taken back/, ['Until now this meant one of us editing the data file.']],
  [
    /edited|renamed|rescheduled|extended/,
    [
      'People were entering a second record to correct the first.',
      'Most asked-for thing since this went live.',
    ],
  ],
  [
    / step to /,
    [
      'Follows the process as it was described to me. I expect corrections.',
      'Anything out of order is a 409.',
    ],
  ],
  [/^export/, ['So that people stop copying the table out of the browser.']],
  [/^import/, ['Typing the backlog in by hand would have taken days.']],
  [
    /partners|subscribers|poll/,
    [
      'Shape agreed on the integration call.',
      'Their side is not ready yet, so this is untried against the real thing.',
    ],
  ],
  [
    /^count|^chart|^report|^forecast|overview/,
    [
      'Replaces a spreadsheet that was rebuilt by hand every week.',
      'Worked out on each request. We can cache it if that ever shows.',
    ],
  ],
  [/digest|remind|every night/, ['Runs in the worker, so the API does not slow down for it.']],
  [/bulk|several/, ['One request instead of one per row.']],
];

const formatRoute = ({ method, path }: Endpoint): string => `${method.toUpperCase()} /api${path}`;

const getFieldLabel = ({ params: { field } }: Rule, { entity }: Module): string =>
  typeof field === 'string' ? getField(entity, field).label : 'timing';

const formatRule = (rule: Rule, module: Module): string =>
  capitalize(getRuleKind(rule).describe(rule, module));

const keepRandomly = (text: string, probability: number, random: Random): string =>
  random.chance(probability) ? text : '';

const joinParagraphs = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');

export function describeNewModule(module: Module, random: Random): CommitDescription {
  const { name, plural, entity } = module;
  return {
    type: 'feat',
    summary: random.pick([
      `add ${plural}`,
      `store and list ${plural}`,
      `start the ${name} API`,
      `basic endpoints for ${plural}`,
      `first cut of ${plural}`,
      `${name} model and routes`,
    ]),
    body: `${entity.about} ${keepRandomly(random.pick(NEW_MODULE_REMARKS), 0.5, random)}`.trim(),
  };
}

export function describeOperations(
  group: [ModuleOperation, ...ModuleOperation[]],
  { plural }: Module,
  random: Random,
): CommitDescription {
  const [{ change }] = group;
  const endpoints = group.flatMap((operation) => operation.endpoints);
  const verbs = group.flatMap(({ change }) => /^add the (.+) step/.exec(change)?.[1] ?? []);
  const workflowSummary = random.pick([
    `add the workflow for ${plural}`,
    `${formatProseList(verbs.slice(0, 4))} ${plural}`,
  ]);
  return {
    type: 'feat',
    summary: verbs.length > 1 ? workflowSummary : change,
    body: writeEndpointsBody({ change, endpoints }, random),
  };
}

export function writeEndpointsBody(
  { change, endpoints }: { change: string } & Pick<Contract, 'endpoints'>,
  random: Random,
): string {
  const [, remarks = ['']] = ENDPOINT_REMARKS.find(([pattern]) => pattern.test(change)) ?? [];
  const [single] = endpoints.length === 1 ? endpoints : [];
  const query = single?.query?.map(({ name }) => name) ?? [];
  const routes = single
    ? `${random.pick(['Adds', 'New route:', 'This is'])} ${formatRoute(single)}${query.length > 0 ? `, which takes ${formatProseList(query)}` : ''}.`
    : endpoints.map((endpoint) => `- ${formatRoute(endpoint)}`).join('\n');
  return joinParagraphs(
    keepRandomly(random.pick(remarks), 0.8, random),
    keepRandomly(routes, single ? 0.12 : 0.5, random),
  );
}

/** Describes a commit that contains several steps. */
export function combineDescriptions(
  [{ type, summary, body = '' }, ...others]: readonly [CommitDescription, ...CommitDescription[]],
  { name, plural }: Module,
  random: Random,
): CommitDescription {
  const list = others.map((other) => `- ${other.summary}`).join('\n');
  if (others.length === 0) return { type, summary, body };
  if (others.length === 1 || random.chance(0.5)) {
    const rest = others.length === 1 ? ` ${list.slice(2)}.` : `\n${list}`;
    return { type, summary, body: joinParagraphs(body, `Also:${rest}`) };
  }
  return {
    type: 'feat',
    summary: random.pick([
      `round out the ${name} API`,
      `more work on ${plural}`,
      `${name} changes from the demo`,
      `what people asked for on ${plural}`,
    ]),
    body: `- ${summary}\n${list}`,
  };
}

export function describeDocument({ kind, title }: Document): CommitDescription {
  const subject = uncapitalize(title);
  if (kind === 'migration') return { type: 'chore', summary: `add a migration to ${subject}` };
  const prefix = kind === 'decision' ? 'record why we' : 'add a runbook:';
  return { type: 'docs', summary: `${prefix} ${subject}` };
}

export function writeScreenBody({ path, tested }: Screen, random: Random): string {
  const remarks = [
    `Lives at ${path} and is in the sidebar.`,
    'Layout is from the sketch that we drew with the people who will use it.',
    'No API changes were needed.',
    'Not pretty on a phone, but nobody has asked for that.',
    tested ? 'Tried in Firefox and Chrome.' : 'Only tried by hand so far.',
  ];
  return keepRandomly(random.pick(remarks), 0.6, random);
}

/** With `isFollowUp`, the module already has rules, and the commit may be described as a fix. */
export function describeRules(
  rules: readonly Rule[],
  module: Module,
  isFollowUp: boolean,
  random: Random,
): CommitDescription {
  const { name, plural } = module;
  const type = isFollowUp && random.chance(0.6) ? 'fix' : 'feat';
  const [single] = rules.length === 1 ? rules : [];
  if (single) {
    const [, summaries = []] = RULE_SUMMARIES.find(([kind]) => kind.test(single.kind)) ?? [];
    const summary = random
      .pick(summaries)
      .replace(/[%#]/g, (symbol) => (symbol === '%' ? getFieldLabel(single, module) : plural));
    const remark = isFollowUp ? ` ${random.pick(NEW_RULE_REMARKS)}` : '';
    const body = `${formatRule(single, module)}.${remark}`;
    return { type, summary, body: single.reason ?? keepRandomly(body, 0.6, random) };
  }
  const allLabels = deduplicate(rules.map((rule) => getFieldLabel(rule, module)));
  const labels = formatProseList(allLabels.slice(0, 3));
  const summaries = isFollowUp
    ? [`close some gaps in ${name} validation`, `stricter checks on ${labels}`]
    : [`validate new ${plural}`, `add the ${name} rules`, `check ${labels} on ${plural}`];
  const list = rules
    .map((rule) => `- ${formatRule(rule, module)}. ${rule.reason ?? ''}`.trim())
    .join('\n');
  return { type, summary: random.pick(summaries), body: keepRandomly(list, 0.6, random) };
}

export function describeLimitChange(
  rule: Rule,
  oldLimit: number,
  module: Module,
  random: Random,
): CommitDescription {
  const direction = (rule.limit?.value ?? 0) > oldLimit ? 'raise' : 'lower';
  const summary = random.pick([
    `${direction} the ${getFieldLabel(rule, module)} limit for ${module.plural}`,
    `${direction} ${rule.limit?.constant} to ${rule.limit?.value}`,
  ]);
  return { type: 'fix', summary, body: random.pick(LIMIT_CHANGE_REMARKS) };
}
