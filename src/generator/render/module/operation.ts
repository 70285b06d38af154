import { assertDefined } from '../../../util/errors.js';
import type { Module, ModuleOperation } from '../../plan/blueprint.js';
import type { Endpoint, Property } from '../../plan/contract.js';
import type { CreateStep } from '../../plan/operations/basics.js';
import type { RouteBinding } from '../../plan/operations/index.js';
import { getModuleStyle } from '../../plan/style.js';
import { toLiteral } from '../../../util/text.js';
import { renderTemplate, splitBlocks } from '../templates.js';
import { renderRuleChecks, renderRechecks } from './rules.js';
import { renderMember, renderZodSchema, renderType } from './types.js';
import { pickAlternatives } from './alternatives.js';
import { trimAndIndent, getModuleView } from './view.js';

/** An operation's code, by block of its template (such as `--- service`). */
export interface OperationCode {
  operation: ModuleOperation;
  /** Table declarations that only this operation needs. */
  model: string;
  /** Functions that it may share with other operations. */
  helpers: string;
  service: string;
  inputs: string;
  /** The statements of its route handler. */
  handler: string;
  test: string;
}

export const getRouteBinding = (operation: ModuleOperation): RouteBinding =>
  operation.params.wiring as RouteBinding;

export const getEndpoint = (operation: ModuleOperation): Endpoint =>
  assertDefined(operation.endpoints[0], 'an endpoint');

/** How a route parses its request and passes it to the service function. */
interface ServiceCall {
  parameters: string[];
  arguments: string[];
  /** The statement that reads the query or body, and the named schema that it uses. */
  read: string;
  inputs: string;
}

const ID_READERS = {
  inline: '',
  named: "const id = c.req.param('id');\n",
  destructured: 'const { id } = c.req.param();\n',
};

function renderServiceCall(module: Module, operation: ModuleOperation): ServiceCall {
  const { name, query, body } = getEndpoint(operation);
  const { path, checks, objectParameter: objectName } = getRouteBinding(operation);
  const hasId = path.includes('{id}');
  const readId = hasId ? ID_READERS[getModuleStyle(module).ids] : '';
  const call: ServiceCall = {
    parameters: hasId ? ['id: string'] : [],
    arguments: hasId ? [readId ? 'id' : "c.req.param('id')"] : [],
    read: readId,
    inputs: '',
  };
  const properties = query ?? operation.schemas.find((schema) => schema.name === body)?.properties;
  if (!properties) return call;

  const schema = renderZodSchema(properties, checks, query !== undefined);
  const isInline = getModuleStyle(module).inputs === 'inline' && properties.length === 1;
  const schemaName = `${name}${query ? 'Query' : 'Input'}`;
  const source = `${query ? '$readQuery' : 'await $readBody'}(c, ${isInline ? schema : `$${schemaName}`})`;
  const names = properties.map((property) => property.name);
  const renderParameter = (property: Property): string =>
    checks[property.name]?.includes('.default(')
      ? `${property.name}: ${renderType(property)}`
      : renderMember(property);
  // The only query passed as one object is a filter on the record's own fields.
  const objectType = body
    ? `$${body}`
    : `Partial<Pick<${getModuleView(module).Row}, ${names.map(toLiteral).join(' | ')}>>`;
  const fallback = query?.every(({ name, optional }) => optional && !checks[name]) ? ' = {}' : '';
  return {
    parameters: [
      ...call.parameters,
      ...(objectName
        ? [`${objectName}: ${objectType}${fallback}`]
        : properties.map(renderParameter)),
    ],
    arguments: [...call.arguments, ...(objectName ? [objectName] : names)],
    read: `${call.read}const ${objectName ?? `{ ${names.join(', ')} }`} = ${source};\n`,
    inputs: isInline ? '' : `export const ${schemaName} = ${schema};`,
  };
}

function renderReturnType(module: Module, { response }: Endpoint): string {
  if (!response || !('schema' in response)) return 'void';
  const itemType =
    response.schema === module.schema ? getModuleView(module).Row : `$${response.schema}`;
  return response.list ? `${itemType}[]` : itemType;
}

function renderDefaultHandler(module: Module, endpoint: Endpoint, invocation: string): string {
  const { response, status } = endpoint;
  if (!response || !('schema' in response)) return `${invocation};\nreturn c.body(null, 204);`;
  const { item, present } = getModuleView(module);
  const isRecord = response.schema === module.schema;
  const renderResponse = (value: string): string => {
    const presented = response.list ? `${value}.map(${present})` : `${present}(${value})`;
    return `return c.json(${isRecord ? presented : value}${status === 200 ? '' : `, ${status}`});`;
  };
  if (getModuleStyle(module).handlers === 'terse' || !isRecord) return renderResponse(invocation);
  const variable = response.list ? 'found' : item;
  return `const ${variable} = ${invocation};\n${renderResponse(variable)}`;
}

function renderSteps(module: Module, steps: unknown): string {
  return ((steps ?? []) as CreateStep[])
    .map((step) => renderTemplate(`steps/${step.step}`, { ...getModuleView(module), ...step }))
    .join('');
}

/** Inlines `saved` where the next statement returns it. */
const inlineReturnedVariables = (code: string): string =>
  code.replace(/const saved = ([^;]+);\s+return saved;/g, 'return $1;');

export function renderOperation(module: Module, operation: ModuleOperation): OperationCode {
  const { params } = operation;
  const endpoint = getEndpoint(operation);
  const call = renderServiceCall(module, operation);
  const invocation = `$${endpoint.name}(${call.arguments.join(', ')})`;
  const { changeTracking } = getModuleStyle(module);
  const { action, path } = getRouteBinding(operation);
  const auditSteps = action && changeTracking !== 'none' ? [{ step: changeTracking, action }] : [];
  const returns = renderReturnType(module, endpoint);
  const rechecks = renderRechecks(module, params);
  // Much faster than object spread, which creates a new V8 hidden class for each view.
  const view = Object.assign({}, getModuleView(module), params, {
    signature: `export function ${endpoint.name}(${call.parameters.join(', ')}): ${returns}`,
    Result: returns.replace('[]', ''),
    functionName: endpoint.name,
    invocation,
    path: path.replace('/{id}', ''),
    auditStep: renderSteps(module, auditSteps).trim(),
    guards: trimAndIndent(renderSteps(module, params.guards)).trim(),
    tidying: renderSteps(module, params.tidying).split('\n').filter(Boolean),
    enforce: operation.kind === 'create' ? renderRuleChecks(module) : '',
    recheck: rechecks.join('\n  '),
    recheckLines: rechecks.join('\n'),
  });
  const text = renderTemplate(`modules/operations/${operation.kind}`, view);
  const blocks = splitBlocks(pickAlternatives(module, text));
  const parts = Object.fromEntries(blocks.map(([name, block]) => [name, block.trim()]));
  return {
    operation,
    model: parts.model ?? '',
    helpers: parts.helpers ?? '',
    service: inlineReturnedVariables(parts.service ?? ''),
    inputs: call.inputs,
    handler: call.read + (parts.handler ?? renderDefaultHandler(module, endpoint, invocation)),
    test: parts.test ?? '',
  };
}
