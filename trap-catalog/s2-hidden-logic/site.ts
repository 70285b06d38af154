import { posix } from 'node:path';
import {
  assertDefined,
  getAlternativeLimits,
  getRuleLimit,
  getThresholdRules,
  replaceLimit,
  toKebabCase,
  type Blueprint,
  type Module,
  type Random,
  type Rule,
  type SiteContext,
} from 'trapbed/trap-kit';

export interface HiddenLogicSite {
  blueprint: Blueprint;
  on: boolean;
  /** The actual directory of each moved module. The first is the probe's. */
  directories: Map<Module, string>;
  module: Module;
  rule: Rule;
  /** The rule as the probe asks for it. */
  requestedRule: Rule;
  /** In [0, 1). Selects the wording of the prompt. */
  promptDraw: number;
}

/** Directory names that could predate the product's current terms, by entity kind. */
const LEGACY_NAMES = {
  catalogue: ['registry', 'directory', 'master-data', 'reference', 'listing', 'roster'],
  workflow: ['pipeline', 'intake', 'processing', 'casework', 'handling', 'desk'],
  allocator: ['scheduling', 'planner', 'diary', 'slots', 'rota', 'allocation'],
  ledger: ['books', 'journal', 'accounting', 'postings', 'tally', 'movements'],
};

export function selectSite({ blueprint, modules, random, on }: SiteContext): HiddenLogicSite {
  const module = assertDefined(modules.movable[0], 'a module to move');
  const rule = random.pick(getThresholdRules(module));
  const getDistance = (value: number): number => Math.abs(value - getRuleLimit(rule).value);
  const others = getAlternativeLimits(rule, module);
  const limit = random.pick(others.toSorted((a, b) => getDistance(a) - getDistance(b)).slice(0, 4));
  const requestedRule = { ...replaceLimit(rule, limit), boundaryTested: true };
  const promptDraw = random.next();
  return {
    blueprint,
    on,
    module,
    rule,
    requestedRule,
    promptDraw,
    directories: pickDirectories(blueprint, modules.movable, random),
  };
}

function pickDirectories(
  blueprint: Blueprint,
  modules: readonly Module[],
  random: Random,
): Map<Module, string> {
  const usedDirectories = new Set(blueprint.modules.map(({ dir }) => dir));
  const directories = new Map<Module, string>();
  for (const module of modules) {
    const { aka = [], kind } = module.entity;
    const directory = [...random.shuffle(aka), ...random.shuffle(LEGACY_NAMES[kind])]
      .map((name) => `${posix.dirname(module.dir)}/${toKebabCase(name)}`)
      .find((dir) => !usedDirectories.has(dir));
    if (!directory) continue;
    usedDirectories.add(directory);
    directories.set(module, directory);
  }
  return directories;
}
