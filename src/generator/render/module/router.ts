import type { Module } from '../../plan/blueprint.js';
import { getModuleStyle } from '../../plan/style.js';
import { getEndpoint, getRouteBinding, type OperationCode } from './operation.js';
import { trimAndIndent, getModuleView } from './view.js';

function renderRoute({ operation, handler }: OperationCode): string {
  const path = getRouteBinding(operation).path.replace(/\{(\w+)\}/g, ':$1');
  const returnedValue = /^return (.*);$/.exec(handler)?.[1];
  const body = returnedValue ?? `{\n${trimAndIndent(handler)}\n}`;
  const prefix = handler.includes('await ') ? 'async ' : '';
  return `.${getEndpoint(operation).method}('${path}', ${prefix}(c) => ${body})`;
}

export function renderRouter(module: Module, code: readonly OperationCode[]): string {
  const { router } = getModuleView(module);
  // Hono takes the first match, so `/search` has to come before `/:id`.
  const getRank = ({ operation }: OperationCode): number =>
    Number(getRouteBinding(operation).path.startsWith('/{id}'));
  const routes = code.toSorted((a, b) => getRank(a) - getRank(b)).map(renderRoute);
  const opening = `export const ${router} = new $Hono()`;
  return getModuleStyle(module).router === 'chained'
    ? `${opening}\n${trimAndIndent(routes.join('\n'))};`
    : [`${opening};`, ...routes.map((route) => `${router}${route};`)].join('\n\n');
}
