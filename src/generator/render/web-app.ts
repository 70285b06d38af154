import { posix } from 'node:path';
import { memoizeByIdentity } from '../../util/memo.js';
import type { AreaPlan, Blueprint, Layout, Screen } from '../plan/blueprint.js';
import { Random } from '../plan/random.js';
import { REGIONAL_LABELS, type RegionalList } from '../plan/regional.js';
import { toCamelCase, capitalize, toKebabCase, toLiteral, toWords } from '../../util/text.js';
import type { Draft } from '../tree/draft.js';
import { createBaseDraft } from './base/draft.js';
import { listTemplates } from './templates.js';
import { toJsxAttribute, renderBlock, joinLines, joinParagraphs } from './web/code.js';
import { renderWebTemplate } from './web/templates.js';
import { wrapTsx } from './wrap/index.js';

type AppName = AreaPlan['app'];

/** An app with more screens than this has one navigation file per area. */
const MAX_SCREENS_PER_ROUTES_FILE = 40;
const HUES = [158, 174, 192, 208, 222, 240, 262, 286, 330, 18];
const PORTS = { web: 5173, admin: 5174 };

/** Renders every file of the browser apps except their screens. */
export function renderWebApps(blueprint: Blueprint): Draft[] {
  const hasAdmin = blueprint.screens.some(({ app }) => app === 'admin');
  const uiDirectory = hasAdmin ? 'packages/ui/src' : 'packages/web/src';
  const stylesheet = hasAdmin ? `@${blueprint.product.slug}/ui/styles.css` : './styles.css';
  const random = new Random(blueprint.product.name);
  const styles = renderWebTemplate('app/styles.css', {
    hue: random.pick(HUES),
    radius: random.int(4, 9),
  });
  return [
    createBaseDraft(`${uiDirectory}/styles.css`, styles, 'styles'),
    ...getUiKit(blueprint, uiDirectory),
    ...renderEntryFiles(blueprint, 'web', stylesheet),
    ...renderWebShell(blueprint),
    ...(hasAdmin
      ? [...renderEntryFiles(blueprint, 'admin', stylesheet), ...renderAdminShell(blueprint)]
      : []),
  ];
}

// Cached because the UI kit is large and identical in every commit and solution of a testbed.
const getUiKitCache = memoizeByIdentity<Layout, Map<string, Draft[]>>(() => new Map());

function getUiKit({ settings, layout }: Blueprint, uiDirectory: string): Draft[] {
  const view = { locale: settings.locales[0], currency: settings.currencies[0] };
  const cacheKey = `${uiDirectory} ${view.locale} ${view.currency}`;
  return getUiKitCache(layout).getOrInsertComputed(cacheKey, () =>
    renderUiKit(layout, uiDirectory, view),
  );
}

function renderUiKit(layout: Layout, uiDirectory: string, view: object): Draft[] {
  const createDraft = (path: string, text: string): Draft => ({
    ...createBaseDraft(`${uiDirectory}/${path}`, wrapTsx(text), 'kit'),
    onDemand: true,
  });
  const files = listTemplates('web/ui-kit').map((path) =>
    createDraft(path, renderWebTemplate(`ui-kit/${path}`, view)),
  );
  if (!layout.compact) return files;
  const texts = files.map(({ text }) => text.replaceAll(': <T>(', ': <T,>('));
  return [createDraft('common.tsx', joinParagraphs(...texts))];
}

function renderEntryFiles(blueprint: Blueprint, app: AppName, stylesheet: string): Draft[] {
  const { product, settings } = blueprint;
  const title = app === 'web' ? product.name : `${product.name} admin`;
  const view = {
    htmlTitle: title.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
    bodyClass: app === 'web' ? '' : ' class="back-office"',
    root: app === 'web' ? 'App' : 'AdminApp',
    port: PORTS[app],
    apiPort: settings.apiPort,
    stylesheet,
  };
  return ['index.html', 'vite.config.ts', 'src/main.tsx'].map((path) => {
    const text = renderWebTemplate(`app/${posix.basename(path)}`, view);
    return createBaseDraft(`packages/${app}/${path}`, text);
  });
}

function renderWebShell(blueprint: Blueprint): Draft[] {
  const { product, settings, layout } = blueprint;
  const renderLabels = (list: RegionalList): string =>
    settings[list]
      .map((value) => `${toLiteral({ [value]: REGIONAL_LABELS[list][value] }).slice(2, -2)},`)
      .join('\n');
  const preferences = renderWebTemplate('app/preferences.tsx', {
    locales: renderLabels('locales'),
    timeZones: renderLabels('timeZones'),
    currencies: renderLabels('currencies'),
    storageKey: `${product.slug}.preferences`,
  });
  const app = renderWebTemplate('app/web.tsx', { name: toJsxAttribute(product.name) });
  const files = [
    ...renderNavigation(blueprint, 'web'),
    createBaseDraft('packages/web/src/preferences.tsx', preferences, 'preferences'),
    createBaseDraft('packages/web/src/App.tsx', app, 'app'),
  ];
  if (!layout.compact) return files;
  const text = joinParagraphs(...files.map((file) => file.text));
  return [
    createBaseDraft('packages/web/src/App.tsx', text, ...files.flatMap(({ roles }) => roles)),
  ];
}

function renderAdminShell(blueprint: Blueprint): Draft[] {
  const text = renderWebTemplate('app/admin.tsx', {
    name: toJsxAttribute(`${blueprint.product.name} admin`),
  });
  return [
    ...renderNavigation(blueprint, 'admin'),
    createBaseDraft('packages/admin/src/AdminApp.tsx', wrapTsx(text), 'admin-app'),
  ];
}

function renderNavigation({ screens }: Blueprint, app: AppName): Draft[] {
  const appScreens = screens.filter((screen) => screen.app === app);
  const areas = [...Map.groupBy(appScreens, ({ module }) => module.area.name)];
  const renderRoutes = (groups: string[]): Draft => {
    const start = 'export const NAVIGATION: $NavGroup[] = [';
    const text =
      groups.length === 0 ? `${start}];` : renderBlock(start, joinLines(...groups), '];');
    return createBaseDraft(`packages/${app}/src/routes.tsx`, wrapTsx(text), 'navigation');
  };
  if (appScreens.length <= MAX_SCREENS_PER_ROUTES_FILE) {
    const groups = areas.map(([area, members]) => renderNavGroup('{', area, members, '},'));
    return [renderRoutes(groups)];
  }
  const files = areas.map(([area, members]) => {
    const start = `export const ${toCamelCase(area)}Navigation: $NavGroup = {`;
    const path = `packages/${app}/src/navigation/${toKebabCase(area)}.tsx`;
    return createBaseDraft(path, wrapTsx(renderNavGroup(start, area, members, '};')), 'navigation');
  });
  return [renderRoutes(areas.map(([area]) => `$${toCamelCase(area)}Navigation,`)), ...files];
}

function renderNavGroup(open: string, area: string, screens: Screen[], close: string): string {
  const grouped = [...Map.groupBy(screens, ({ module }) => module.name).values()].flat();
  const title = `title: ${toLiteral(capitalize(toWords(area)))},`;
  const list = renderBlock('screens: [', joinLines(...grouped.map(renderNavEntry)), '],');
  return renderBlock(open, joinLines(title, list), close);
}

export const renderNavEntry = ({ path, title, component }: Screen): string =>
  `{ path: ${toLiteral(path)}, label: ${toLiteral(title)}, element: <$${component} /> },`;
