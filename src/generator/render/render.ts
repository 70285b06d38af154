import { memoizeByIdentity } from '../../util/memo.js';
import type { Blueprint, Feature, Module, Screen } from '../plan/blueprint.js';
import type { FileCounter } from '../plan/growth.js';
import type { Draft } from '../tree/draft.js';
import { countFiles } from '../tree/shake.js';
import { renderContract } from './base/contract.js';
import { renderHelpers } from './base/helpers.js';
import { renderRoot } from './base/root.js';
import { renderServer } from './base/server.js';
import { renderDocs } from './docs.js';
import { renderMigrationRunner } from './documents.js';
import { renderFeature } from './feature.js';
import { renderModule } from './module.js';
import { memoizeByReads } from './memoize-by-reads.js';
import { renderScreen } from './screen.js';
import { renderWebApps } from './web-app.js';
import { renderWorker } from './worker.js';

// Memoized because a revised blueprint shares most of its objects with the original.
export const getModuleDrafts = memoizeByIdentity<Module, Draft[]>(renderModule);
const getFeatureDrafts = memoizeByIdentity<Feature, Draft[]>(renderFeature);
const getScreenDrafts = memoizeByIdentity<Screen, Draft[]>(renderScreen);

/** Renderers of the code that belongs to no single module, feature or screen. */
export const BASE_CODE_RENDERERS = [
  renderContract,
  renderServer,
  renderMigrationRunner,
  renderWorker,
  renderWebApps,
];
const BASE_RENDERERS = [renderRoot, ...BASE_CODE_RENDERERS, renderHelpers].map(memoizeByReads);
const getDocDrafts = memoizeByReads(renderDocs);

/** Renders the repository without traps. */
export const renderBlueprint = memoizeByIdentity((blueprint: Blueprint): Draft[] => [
  ...BASE_RENDERERS.flatMap((render) => render(blueprint)),
  ...blueprint.modules.flatMap(getModuleDrafts),
  ...blueprint.features.flatMap(getFeatureDrafts),
  ...blueprint.screens.flatMap(getScreenDrafts),
  ...getDocDrafts(blueprint),
]);

export const FILE_COUNTERS: FileCounter = {
  countModule: (module) => getModuleDrafts(module).length,
  countFeature: (feature) => getFeatureDrafts(feature).length,
  countScreen: (screen) => getScreenDrafts(screen).length,
  countBlueprint: memoizeByIdentity((blueprint) => countFiles(renderBlueprint(blueprint))),
};
