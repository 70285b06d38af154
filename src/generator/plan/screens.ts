import { sortBy } from '../../util/collections.js';
import { toKebabCase, toPascalCase } from '../../util/text.js';
import type { Feature, Module, Person, Screen } from './blueprint.js';
import type { Random } from './random.js';
import { getRecordSchema } from './record.js';
import { listScreenCandidates, type ScreenKind } from './screens/kinds.js';
import { buildScreenContract, groupEndpoints } from './screens/endpoint-groups.js';

/** The kinds that display every record's name, which the generated tests assert. */
const TESTABLE_KINDS: readonly ScreenKind[] = ['list', 'cards', 'board', 'detail'];

const TESTED_SHARE = { web: 0.25, admin: 0.15 };

/** Plans every applicable screen: the list first, then by priority with random jitter. */
export function planScreens(
  module: Module,
  features: readonly Feature[],
  author: Person,
  random: Random,
): Screen[] {
  const contracts = [...module.operations, ...features];
  const schemas = [
    ...[module, ...module.parents].map(getRecordSchema),
    ...contracts.flatMap((contract) => contract.schemas),
  ];
  const endpoints = contracts.flatMap((contract) => contract.endpoints);
  const { compact } = module.layout;

  const candidates = listScreenCandidates(module, groupEndpoints(module, { endpoints, schemas }))
    .filter(({ slug }, index, all) => all.findIndex((other) => other.slug === slug) === index)
    .map((candidate) => ({ ...candidate, screenRandom: random.for(`screen ${candidate.slug}`) }));

  const ranked = sortBy(candidates, (item) => -item.priority - item.screenRandom.next() * 1.5);
  return ranked.map(({ kind, slug, title, change, endpoints: used, screenRandom }) => {
    const tested =
      !compact &&
      TESTABLE_KINDS.includes(kind) &&
      screenRandom.chance(TESTED_SHARE[module.area.app]);
    return {
      id: `${toKebabCase(module.name)}-${slug}`,
      kind,
      app: module.area.app,
      module,
      author,
      title,
      path: kind === 'list' ? module.url : `${module.url}/${slug}`,
      component: `${toPascalCase(`${module.name} ${slug}`)}Page`,
      change,
      contract: buildScreenContract(used, schemas),
      // `design` seeds every choice of section and idiom, so that rendering is a pure function.
      params: {
        design: screenRandom.int(0, 2 ** 31),
        // List screens are never split into three files, so that some files are long.
        files: compact || kind === 'list' ? 2 : screenRandom.pick([2, 3]),
      },
      tested,
    };
  });
}
