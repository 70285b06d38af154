import { COMMON_AREAS } from '../src/generator/domains/common/index.js';
import type { Domain } from '../src/generator/domains/types.js';
import type { Blueprint, Feature, Module } from '../src/generator/plan/blueprint.js';
import { planFeature } from '../src/generator/plan/features.js';
import { FEATURE_KINDS } from '../src/generator/plan/features/index.js';
import { getFeatureParams } from '../src/generator/plan/features/params.js';
import { planBlueprint } from '../src/generator/plan/plan.js';
import type { Random } from '../src/generator/plan/random.js';
import { FILE_COUNTERS } from '../src/generator/render/render.js';
import { AREA, planModules, applyEveryRule } from './modules.js';

/** Every step's template, as `kind/step`. */
export const STEP_TEMPLATES = Object.keys(import.meta.glob('../scaffolds/features/*/*.hbs'))
  .map((path) => path.replace(/^.*features\/|\.hbs$/g, ''))
  .filter((name) => !name.startsWith('shared/'));

export const listStepTemplates = (feature: Feature): string[] =>
  getFeatureParams(feature).steps.map(({ template }) => template);

export const planDomainModules = (domain: Domain, random: Random): Module[] =>
  planModules([...domain.areas, ...COMMON_AREAS], random).filter(({ layout }) => !layout.compact);

/** Plans a tested feature of every kind that applies to `module`. */
export function planEveryFeature(module: Module, random: Random): Feature[] {
  return FEATURE_KINDS.flatMap((kind) => {
    const feature = planFeature(kind, module, module.author, random.for(module.name + kind.name));
    return feature ? { ...feature, tested: true } : [];
  });
}

/** Plans a blueprint with few modules, whose features together use every step template. */
export function planCoveringBlueprint(domain: Domain, random: Random): Blueprint {
  const all = planDomainModules(domain, random);
  const uncovered = new Set(STEP_TEMPLATES);
  const features = all
    .flatMap((module) => planEveryFeature(module, random))
    .filter(
      (feature) => listStepTemplates(feature).filter((name) => uncovered.delete(name)).length > 0,
    );
  const needed = new Set(features.map(({ module }) => module));
  for (const module of needed) module.parents.forEach((parent) => needed.add(parent));
  // Features must work under any rule that their module gains later.
  const modules = [...needed].map((module) => ({
    ...applyEveryRule(module, random),
    tested: false,
  }));
  const initial = planBlueprint(domain, 150, random, FILE_COUNTERS);
  return {
    ...initial,
    areas: [AREA],
    modules,
    features,
    screens: [],
    tickets: [],
    documents: [],
    chores: [],
  };
}
