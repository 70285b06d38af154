import { sortBy } from '../../../util/collections.js';
import { OPT_IN_OPERATIONS } from '../../domains/kind-names.js';
import { toPascalCase } from '../../../util/text.js';
import type { Module, ModuleOperation } from '../blueprint.js';
import type { Endpoint, Property, Schema } from '../contract.js';
import type { Random } from '../random.js';
import { getRecordSchema } from '../record.js';
import type { ModuleStyle, ModuleSize } from '../style.js';
import { addArticle } from '../prose.js';
import { ALLOCATOR_KINDS } from './allocator.js';
import { BASIC_KINDS } from './basics.js';
import { MUTATION_KINDS } from './mutations.js';
import type { InputProperty, OperationKind, OperationSpec, OperationSubject } from './kind.js';
import { LEDGER_KINDS } from './ledger.js';
import { QUERY_KINDS } from './queries.js';
import { WORKFLOW_KINDS } from './workflow.js';

/** Kinds that apply to only one entity kind. */
const SPECIFIC_KINDS = [...WORKFLOW_KINDS, ...ALLOCATOR_KINDS, ...LEDGER_KINDS];
const GENERAL_KINDS = [...QUERY_KINDS, ...MUTATION_KINDS];

export const OPERATION_KINDS: readonly OperationKind[] = [
  ...BASIC_KINDS,
  ...SPECIFIC_KINDS,
  ...GENERAL_KINDS,
];

/** The range of the number of optional operation kinds, by module size. */
const EXTRA_KINDS = { compact: [1, 2], minor: [1, 2], ordinary: [2, 4], central: [5, 7] } as const;

/** The type of `params.wiring` in every operation: how its route calls its service function. */
export type RouteBinding = {
  path: string;
  checks: Record<string, string>;
  objectParameter: string | null;
  action: string | null;
};

function omitCheck(input: InputProperty): Property {
  const property = { ...input };
  delete property.check;
  return property;
}

function toResponse(
  { returns }: OperationSpec,
  { schema }: OperationSubject,
): Endpoint['response'] {
  if (returns === 'nothing') return undefined;
  if (returns === 'record') return { schema };
  if (returns === 'records') return { schema, list: true };
  return { schema: returns.name, ...(returns.list && { list: true }) };
}

function toOperation(
  kind: string,
  spec: OperationSpec,
  subject: OperationSubject,
): ModuleOperation {
  const { name, summary, label, allowedIn, query, body, returns } = spec;
  const [method, path] = spec.route.split(' ') as [Endpoint['method'], string];
  const bodyName = spec.bodyName ?? `${toPascalCase(name)}Body`;
  const response = toResponse(spec, subject);
  const errors = new Set<Endpoint['errors'][number]>(spec.errors);
  if (query || body) errors.add(400);
  if (path.includes('{')) errors.add(404);
  const schemas: Schema[] = [
    ...(spec.nestedSchemas ?? []),
    ...(body ? [{ name: bodyName, properties: body.map(omitCheck) }] : []),
    ...(typeof returns === 'object' && returns.properties
      ? [{ name: returns.name, properties: returns.properties }]
      : []),
  ];
  const binding: RouteBinding = {
    path,
    checks: Object.fromEntries(
      (query ?? body ?? []).flatMap(({ name, check }) => (check ? [[name, check]] : [])),
    ),
    objectParameter: spec.objectParameter ?? null,
    action: spec.action ?? null,
  };
  const endpoint: Endpoint = {
    name,
    method,
    path: subject.url + path.replace(/^\/$/, ''),
    summary,
    label,
    ...(query && { query: query.map(omitCheck) }),
    ...(body && { body: bodyName }),
    status: spec.status ?? (response ? 200 : 204),
    ...(response && { response }),
    ...(allowedIn && { allowedIn }),
    errors: [...errors].sort(),
  };
  return {
    kind,
    change: spec.change,
    endpoints: [endpoint],
    schemas,
    ...(spec.columns && { columns: spec.columns }),
    params: { ...spec.params, wiring: binding },
  };
}

export function planOperations(
  module: Module,
  style: ModuleStyle,
  size: ModuleSize,
  random: Random,
): ModuleOperation[] {
  const subject: OperationSubject = {
    ...module,
    style,
    Name: module.schema,
    Plural: toPascalCase(module.plural),
    aName: addArticle(module.name),
  };
  const operations: ModuleOperation[] = [];
  // Function names, routes, columns and families must be unique within the module.
  const usedNames = new Set(getRecordSchema(module).properties.map(({ name }) => `column ${name}`));

  function tryAddKind({ kind, family, usesPresenter, plan }: OperationKind): boolean {
    // The service would import the routes file, which is an import cycle.
    if (usesPresenter && style.files.presenter === style.files.routes) return false;
    if (usedNames.has(`family ${family}`)) return false;
    const specs = [plan(subject, random.for(kind)) || []].flat();
    const names = specs.flatMap(({ name, route, columns = [] }) => [
      name,
      route,
      ...columns.map((column) => `column ${column.name}`),
    ]);
    if (names.length === 0 || names.some((name) => usedNames.has(name))) return false;
    for (const name of family ? [...names, `family ${family}`] : names) usedNames.add(name);
    operations.push(...specs.map((spec) => toOperation(spec.kind ?? kind, spec, subject)));
    return true;
  }

  const required = OPERATION_KINDS.filter(({ isRequired }) => isRequired);
  [...BASIC_KINDS, ...required].forEach(tryAddKind);
  const [minCount, maxCount] = EXTRA_KINDS[module.layout.compact ? 'compact' : size];
  let remaining = random.int(minCount, maxCount);
  const requested: readonly string[] = module.entity.operations ?? [];
  const getPriority = (kind: OperationKind): number => {
    if (requested.includes(kind.kind)) return 0.8;
    return kind.isCommon ? 0.6 : SPECIFIC_KINDS.includes(kind) ? 0.4 : 0;
  };
  const pool = [...SPECIFIC_KINDS, ...GENERAL_KINDS].filter(
    ({ kind }) => !(kind in OPT_IN_OPERATIONS) || requested.includes(kind),
  );
  for (const kind of sortBy(pool, (kind) => random.next() - getPriority(kind))) {
    if (remaining > 0 && !kind.isRequired && tryAddKind(kind)) remaining--;
  }
  return operations;
}
