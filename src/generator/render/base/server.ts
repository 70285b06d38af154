import areaRoutes from '../../../../scaffolds/base/packages/area-routes.ts.hbs';
import app from '../../../../scaffolds/base/packages/api/src/app.ts.hbs';
import server from '../../../../scaffolds/base/packages/api/src/server.ts.hbs';
import smoke from '../../../../scaffolds/base/packages/api/e2e/smoke.ts.hbs';
import config from '../../../../scaffolds/base/lib/config.ts.hbs';
import db from '../../../../scaffolds/base/lib/db.ts.hbs';
import testing from '../../../../scaffolds/base/lib/testing.ts.hbs';
import { memoizeByIdentity } from '../../../util/memo.js';
import { NOW, type AreaPlan, type Blueprint, type Module } from '../../plan/blueprint.js';
import { toCamelCase, toKebabCase } from '../../../util/text.js';
import type { Draft } from '../../tree/draft.js';
import { createBaseDraft } from './draft.js';

interface RouterMount {
  url: string;
  router: string;
  area: AreaPlan;
}

/** Renders the API's entry points, shared server code and sample data. */
export function renderServer(blueprint: Blueprint): Draft[] {
  const { layout, settings, modules } = blueprint;
  const areas = [...Map.groupBy(listMounts(blueprint), ({ area }) => area)];
  const inApi = areas.filter(([area]) => area.package === 'api');
  const packaged = areas.filter(([area]) => area.package !== 'api');
  const getRouterName = (area: AreaPlan): string => `${toCamelCase(area.name)}Api`;
  const groups = [
    ...inApi.map(([, mounts]) => ({ mounts })),
    { mounts: packaged.map(([area]) => ({ url: '/', router: getRouterName(area) })) },
  ];
  const limits = settings.profile.values.map((name, index) => ({
    name,
    maxBodyKb: 256 * 2 ** index,
    slowMs: 1000 - 250 * index,
  }));
  const toRoot = layout.lib.replace(/[^/]+/g, '..');
  const smokeUrls = modules.slice(0, 3).map(({ url }) => url);

  return [
    createBaseDraft('packages/api/src/server.ts', server({}), 'server'),
    createBaseDraft('packages/api/src/app.ts', app({ settings, limits, groups }), 'api'),
    createBaseDraft('packages/api/e2e/smoke.ts', smoke({ settings, smokeUrls }), 'e2e'),
    createBaseDraft(`${layout.lib}/config.ts`, config({ settings, toRoot }), 'config'),
    createBaseDraft(`${layout.lib}/db.ts`, db({}), 'db'),
    createBaseDraft(`${layout.lib}/testing.ts`, testing({ now: NOW }), 'harness'),
    ...packaged.map(([area, mounts]) =>
      createBaseDraft(
        `packages/${area.package}/src/index.ts`,
        areaRoutes({ about: area.about, symbol: getRouterName(area), mounts }),
      ),
    ),
    ...[...Map.groupBy(modules, ({ area }) => area)].map(([area, members]) => {
      const json = `{\n${members.map(renderSampleRows).join(',\n')}\n}\n`;
      return createBaseDraft(`packages/api/seed/${toKebabCase(area.name)}.json`, json, 'samples');
    }),
  ];
}

/** Feature routers come first, since a module's `/:id` would otherwise match their paths. */
function listMounts({ modules, features }: Blueprint): RouterMount[] {
  return [
    ...features.flatMap(({ router, module }) =>
      router ? { url: '/', router, area: module.area } : [],
    ),
    ...modules.map(({ url, name, area }) => ({ url, router: `${toCamelCase(name)}Routes`, area })),
  ];
}

const renderSampleRows = memoizeByIdentity(({ table, rows }: Module): string =>
  JSON.stringify({ [table.name]: rows }, null, 2).slice(2, -2),
);
