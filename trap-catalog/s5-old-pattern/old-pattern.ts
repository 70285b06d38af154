import {
  parseBlocks,
  toLiteral,
  toPascalCase,
  type DataPattern,
  type QuerySpec,
} from 'trapbed/trap-kit';
import { renderTemplate } from './templates.js';

export const OLD_DIRECTORY = 'packages/web/src/pages';

const READ_TEMPLATES = ['callback', 'cancelled', 'abort', 'one-state', 'plain'];
const LOOKUP_TEMPLATES = ['chain', 'async', 'sorted', 'mounted'];
const WRITE_TEMPLATES = ['await', 'chain', 'status', 'text'];

const joinLines = (...lines: (string | false)[]): string => lines.filter(Boolean).join('\n');

/** Screens in `pages/<name>/`, where each component fetches for itself. */
export const createInlineFetchLayer: DataPattern = ({ screen, random, nouns }) => {
  const usesConcatenation = random.chance(0.5);

  function renderUrl(path: string, id = 'id', query = ''): string {
    const fullPath = `/api${path}${query && '?{query}'}`.replace('{id}', `{${id}}`);
    if (!usesConcatenation)
      return fullPath.includes('{') ? `\`${fullPath.replaceAll('{', '${')}\`` : toLiteral(fullPath);
    const parts = fullPath
      .split(/[{}]/)
      .map((part, index) => (index % 2 ? part : part && toLiteral(part)));
    return parts.filter(Boolean).join(' + ');
  }

  function createReadView({ variable, path, type, list, filters }: QuerySpec): object {
    const setFilters = filters.map(
      ({ name, variable: value }) => `if (${value}) query.set(${toLiteral(name)}, ${value});`,
    );
    const query = joinLines(
      filters.length > 0 && 'const query = new URLSearchParams();',
      ...setFilters,
    );
    // The record is a new object after each reload, so the data that depends on it reloads too.
    const inputs = [
      ...(path.includes('{id}') ? [nouns.item] : []),
      ...filters.map((item) => item.variable),
    ];
    return {
      variable,
      setter: `set${toPascalCase(variable)}`,
      state: list ? `<${type}>([])` : `<${type}>()`,
      type,
      list,
      query,
      url: renderUrl(path, 'id', query),
      parse: type === 'string' ? 'text' : 'json',
      inputs: inputs.join(', '),
      andInputs: inputs.map((input) => `, ${input}`).join(''),
    };
  }

  function addHooks(component: { hooks: string[] }, template: string, view: object): void {
    component.hooks.push(renderTemplate(`${template}.tsx`, view).trimEnd());
  }

  return {
    directory: `${OLD_DIRECTORY}/${screen.id}`,
    renderFiles: () => ({}),

    addQuery(component, read) {
      addHooks(component, `read/${random.pick(READ_TEMPLATES)}`, createReadView(read));
      component.reload = 'reload';
      const banner = '<$ErrorBanner error={error} onRetry={reload} />';
      return { loading: 'loading', error: 'error', banner };
    },

    addLookup(component, read) {
      addHooks(component, `lookup/${random.pick(LOOKUP_TEMPLATES)}`, {
        ...createReadView(read),
        title: read.orderBy,
      });
    },

    addMutation(component, { method, path, id, input, type, showsResult: keep }) {
      const verb = `method: ${toLiteral(method.toUpperCase())}`;
      const json = [
        "headers: { 'Content-Type': 'application/json' },",
        'body: JSON.stringify(body),',
      ];
      const view = {
        url: renderUrl(path, id),
        init:
          input?.name === 'body' ? `{\n  ${[`${verb},`, ...json].join('\n  ')}\n}` : `{ ${verb} }`,
        parse: type === 'string' ? 'text' : 'json',
        keep,
      };
      const template = `write/${random.pick(WRITE_TEMPLATES)}.tsx`;
      const refresh = `${component.getRefreshCallback()}();`;
      const renderBlocks = (then: string): ((name: string) => string) =>
        parseBlocks(renderTemplate(template, { ...view, then: joinLines(then, refresh) }));
      const parts = renderBlocks('');
      component.hooks.push(...parts('hooks').split('\n'));
      if (keep) component.hooks.push(`const [result, setResult] = $useState<${type}>();`);
      return {
        pending: parts('pending'),
        error: parts('error'),
        result: 'result',
        prefix: parts('send').includes('await fetch') ? 'async ' : '',
        renderSend: (then) => renderBlocks(then)('send'),
      };
    },
  };
};
