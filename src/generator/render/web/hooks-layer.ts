import { toCamelCase, toKebabCase, toLiteral, toPascalCase } from '../../../util/text.js';
import {
  renderBlock,
  renderFunction,
  renderObjectType,
  joinLines,
  joinParagraphs,
  toPathLiteral,
} from './code.js';
import type {
  DataLayer,
  DataLayerInputs,
  HookHost,
  DataLayerFactory,
  QuerySpec,
  QueryBindings,
  MutationSpec,
  MutationBindings,
} from './data-layer.js';
import { parseBlocks, renderWebTemplate } from './templates.js';

const QUERY_OPTIONS = ['poll', 'stale-time', 'no-refocus', 'remount', 'back-off', 'drop-cache'];
const CACHE_UPDATES = ['invalidate', 'on-settled', 'refetch', 'invalidate-all', 'on-conflict'];

/** Puts a screen in `features/<id>/`, with its requests as react-query hooks in `api.ts`. */
export const createHooksLayer: DataLayerFactory = (inputs) => new HooksLayer(inputs);

class HooksLayer implements DataLayer {
  readonly directory: string;
  /** Source code by hook name, since several components may use the same hook. */
  readonly #hooks = new Map<string, string>();
  readonly #keys: string[] = [];
  readonly #requestStyle: 'inline' | 'named' | 'options';
  readonly #keyFactory: string | false;

  constructor(readonly inputs: DataLayerInputs) {
    const { screen, random } = inputs;
    this.directory = `packages/${screen.app}/src/features/${screen.id}`;
    this.#requestStyle = random.pick(['inline', 'named', 'named', 'options'] as const);
    this.#keyFactory = random.chance(0.4) && `${toCamelCase(screen.module.name)}Keys`;
  }

  addQuery(component: HookHost, query: QuerySpec): QueryBindings {
    const { random } = this.inputs;
    const optionNames = random.sample(QUERY_OPTIONS, random.int(0, 2));
    if (query.filters.length > 0) optionNames.unshift('keep-previous');
    const call = this.#registerQuery(query, optionNames);
    const retry = random.chance(0.5);
    const names = [
      query.list ? `data: ${query.variable} = [], isPending` : `data: ${query.variable}`,
      retry ? 'error, refetch' : 'error',
    ];
    component.hooks.push(`const { ${names.join(', ')} } = ${call};`);
    const banner = `<$ErrorBanner error={error}${retry ? ' onRetry={refetch}' : ''} />`;
    return { loading: 'isPending', error: 'error', banner };
  }

  addLookup(component: HookHost, query: QuerySpec): void {
    const { random } = this.inputs;
    const optionNames = random.sample(['sort', 'stale-time', 'no-refocus'], random.int(0, 2));
    const call = this.#registerQuery(query, optionNames);
    component.hooks.push(`const { data: ${query.variable} = [] } = ${call};`);
  }

  addMutation(component: HookHost, mutation: MutationSpec): MutationBindings {
    const { screen, random, style, nouns } = this.inputs;
    const { name, method, path, id, input, type } = mutation;
    const hook = `use${toPascalCase(name)}`;
    const idParam = id ? 'id: string' : '';
    const inputParam = input ? `${input.name}: ${input.type}` : '';
    const payload = input?.name === 'body' ? ', body' : '';
    const request = `$apiClient.${method}<${type}>(${toPathLiteral(path)}${payload})`;
    const isNamed = this.#requestStyle !== 'inline';
    const delegate = id
      ? `(${inputParam}) => ${name}(${input ? `id, ${input.name}` : 'id'})`
      : name;

    const returnsRecord = type === nouns.Type && method !== 'delete';
    const directUpdate = path === screen.module.url ? 'append' : 'replace';
    const update = random.pick(
      returnsRecord ? [...CACHE_UPDATES, directUpdate, directUpdate] : CACHE_UPDATES,
    );
    const root = toLiteral(screen.module.url.slice(1));
    const getBlock = parseBlocks(renderWebTemplate(`cache/${update}.ts`, { ...nouns, root }));
    const options = joinLines(
      `mutationFn: ${isNamed ? delegate : `(${inputParam}) => ${request}`},`,
      getBlock('options'),
    );
    const body = joinParagraphs(
      joinLines('const queryClient = $useQueryClient();', getBlock('body')),
      renderBlock('return $useMutation({', options, '});'),
    );
    const params = [idParam, inputParam].filter(Boolean).join(', ');
    const sender = isNamed && this.#renderFunction(name, params, request);
    const declaration = `export ${renderFunction(hook, idParam, body, style)}`;
    this.#hooks.set(hook, joinParagraphs(sender, declaration));

    component.hooks.push(`const ${name} = $${hook}(${id ?? ''});`);
    return {
      pending: `${name}.isPending`,
      error: `${name}.error`,
      result: `${name}.data`,
      prefix: '',
      renderSend(then) {
        if (!then) return `${name}.mutate(${input?.name ?? ''});`;
        const onSuccess = renderBlock('onSuccess: () => {', then, '},');
        return renderBlock(`${name}.mutate(${input?.name ?? 'undefined'}, {`, onSuccess, '});');
      },
    };
  }

