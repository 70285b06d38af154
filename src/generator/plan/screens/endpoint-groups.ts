import type { Module } from '../blueprint.js';
import type { Contract, Endpoint, Property, Schema } from '../contract.js';

/** A module's endpoints, grouped by their use in screens. */
export interface EndpointGroups {
  /** `list`, `create` and `record` (get by id) have one endpoint each. */
  list: Endpoint[];
  create: Endpoint[];
  record: Endpoint[];
  edits: Endpoint[];
  /** Writes (`actions`) and reads (`panels`) under one record's URL. */
  actions: Endpoint[];
  panels: Endpoint[];
  /** Reads (`reports`) and writes (`submissions`) with no path parameter. */
  reports: Endpoint[];
  submissions: Endpoint[];
}

/** Whether a single form control can edit the property. */
export const hasFormControl = ({ type, list }: Property): boolean =>
  typeof type === 'string' && (!list || type === 'string');

function classifyEndpoint(
  { method, path }: Endpoint,
  url: string,
): keyof EndpointGroups | undefined {
  const isRead = method === 'get';
  if (path === url && (isRead || method === 'post')) return isRead ? 'list' : 'create';
  if (!path.includes('{')) return isRead ? 'reports' : 'submissions';
  const [head, tail] = path.split('/{id}');
  if (head !== url || tail === undefined || tail.includes('{')) return undefined;
  if (tail !== '') return isRead ? 'panels' : 'actions';
  return isRead ? 'record' : method === 'delete' ? 'actions' : 'edits';
}

function isUsable(endpoint: Endpoint, schemas: readonly Schema[]): boolean {
  // An endpoint that can return 401 requires a secret that the browser does not have.
  if (endpoint.errors.includes(401)) return false;
  if (endpoint.method === 'get') return endpoint.response !== undefined;
  const body = schemas.find(({ name }) => name === endpoint.body)?.properties ?? [];
  return (
    body.every((property) => property.optional || hasFormControl(property)) &&
    (endpoint.query ?? []).every(({ optional }) => optional)
  );
}

export function groupEndpoints({ url }: Module, { endpoints, schemas }: Contract): EndpointGroups {
  const groups: EndpointGroups = {
    list: [],
    create: [],
    record: [],
    edits: [],
    actions: [],
    panels: [],
    reports: [],
    submissions: [],
  };
  for (const endpoint of endpoints) {
    const group = classifyEndpoint(endpoint, url);
    if (group && isUsable(endpoint, schemas)) groups[group].push(endpoint);
  }
  return groups;
}

/** Returns `endpoints` with every schema that they reference transitively. */
export function buildScreenContract(
  endpoints: Endpoint[],
  allSchemas: readonly Schema[],
): Contract {
  const names = new Set(
    endpoints.flatMap(({ body, response }) => [
      body,
      response && 'schema' in response ? response.schema : undefined,
    ]),
  );
  const schemas: Schema[] = [];
  for (const name of names) {
    const schema = allSchemas.find((candidate) => candidate.name === name);
    if (!schema) continue;
    schemas.push(schema);
    for (const { type } of schema.properties) if (typeof type !== 'string') names.add(type.schema);
  }
  return { endpoints, schemas };
}
