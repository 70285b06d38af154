import { isRichEntity } from '../domains/rich-entities.js';
import type { Module, Person } from './blueprint.js';
import { Random } from './random.js';

/** A module's file layout and idioms. Stored on its first operation, which every revision has. */
export type ModuleStyle = {
  /** The file that each section of code goes to, without `.ts`. */
  files: Record<'model' | 'presenter' | 'inputs' | 'rules' | 'service' | 'routes', string>;
  /** Whether read operations after the first three move out of the service file. */
  split: 'none' | 'reads';
  separateRuleTests: boolean;
  router: 'chained' | 'statements';
  /** Whether a handler assigns its result to a variable or returns it directly. */
  handlers: 'terse' | 'stepwise';
  ids: 'inline' | 'named' | 'destructured';
  inputs: 'named' | 'inline';
  presenter: 'spread' | 'listed';
  ruleInvocation: 'each' | 'together' | 'list';
  ruleTests: 'cases' | 'table';
  /** The template in `scaffolds/steps/` that runs after each mutation. */
  changeTracking: 'none' | 'log' | 'audit' | 'event';
};

export type ModuleSize = 'central' | 'ordinary' | 'minor';

export const getModuleStyle = (module: Module): ModuleStyle =>
  module.operations[0]?.params.style as ModuleStyle;

/** The random stream for choices that are constant per author. */
const getAuthorRandom = (author: Person): Random => new Random(author.email);

/** The random stream for choices that are constant per package. */
export const getPackageRandom = ({ author, area }: Pick<Module, 'author' | 'area'>): Random =>
  new Random(author.handle.replace(/^\w+-/, '')).for(area.package);

/** File names are constant per package; `size` determines how many are used. */
function planFiles(packageRandom: Random, size: ModuleSize): ModuleStyle['files'] {
  const fileRandom = packageRandom.for('files');
  const model = fileRandom.pick(['model', 'model', 'store']);
  const rules = fileRandom.pick(['rules', 'rules', 'policy']);
  const routes = fileRandom.pick(['routes', 'routes', 'router']);
  const inputs = fileRandom.pick(['schemas', 'schemas', 'validation']);
  const presenter = fileRandom.pick([routes, model, 'presenter', 'serializer']);
  const defaults = { model, presenter: routes, inputs: routes, rules, service: 'service', routes };
  return {
    minor: { ...defaults, rules: model },
    ordinary: { ...defaults, inputs: model },
    central: { ...defaults, inputs, presenter },
  }[size];
}

const COMPACT_FILES: ModuleStyle['files'] = {
  model: 'service',
  presenter: 'routes',
  inputs: 'routes',
  rules: 'service',
  service: 'service',
  routes: 'routes',
};

export function planStyle(module: Module, size: ModuleSize, random: Random): ModuleStyle {
  const { author, area, entity, layout, derived } = module;
  const authorRandom = getAuthorRandom(author).for('style');
  const packageRandom = getPackageRandom(module);
  // An entity that is not rich has too little code for the `central` file layout.
  const fileSize = size === 'central' && !isRichEntity(entity) ? 'ordinary' : size;
  const files = layout.compact ? COMPACT_FILES : planFiles(packageRandom, fileSize);
  const isLarge = fileSize === 'central' && !layout.compact;
  const changeTracking = packageRandom
    .for(area.name)
    .pick(['log', 'audit', 'audit', 'event'] as const);
  return {
    files,
    split: isLarge ? packageRandom.for('split').pick(['none', 'none', 'reads']) : 'none',
    separateRuleTests: isLarge,
    router: packageRandom.for('router').pick(['chained', 'statements']),
    handlers: authorRandom.pick(['terse', 'stepwise']),
    ids: authorRandom.pick(['inline', 'inline', 'named', 'destructured']),
    inputs: authorRandom.pick(['inline', 'named']),
    presenter: derived.length > 0 && random.chance(0.7) ? 'spread' : 'listed',
    ruleInvocation:
      layout.compact || size === 'minor' ? 'each' : authorRandom.pick(['each', 'together', 'list']),
    ruleTests: authorRandom.pick(['cases', 'cases', 'table']),
    changeTracking: layout.compact || size === 'minor' ? 'none' : changeTracking,
  };
}
