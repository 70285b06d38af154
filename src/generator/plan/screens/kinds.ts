import { capitalize, toKebabCase, toWords } from '../../../util/text.js';
import type { Module } from '../blueprint.js';
import type { Endpoint } from '../contract.js';
import { getAmountFields, getDateFields } from '../fields.js';
import type { EndpointGroups } from './endpoint-groups.js';

export type ScreenKind =
  | 'list'
  | 'board'
  | 'queue'
  | 'agenda'
  | 'statement'
  | 'detail'
  | 'cards'
  | 'calendar'
  | 'overview'
  | 'edit'
  | 'report'
  | 'submit';

/** A screen that applies to a module. */
export interface ScreenCandidate {
  kind: ScreenKind;
  /** The suffix of its route and of its directory name. */
  slug: string;
  title: string;
  change: string;
  endpoints: Endpoint[];
  /** Higher values are planned first. */
  priority: number;
}

/** GET endpoints for integrations or widgets, which do not get a screen. */
const NON_SCREEN_PATH =
  /\/(page|scroll|sorted|batch|search|updates|lookup|blank\.csv|[\w-]*suggestions)$/;

export function listScreenCandidates(module: Module, groups: EndpointGroups): ScreenCandidate[] {
  const { name, plural, entity } = module;
  const { list, create, record, edits, actions, panels } = groups;
  const transitions = actions.filter(({ allowedIn }) => allowedIn);
  const candidates: ScreenCandidate[] = [];
  const addCandidate = (
    kind: ScreenKind,
    priority: number,
    slug: string,
    ...endpoints: Endpoint[]
  ): void => {
    const title = `${capitalize(name)} ${slug}`;
    const change = `add the ${name} ${slug} screen`;
    candidates.push({ kind, slug, title, change, endpoints: [...list, ...endpoints], priority });
  };

  candidates.push({
    kind: 'list',
    slug: 'list',
    title: capitalize(plural),
    change: `list and add ${plural} in the browser`,
    endpoints: [...list, ...create],
    priority: Infinity,
  });
  if (entity.kind === 'workflow') {
    addCandidate('board', 3, 'board', ...transitions);
    if (transitions.length > 0) addCandidate('queue', 2.6, 'queue', ...transitions);
  }
  if (entity.kind === 'allocator') addCandidate('agenda', 3.5, 'schedule');
  if (entity.kind === 'ledger') addCandidate('statement', 3.5, 'statement');
  if (entity.kind === 'catalogue') {
    addCandidate('cards', getAmountFields(entity, 'size').length > 0 ? 2.4 : 0, 'directory');
  }
  if (getDateFields(entity, 'deadline', 'expiry').length > 0) {
    addCandidate('calendar', 1.8, 'calendar');
  }
  const detailBonus = Math.min(actions.length + panels.length, 3) / 3;
  addCandidate('detail', 1.8 + detailBonus, 'details', ...actions, ...panels);
  addCandidate('overview', getAmountFields(entity, 'quantity').length > 0 ? 1.5 : 0, 'overview');
  if (record.length > 0 && edits[0]) addCandidate('edit', 2, 'editor', ...record, edits[0]);

  return [
    ...candidates,
    ...groups.reports
      .filter(({ path }) => !NON_SCREEN_PATH.test(path))
      .map((endpoint) => createEndpointCandidate('report', endpoint, module)),
    ...groups.submissions
      .filter(({ body }) => body)
      .map((endpoint) => ({
        ...createEndpointCandidate('submit', endpoint, module),
        endpoints: [...list, endpoint],
      })),
  ];
}

function createEndpointCandidate(
  kind: ScreenKind,
  endpoint: Endpoint,
  module: Module,
): ScreenCandidate {
  const moduleSegments = new Set([...module.url.split('/'), toKebabCase(module.name)]);
  const slug = toKebabCase(
    endpoint.path
      .split('/')
      .filter((part) => !moduleSegments.has(part))
      .join(' '),
  );
  const mentionsEntity =
    toWords(endpoint.label).includes(module.name) || endpoint.label.includes(module.plural);
  const title = mentionsEntity
    ? endpoint.label
    : `${capitalize(module.plural)}: ${endpoint.label.toLowerCase()}`;
  const change = `add the ${module.name} ${toWords(slug)} screen`;
  // A feature's endpoint gets higher priority: a module's own query usually serves another screen.
  const isFeature = !module.operations.some(({ endpoints }) => endpoints.includes(endpoint));
  return { kind, slug, title, change, endpoints: [endpoint], priority: isFeature ? 2.8 : 0.8 };
}
