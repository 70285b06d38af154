import { toCamelCase, toKebabCase, toPascalCase, toWords } from '../../util/text.js';
import type { Feature, Module, Person } from './blueprint.js';
import type { Contract } from './contract.js';
import { buildFeatureContract } from './features/contract.js';
import { FEATURE_KINDS } from './features/index.js';
import { createStep, toSteps, type FeatureKind } from './features/kind.js';
import type { FeatureParams } from './features/params.js';
import { createFeatureSubject, createSubjectView } from './features/subject.js';
import type { Random } from './random.js';

const TESTED_SHARE = 0.35;
const MAX_FEATURES = 7;

/**
 * Plans up to `maxCount` features that the entity lists, or else of the default kinds. If
 * `maxCount` is `Infinity`, other applicable kinds follow. Any prefix of the result is valid.
 */
export function planFeatures(
  module: Module,
  author: Person,
  random: Random,
  maxCount = Infinity,
): Feature[] {
  const { features: requested } = module.entity;
  const subject = createFeatureSubject(module, random.for('fields'));
  const isPreferred = ({ name, isDefault }: FeatureKind): boolean =>
    requested ? requested.includes(name) : (isDefault?.(subject) ?? false);
  const kinds = random.for('order').shuffle(FEATURE_KINDS);
  const fallbackKinds = maxCount === Infinity ? kinds.filter((kind) => !isPreferred(kind)) : [];

  const features: Feature[] = [];
  const usedNames = new Set(module.operations.flatMap(listUsedNames));
  for (const kind of [...kinds.filter(isPreferred), ...fallbackKinds]) {
    if (features.length >= Math.min(maxCount, MAX_FEATURES)) break;
    const feature = planFeature(kind, module, author, random.for(kind.name));
    if (feature && !listUsedNames(feature).some((name) => usedNames.has(name)))
      features.push(feature);
  }
  return features;
}

/** Returns undefined if `kind` does not apply to `module`. */
export function planFeature(
  kind: FeatureKind,
  module: Module,
  author: Person,
  random: Random,
): Feature | undefined {
  const directory = kind.directories.find((name) => !isNamedAfter(module, name));
  if (!directory) return undefined;
  const subject = createFeatureSubject(module, random.for('fields'));
  const design = kind.design(subject, random.for('design'));
  if (!design || Object.keys(design.files).some((file) => isNamedAfter(module, file))) {
    return undefined;
  }

  const name = `${module.name} ${kind.topic}`;
  const base = createStep('base', design.schemas, ...[design.route ?? []].flat());
  const steps = toSteps([base, ...design.steps]);
  const contract = buildFeatureContract(steps, toPascalCase(name), module.url);
  const router = contract.endpoints.length > 0 ? `${toCamelCase(name)}Routes` : undefined;
  const params: FeatureParams = {
    directory,
    steps: steps.map(({ template, view = {} }) => ({
      template: template.includes('/') ? template : `${kind.name}/${template}`,
      view,
    })),
    files: design.files,
    schedule: design.job?.schedule ?? null,
    view: {
      ...createSubjectView(subject),
      Topic: toPascalCase(name),
      topic: toCamelCase(kind.topic),
      Suffix: toPascalCase(kind.topic),
      suiteName: toWords(name),
      router: router ?? '',
      job: design.job?.symbol ?? '',
      path: contract.endpoints[0]?.path.replace('{id}', ':id') ?? '',
      ...design.view,
    },
  };
  return {
    id: toKebabCase(name),
    kind: kind.name,
    module,
    author,
    change: design.change,
    ...contract,
    ...(router && { router }),
    ...(design.job && { job: design.job.symbol }),
    params,
    tested: random.chance(TESTED_SHARE),
  };
}

// Upholds the guarantee of `Module.dir`: only the directory is named after the entity.
function isNamedAfter(module: Module, file: string): boolean {
  const nouns = toWords(`${module.name} ${module.plural}`).split(' ');
  return file.split('-').some((part) => nouns.some((noun) => part.startsWith(noun)));
}

function listUsedNames({ endpoints, schemas }: Contract): string[] {
  return [
    ...endpoints.flatMap(({ name, path }) => [name, path]),
    ...schemas.map(({ name }) => name),
  ];
}
