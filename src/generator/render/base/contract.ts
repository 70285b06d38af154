import endpointTemplate from '../../../../scaffolds/base/schema/endpoint.yaml.hbs';
import openapiTemplate from '../../../../scaffolds/base/schema/openapi.yaml.hbs';
import { memoizeByIdentity } from '../../../util/memo.js';
import type { Blueprint, Module } from '../../plan/blueprint.js';
import type { Contract, Endpoint, Property, Schema } from '../../plan/contract.js';
import { getRecordSchema } from '../../plan/record.js';
import type { Draft } from '../../tree/draft.js';
import { createBaseDraft } from './draft.js';
import { renderInterface, TYPES_HEADER, TYPES_PATH } from './types.js';

const ERROR_RESPONSES = {
  400: { name: 'BadRequest', description: 'The request is malformed' },
  401: { name: 'Unauthorized', description: 'The caller could not be verified' },
  404: { name: 'NotFound', description: 'No such record' },
  409: { name: 'Conflict', description: 'The current state does not allow this' },
  422: { name: 'RuleViolation', description: 'A business rule rejects the request' },
};
const STATUS_DESCRIPTIONS = { 200: 'OK', 201: 'Created', 202: 'Accepted', 204: 'Done' };

const defineString = (name: string): Property => ({ name, type: 'string' });
const defineStringList = (name: string): Property => ({ name, type: 'string', list: true });

const BASE_CONTRACT: Contract = {
  endpoints: [
    {
      name: 'getSettings',
      method: 'get',
      path: '/settings',
      summary: 'Languages, time zones and currencies that users can choose from',
      label: 'Settings',
      status: 200,
      response: { schema: 'Settings' },
      errors: [],
    },
  ],
  schemas: [
    {
      name: 'Settings',
      properties: ['locales', 'timeZones', 'currencies'].map(defineStringList),
    },
    { name: 'ErrorDetail', properties: ['code', 'message'].map(defineString) },
    { name: 'ErrorResponse', properties: [{ name: 'error', type: { schema: 'ErrorDetail' } }] },
  ],
};

interface RenderedContract {
  paths: [path: string, yaml: string][];
  schemas: { name: string; yaml: string; type: string }[];
}

const renderContractPart = memoizeByIdentity(
  ({ endpoints, schemas }: Contract): RenderedContract => ({
    paths: Array.from(
      Map.groupBy(endpoints, ({ path }) => path),
      ([path, methods]) => [path, [`  ${path}:\n`, ...methods.map(renderEndpoint)].join('')],
    ),
    schemas: schemas.map((schema) => ({
      name: schema.name,
      yaml: renderSchema(schema),
      type: renderInterface(schema),
    })),
  }),
);

const getModuleContract = memoizeByIdentity((module: Module): Contract => ({
  endpoints: module.operations.flatMap(({ endpoints }) => endpoints),
  schemas: [getRecordSchema(module), ...module.operations.flatMap(({ schemas }) => schemas)],
}));

/** Renders the OpenAPI file and the types that the repository's `pnpm gen` derives from it. */
export function renderContract({ product, modules, features }: Blueprint): Draft[] {
  const schemas = new Map<string, RenderedContract['schemas'][number]>();
  const paths = new Map<string, string>();
  const contracts = [BASE_CONTRACT, ...modules.map(getModuleContract), ...features];
  for (const part of contracts.map(renderContractPart)) {
    for (const schema of part.schemas) schemas.getOrInsert(schema.name, schema);
    for (const [path, yaml] of part.paths) {
      const existing = paths.get(path);
      paths.set(path, existing ? existing + yaml.slice(yaml.indexOf('\n') + 1) : yaml);
    }
  }
  const openapi = openapiTemplate({
    title: `${product.name} API`,
    errors: Object.values(ERROR_RESPONSES),
    paths: [...paths.values()].join('\n'),
    schemas: Array.from(schemas.values(), ({ yaml }) => yaml).join('\n\n'),
  });
  const types = TYPES_HEADER + Array.from(schemas.values(), ({ type }) => type).join('\n');
  return [
    createBaseDraft('schema/openapi.yaml', openapi, 'schema'),
    createBaseDraft(TYPES_PATH, types, 'generated'),
  ];
}

const renderEndpoint = memoizeByIdentity((endpoint: Endpoint): string => {
  const { path, query = [], body, response, status, errors } = endpoint;
  const pathParameters = (path.match(/(?<=\{)\w+(?=\})/g) ?? []).map(defineString);
  return endpointTemplate({
    ...endpoint,
    summary: toYamlScalar(endpoint.summary),
    parameters: [
      ...pathParameters.map((property) => renderParameter(property, 'path')),
      ...query.map((property) => renderParameter(property, 'query')),
    ],
    body: body && renderShape({ type: { schema: body } }),
    statusDescription: STATUS_DESCRIPTIONS[status],
    media: response && ('media' in response ? response.media : 'application/json'),
    response:
      response &&
      renderShape('media' in response ? { type: 'string' } : { ...response, type: response }),
    errors: errors.map((code) => ({ status: code, name: ERROR_RESPONSES[code].name })),
  });
});

const renderSchema = memoizeByIdentity(({ name, description, properties }: Schema): string => {
  const required = properties
    .filter(({ optional }) => !optional)
    .map((item) => toYamlScalar(item.name));
  return [
    `    ${name}:`,
    '      type: object',
    description && `      description: ${toYamlScalar(description)}`,
    required.length > 0 && `      required: [${required.join(', ')}]`,
    `      properties:${properties.length === 0 ? ' {}' : ''}`,
    ...properties.map(renderProperty),
  ]
    .filter(Boolean)
    .join('\n');
});

function renderProperty(property: Property): string {
  const name = `        ${toYamlScalar(property.name)}:`;
  if (!property.description) return `${name} ${renderShape(property)}`;
  const lines = [...listKeywords(property), `description: ${toYamlScalar(property.description)}`];
  return [name, ...lines].join('\n          ');
}

function renderParameter(property: Property, location: string): string {
  const required = property.optional ? '' : ', required: true';
  return `{ name: ${toYamlScalar(property.name)}, in: ${location}${required}, schema: ${renderShape(property)} }`;
}

type PropertyShape = Omit<Property, 'name'>;

const renderShape = (property: PropertyShape): string => `{ ${listKeywords(property).join(', ')} }`;

function listKeywords({ type, list, nullable, values, format }: PropertyShape): string[] {
  const renderType = (name: string): string => `type: ${nullable ? `[${name}, 'null']` : name}`;
  if (list) return [renderType('array'), `items: ${renderShape({ type, values, format })}`];
  if (typeof type !== 'string') {
    const reference = `$ref: '#/components/schemas/${type.schema}'`;
    return [nullable ? `oneOf: [{ ${reference} }, { type: 'null' }]` : reference];
  }
  const options = values && [...values.map(toYamlScalar), ...(nullable ? ['null'] : [])];
  return [
    renderType(type),
    ...(options ? [`enum: [${options.join(', ')}]`] : []),
    ...(format && format !== 'long-text' ? [`format: ${format}`] : []),
  ];
}

/** Quotes `value` unless YAML parses it unquoted as the same string. */
function toYamlScalar(value: string): string {
  const isPlain = /^[A-Za-z](?:[\w .'()/-]*[\w.)])?$/.test(value);
  return isPlain && !/^(?:true|false|null)$/i.test(value) ? value : JSON.stringify(value);
}
