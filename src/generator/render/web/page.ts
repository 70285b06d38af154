import { assertDefined } from '../../../util/errors.js';
import type { Endpoint, Property } from '../../plan/contract.js';
import { toLiteral, toPascalCase } from '../../../util/text.js';
import {
  toJsxAttribute,
  renderBlock,
  renderTernary,
  renderElement,
  joinLines,
  renderIf,
} from './code.js';
import { Component } from './component.js';
import { renderControl } from './controls.js';
import type { QuerySpec, QueryBindings } from './data-layer.js';
import type { WidgetPool, ScreenContext } from './screen-context.js';

const FILTERS: WidgetPool = {
  search: 'any',
  'added-within': 'stream',
  tabs: 'status',
  'status-in-url': 'status',
  choice: 'choice',
  chips: 'choice',
  flag: 'flag',
  'at-least': 'amount',
  'above-average': 'quantity',
  'date-range': 'date',
  upcoming: 'slot',
  parent: 'ref',
};

export const createPage = (context: ScreenContext): Component =>
  new Component(context, context.screen.component);

/** Sets the view of `page` to a header followed by `sections`. */
export function setPageView(
  page: Component,
  subtitle: string,
  tools: string,
  ...sections: string[]
): Component {
  const opening = `$PageHeader title=${toJsxAttribute(page.context.screen.title)} subtitle=${toJsxAttribute(subtitle)}`;
  const header = tools ? renderElement(opening, tools) : `<${opening} />`;
  return page.setView(renderBlock('<>', joinLines(header, ...sections), '</>'));
}

export const renderToolbar = (...controls: string[]): string =>
  joinLines(...controls) && renderElement('div className="toolbar"', ...controls);

/** Renders `content` once the query has loaded, and otherwise its loading or error state. */
export function renderWhenLoaded(
  page: Component,
  bindings: QueryBindings,
  content: string,
): string {
  const { loading, error, banner } = bindings;
  const topLevelNode = /^[<{]/gm;
  const isSingle =
    content.startsWith('<') && content.replace(/^<\/.*/gm, '').match(topLevelNode)?.length === 1;
  const node = isSingle ? content : renderBlock('<>', content, '</>');
  const spinner = `{${loading} && <$LoadingState />}`;
  return page.context.random.pick([
    joinLines(spinner, banner, renderIf(`!${loading} && !${error}`, node)),
    joinLines(banner, renderTernary(loading, '<$LoadingState />', node)),
    joinLines(renderIf(error, banner), renderIf(`!${loading}`, node), spinner),
  ]);
}

function renderFilterDefault(field: Property): string {
  if (field.optional) return "''";
  if (field.values) return toLiteral(field.values[0]);
  const isEnd = /^(to|until|end|before)/.test(field.name);
  if (field.format === 'date-time') return `\`\${$toLocalDate()}T${isEnd ? 17 : '09'}:00\``;
  if (field.format !== 'date') return "''";
  return /^(from|since|start|after)/.test(field.name)
    ? '$addCalendarDays($toLocalDate(), -30)'
    : '$toLocalDate()';
}

/** Adds state for each query parameter. `missing` tests for an empty required parameter. */
export function addQueryControls(
  component: Component,
  query: readonly Property[],
): { filters: QuerySpec['filters']; controls: string[]; missing: string } {
  const { context } = component;
  const filters = query.map(({ name }) => ({ name, variable: context.getFieldVariable(name) }));
  const controls = query.map((field) => {
    const variable = context.getFieldVariable(field.name);
    // A date-time control holds local time, and `variable` holds the UTC instant for the API.
    const isDateTime = field.format === 'date-time';
    const suffix = isDateTime ? 'Input' : '';
    const [value, setter] = [variable + suffix, `set${toPascalCase(variable)}${suffix}`];
    component.hooks.push(`const [${value}, ${setter}] = $useState(${renderFilterDefault(field)});`);
    if (isDateTime) {
      component.hooks.push(`const ${variable} = ${value} && $fromLocalDateTime(${value});`);
    }
    const binding =
      field.type === 'boolean'
        ? `checked={${value} !== ''} onChange={(e) => ${setter}(e.target.checked ? 'true' : '')}`
        : `value={${value}} onChange={(e) => ${setter}(e.target.value)}`;
    return renderControl(component, field, binding, field.optional ? 'Any' : 'Choose…');
  });
  const missing = query
    .filter(({ optional }) => !optional)
    .map(({ name }) => `!${context.getFieldVariable(name)}`);
  return { filters, controls, missing: missing.join(' || ') };
}

/** Selects all required query parameters and up to `maxCount` optional ones. */
export function selectQueryParameters({ query = [] }: Endpoint, maxCount: number): Property[] {
  const optional = query
    .filter((field) => field.optional && field.format !== 'cents' && !field.list)
    .filter(({ name }) => !/^(limit|offset|page|cursor|per)/.test(name))
    .slice(0, maxCount);
  return query.filter((field) => !field.optional || optional.includes(field));
}

export interface RecordsBindings {
  bindings: QueryBindings;
  /** The variable that holds the records which pass the filters. */
  visible: string;
  toolbar: string;
}

/** Adds a query for the module's records to `page`, with up to `maxCount` filters. */
export function addRecordsQuery(
  page: Component,
  maxCount: number,
  skip: readonly string[] = [],
): RecordsBindings {
  const { context } = page;
  const { random, nouns } = context;
  const endpoint = assertDefined(context.endpoints.list[0], 'a list endpoint');
  const query = selectQueryParameters(endpoint, random.int(0, maxCount)).filter(
    ({ name }) => !skip.includes(name),
  );
  const { filters, controls } = addQueryControls(page, query);
  const bindings = context.dataLayer.addQuery(page, {
    name: nouns.Items,
    variable: nouns.items,
    path: endpoint.path,
    type: `${nouns.Type}[]`,
    list: true,
    filters,
  });

  const usedNames = [...skip, ...query.map(({ name }) => name)];
  const hasSearch = query.some(({ name }) => /^(q|search|text)$/.test(name));
  const clientFilters = context
    .pickWidgets('filters', FILTERS, Math.min(maxCount - query.length, random.int(1, 3)), usedNames)
    .filter(({ template }) => !(hasSearch && template === 'filters/search'))
    .filter(({ field }, index, all) => all.findIndex((other) => other.field === field) === index)
    .map((widget) => page.includeWidget(widget));
  const predicates = clientFilters.map((getBlock) => getBlock('test'));
  if (predicates.length > 0) page.statements.push(renderFiltering(context, predicates));
  return {
    bindings,
    visible: predicates.length > 0 ? 'visible' : nouns.items,
    toolbar: renderToolbar(...controls, ...clientFilters.map((getBlock) => getBlock('view'))),
  };
}

function renderFiltering({ nouns, style }: ScreenContext, predicates: string[]): string {
  const { item, items, Type } = nouns;
  const filters = predicates.map((predicate) => `.filter((${item}) => ${predicate})`);
  if (predicates.length === 1) return `const visible = ${items}${filters.join('')};`;
  if (style.loops === 'array-methods') {
    return renderBlock(`const visible = ${items}`, `${joinLines(...filters)};`, '').trimEnd();
  }
  const checks = predicates.map((code) => (code.includes('||') ? `(${code})` : code));
  return joinLines(
    renderBlock(`const matches = (${item}: ${Type}) =>`, `${checks.join(' &&\n')};`, '').trimEnd(),
    `const visible = ${items}.filter(matches);`,
  );
}
