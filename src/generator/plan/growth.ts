import pluralize from 'pluralize';
import type { Domain } from '../domains/types.js';
import { assertDefined } from '../../util/errors.js';
import { toKebabCase } from '../../util/text.js';
import type { AreaPlan, Blueprint, Feature, Module, Person, Screen } from './blueprint.js';
import { planFeatures } from './features.js';
import { planModule } from './module.js';
import { planNames } from './people.js';
import type { Random } from './random.js';
import {
  CORE_MODULE_COUNT,
  getParentNames,
  generateRoadmap,
  type RoadmapEntry,
} from './roadmap.js';
import { getCyclicItem } from './samples.js';
import { planScreens } from './screens.js';

/** Counts rendered files. It is injected because the planner cannot import the renderer. */
export interface FileCounter {
  countModule(module: Module): number;
  countFeature(feature: Feature): number;
  countScreen(screen: Screen): number;
  countBlueprint(blueprint: Blueprint): number;
}

export type BlueprintAddition = { module: Module } | { feature: Feature } | { screen: Screen };

/** Assigned round-robin, so that the shares of long files and tests do not depend on the seed. */
const MODULE_SIZES = ['central', 'minor', 'ordinary', 'ordinary', 'ordinary'] as const;

interface PlannedModule {
  module: Module;
  features: Feature[];
  random: Random;
}

/** Yields modules, features and screens in commit order until none is left. */
export function* generateAdditions(
  domain: Domain,
  initial: Blueprint,
  fileCount: number,
  random: Random,
): Generator<BlueprintAddition> {
  const { layout, people } = initial;
  const entitiesPerArea = Math.ceil(Math.sqrt(fileCount) / 5.5);
  const maxFeatures = getMaxFeatureCount(fileCount);
  // The largest repositories add screens, which are less repetitive than features.
  const extraScreens = Math.floor(fileCount / 2500);
  const planned = new Map<string, PlannedModule>();
  const screenIds = new Set<string>();

  // Each area has a fixed team of up to four authors.
  const pickAuthor = (area: AreaPlan, stream: Random): Person =>
    stream.pick(random.for(`team ${area.name}`).sample(people, 4));

  function planNextModule({ entity, area }: RoadmapEntry): PlannedModule {
    const stream = random.for(`module ${entity.name}`);
    const isCentral = planned.size < CORE_MODULE_COUNT || entity.vital;
    const size = isCentral ? 'central' : getCyclicItem(MODULE_SIZES, planned.size);
    const module = planModule(
      {
        entity,
        area,
        layout,
        author: pickAuthor(area, stream),
        dir: `packages/${area.package}/src/${toKebabCase(pluralize(entity.name))}`,
        parents: getParentNames(entity).map(
          (name) => assertDefined(planned.get(name), name).module,
        ),
        size,
        tested: size !== 'minor' || planned.size % 2 === 0,
        people: planNames(10, stream.for('customers')),
      },
      stream.for('module'),
    );
    return { module, features: [], random: stream };
  }

  function* extendModule(
    item: PlannedModule,
    featureCount: number,
    screenCount: number,
  ): Generator<BlueprintAddition> {
    const { module, features, random: stream } = item;
    const pickAuthorFor = (label: string): Person => pickAuthor(module.area, stream.for(label));
    const candidates =
      featureCount > 0
        ? planFeatures(module, pickAuthorFor('features'), stream.for('features'), featureCount)
        : [];
    const added = candidates.slice(features.length);
    features.push(...added);
    const screens = planScreens(module, features, pickAuthorFor('screens'), stream.for('screens'))
      .slice(0, screenCount)
      .filter(({ id }) => !screenIds.has(id));
    for (const { id } of screens) screenIds.add(id);
    yield* added.map((feature) => ({ feature }));
    yield* screens.map((screen) => ({ screen }));
  }

  for (const entry of generateRoadmap(domain, layout, entitiesPerArea, random.for('roadmap'))) {
    const item = planNextModule(entry);
    planned.set(item.module.name, item);
    yield { module: item.module };
    const stream = item.random.for('depth');
    const { vital } = entry.entity;
    const defaultScreenCount =
      planned.size <= CORE_MODULE_COUNT ? 1 : stream.pick([0, 1, 1, 1, 2, 2]);
    const screenCount = layout.compact ? 1 : vital && maxFeatures > 1 ? 2 : defaultScreenCount;
    const featureCount = vital ? maxFeatures : stream.int(0, maxFeatures);
    yield* extendModule(item, featureCount, screenCount + extraScreens);
  }
  for (const item of planned.values()) yield* extendModule(item, Infinity, Infinity);
}

/** The feature limit per module. Core modules are never removed, so theirs must fit `fileCount`. */
function getMaxFeatureCount(fileCount: number): number {
  if (fileCount < 115) return 0;
  return fileCount < 140 ? 1 : 2;
}