  renderFiles(): Record<string, string> {
    const factory =
      this.#keys.length > 0 &&
      renderBlock(`const ${this.#keyFactory} = {`, joinLines(...this.#keys), '};');
    return { 'api.ts': joinParagraphs(factory, ...this.#hooks.values()) };
  }

  /** Declares the hook on first use, and returns the call expression. */
  #registerQuery(query: QuerySpec, optionNames: string[]): string {
    const hook = `use${toPascalCase(query.name)}`;
    if (!this.#hooks.has(hook))
      this.#hooks.set(hook, this.#renderQueryHook(hook, query, optionNames));
    const filters = query.filters.map(({ name, variable }) =>
      name === variable ? name : `${name}: ${variable}`,
    );
    const args = [query.path.includes('{id}') && 'id', filters[0] && `{ ${filters.join(', ')} }`];
    return `$${hook}(${args.filter(Boolean).join(', ')})`;
  }

  #renderQueryHook(hook: string, query: QuerySpec, optionNames: string[]): string {
    const { style, random } = this.inputs;
    const hasFilters = query.filters.length > 0;
    const filterType = `${toPascalCase(query.name)}Params`;
    const parameters = [
      ...(query.path.includes('{id}') ? [['id', 'string']] : []),
      ...(hasFilters ? [['filters', filterType]] : []),
    ];
    const params = parameters.map((parameter) => parameter.join(': ')).join(', ');
    const args = parameters.map(([name]) => name).join(', ');
    const request = `$apiClient.get<${query.type}>(${toPathLiteral(query.path)}${hasFilters ? ', filters' : ''})`;
    const fetcher = `get${toPascalCase(query.name)}`;
    const isNamed = this.#requestStyle === 'named';
    const view = { ...query, seconds: random.pick([15, 20, 30, 45, 60, 90]) };
    const options = joinLines(
      `queryKey: ${this.#renderQueryKey(query, params, args)},`,
      `queryFn: ${isNamed ? (args ? `() => ${fetcher}(${args})` : fetcher) : `() => ${request}`},`,
      ...optionNames.map((name) => renderWebTemplate(`query-options/${name}.ts`, view).trimEnd()),
    );
    const optionsName = `${toCamelCase(query.name)}Query`;
    const members = query.filters.map(({ name }) => `${name}: string`);
    const sharesOptions = this.#requestStyle === 'options';
    const call = renderBlock(sharesOptions ? '$queryOptions({' : '$useQuery({', options, '})');
    const hookValue = sharesOptions ? `$useQuery(${optionsName}(${args}))` : call;
    return joinParagraphs(
      hasFilters && renderObjectType(filterType, members, style),
      isNamed && this.#renderFunction(fetcher, params, request),
      sharesOptions && this.#renderFunction(optionsName, params, call),
      `export ${this.#renderFunction(hook, params, hookValue)}`,
    );
  }

  /** Keys mirror the URL path, so invalidating a module's key invalidates all its queries. */
  #renderQueryKey({ name, path, filters }: QuerySpec, params: string, args: string): string {
    const { url } = this.inputs.screen.module;
    const subpath = path.startsWith(`${url}/`) ? path.slice(url.length + 1).split('/') : [];
    const parts = [
      toLiteral((subpath.length > 0 ? url : path).slice(1)),
      ...subpath.map((part) => (part === '{id}' ? 'id' : toLiteral(toKebabCase(part)))),
      ...(filters.length > 0 ? ['filters'] : []),
    ];
    const key = `[${parts.join(', ')}]`;
    if (!this.#keyFactory) return key;
    this.#keys.push(`${toCamelCase(name)}: ${params && `(${params}) => `}${key},`);
    return `${this.#keyFactory}.${toCamelCase(name)}${args && `(${args})`}`;
  }

  #renderFunction(name: string, params: string, value: string): string {
    const { style } = this.inputs;
    if (style.functions !== 'arrow') return renderFunction(name, params, `return ${value};`, style);
    const head = `const ${name} = (${params}) =>`;
    return value.includes('\n')
      ? renderBlock(head, `${value};`, '').trimEnd()
      : `${head} ${value};`;
  }
}
