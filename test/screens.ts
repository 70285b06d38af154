import type { Domain } from '../src/generator/domains/types.js';
import type { Blueprint } from '../src/generator/plan/blueprint.js';
import { planBlueprint } from '../src/generator/plan/plan.js';
import { Random } from '../src/generator/plan/random.js';
import { planScreens } from '../src/generator/plan/screens.js';
import { FILE_COUNTERS } from '../src/generator/render/render.js';

/** Plans a blueprint in which every module has every applicable screen. */
export function planEveryScreen(domain: Domain, fileCount: number, seed: number): Blueprint {
  const random = new Random(`screens ${seed}`);
  const blueprint = planBlueprint(domain, fileCount, random, FILE_COUNTERS);
  const screens = blueprint.modules.flatMap((module) => {
    const moduleRandom = random.for(module.name);
    const features = blueprint.features.filter((feature) => feature.module === module);
    return planScreens(module, features, moduleRandom.pick(blueprint.people), moduleRandom);
  });
  return { ...blueprint, screens };
}
