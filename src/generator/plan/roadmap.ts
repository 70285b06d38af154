import { sortBy, deduplicate } from '../../util/collections.js';
import { COMMON_AREAS } from '../domains/common/index.js';
import { findRichEntities } from '../domains/rich-entities.js';
import type { Area, Domain, Entity } from '../domains/types.js';
import type { AreaPlan, Layout } from './blueprint.js';
import type { Random } from './random.js';

export interface RoadmapEntry {
  entity: Entity;
  area: AreaPlan;
}

/** The first modules of every repository: rich entities of the domain's first area. */
export const CORE_MODULE_COUNT = 3;

/** The maximum number of positions by which the seed can move an area. */
const AREA_ORDER_JITTER = 4;

/** Vital entities come first, then those that list features. */
const getPriority = ({ vital, features }: Entity): number => (vital ? 2 : features ? 1 : 0);

export const getParentNames = ({ fields }: Entity): string[] =>
  deduplicate(Object.values(fields).flatMap((field) => (field.type === 'ref' ? field.to : [])));

/**
 * Yields every available entity in commit order, parents first: `entitiesPerArea` from each area,
 * then the remainder.
 */
export function* generateRoadmap(
  domain: Domain,
  layout: Layout,
  entitiesPerArea: number,
  random: Random,
): Generator<RoadmapEntry> {
  const areas = planAreas(domain, layout, random);
  const entriesByName = new Map<string, RoadmapEntry>();
  for (const { plan, entities } of areas) {
    for (const entity of entities) entriesByName.set(entity.name, { entity, area: plan });
  }

  const emitted = new Set<string>();
  const listPendingEntries = (name: string): RoadmapEntry[] => {
    const entry = entriesByName.get(name);
    if (!entry || emitted.has(name)) return [];
    return deduplicate([...getParentNames(entry.entity).flatMap(listPendingEntries), entry]);
  };

  function* emitEntries(
    { plan, entities }: (typeof areas)[number],
    quota: number,
  ): Generator<RoadmapEntry> {
    const isCore = emitted.size === 0;
    let remaining = quota;
    const order = random
      .for(`${plan.name} ${quota}`)
      .shuffle(entities)
      // Core modules ignore priority, so that they vary by seed.
      .sort((a, b) => (isCore ? 0 : getPriority(b) - getPriority(a)));
    // Two passes: an entity whose parents exceeded the quota may fit once they are emitted.
    for (const entity of [...order, ...order]) {
      const pending = listPendingEntries(entity.name);
      if (pending.length > remaining) continue;
      remaining -= pending.length;
      for (const entry of pending) emitted.add(entry.entity.name);
      yield* pending;
    }
  }

  for (const [index, area] of areas.entries()) {
    if (index === 0)
      yield* emitEntries({ ...area, entities: findRichEntities(area) }, CORE_MODULE_COUNT);
    yield* emitEntries(area, index === 0 ? entitiesPerArea + 1 : entitiesPerArea);
  }
  for (const area of areas) yield* emitEntries(area, Infinity);
}

/** The domain's own areas, then its `sideAreas`, then the other common areas. */
function planAreas(
  domain: Domain,
  { hasAreaPackages }: Layout,
  random: Random,
): { plan: AreaPlan; entities: readonly Entity[] }[] {
  const usedNames = new Set(domain.areas.flatMap(listUsedNames));
  const common = COMMON_AREAS.filter(
    (area) => !listUsedNames(area).some((name) => usedNames.has(name)),
  );
  const { sideAreas = [] } = domain;
  const getRank = ({ name }: Area, index: number): number =>
    sideAreas.includes(name)
      ? sideAreas.indexOf(name)
      : sideAreas.length + AREA_ORDER_JITTER + index;
  const sortWithJitter = (
    areas: readonly Area[],
    rank: (area: Area, index: number) => number,
  ): Area[] =>
    sortBy(areas, (area, index) => rank(area, index) + random.next() * AREA_ORDER_JITTER);
  const planned = sortWithJitter(domain.areas, (_, index) =>
    index === 0 ? -AREA_ORDER_JITTER : index,
  );
  // One back-office area comes second, so that a large repository has an admin app.
  const firstBackOffice = hasAreaPackages
    ? planned.filter(({ backOffice }) => backOffice).slice(0, 1)
    : [];
  const ownAreas = deduplicate([...planned.slice(0, 1), ...firstBackOffice, ...planned]);
  return [...ownAreas, ...sortWithJitter(common, getRank)].map((area) => {
    const { name, about, backOffice, entities } = area;
    const isOwn = ownAreas.includes(area);
    const app = isOwn && !(backOffice && hasAreaPackages) ? 'web' : 'admin';
    return {
      plan: { name, about, package: isOwn || !hasAreaPackages ? 'api' : name, app },
      entities,
    };
  });
}

const listUsedNames = (area: Area): string[] => [
  `area ${area.name}`,
  ...area.entities.map(({ name }) => name),
];
