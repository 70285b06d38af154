import { deduplicate } from '../../../util/collections.js';
import { assertDefined } from '../../../util/errors.js';
import type { Contract, Endpoint, Property } from '../contract.js';
import type { FeatureRoute, SchemaFields, FeatureStep } from './kind.js';

const TYPE_NOTATION = /^([\w-]+)(\[\])?(\|null)?(\?)?$/;
const SCALAR_TYPES: Readonly<Record<string, Pick<Property, 'type' | 'format'>>> = {
  string: { type: 'string' },
  integer: { type: 'integer' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
  cents: { type: 'integer', format: 'cents' },
  date: { type: 'string', format: 'date' },
  email: { type: 'string', format: 'email' },
  'date-time': { type: 'string', format: 'date-time' },
  'long-text': { type: 'string', format: 'long-text' },
};

/** Merges the routes and schemas of `steps`, omitting schemas that no route references. */
export function buildFeatureContract(
  steps: readonly FeatureStep[],
  topic: string,
  url: string,
): Contract {
  const shapes = new Map<string, SchemaFields>();
  for (const [name, shape] of steps.flatMap((step) => Object.entries(step.schemas ?? {}))) {
    shapes.set(name, { ...shapes.get(name), ...shape });
  }
  const referenced = new Set<string>();
  const getSchemaName = (shape: string): string => (shape === 'Main' ? topic : topic + shape);

  function referenceShape(shape: string): string {
    referenced.add(shape);
    return getSchemaName(shape);
  }

  function getProperties(shape: string): Property[] {
    return Object.entries(assertDefined(shapes.get(shape), `the shape ${shape}`)).map(
      ([name, type]) => {
        if (typeof type !== 'string') return { name, ...type };
        const [, base = '', list, nullable, optional] = assertDefined(
          TYPE_NOTATION.exec(type),
          `valid type notation in "${type}"`,
        );
        return {
          name,
          ...(SCALAR_TYPES[base] ?? { type: { schema: referenceShape(base) } }),
          ...(list && { list: true }),
          ...(nullable && { nullable: true }),
          ...(optional && { optional: true }),
        };
      },
    );
  }

  function toResponse(type: string): Endpoint['response'] {
    if (type.includes('/')) return { media: type };
    return type.endsWith('[]')
      ? { schema: referenceShape(type.slice(0, -2)), list: true }
      : { schema: referenceShape(type) };
  }

  function toEndpoint(route: FeatureRoute): Endpoint {
    const { verb, path, query, body, response, errors = [], ...rest } = route;
    const canReturn404 =
      path.includes('{') || (query && getProperties(query).some(({ refersTo }) => refersTo));
    const impliedErrors = [
      ...(query || body ? [400 as const] : []),
      ...(canReturn404 ? [404 as const] : []),
    ];
    return {
      name: verb.includes('*') ? verb.replace('*', topic) : verb + topic,
      method: body ? 'post' : 'get',
      path: url + path,
      status: 200,
      ...rest,
      ...(query && { query: getProperties(query) }),
      ...(body && { body: referenceShape(body) }),
      ...(response && { response: toResponse(response) }),
      errors: deduplicate([...impliedErrors, ...errors]).sort(),
    };
  }

  const endpoints = steps.flatMap((step) => step.routes ?? []).map(toEndpoint);
  // A Set iterator also visits items that are added during iteration.
  const schemas = Array.from(referenced, (shape) => ({
    name: getSchemaName(shape),
    properties: getProperties(shape),
  }));
  return { endpoints, schemas };
}
