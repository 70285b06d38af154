import { deduplicate } from '../../util/collections.js';
import type { Domain } from '../domains/types.js';
import { assertDefined } from '../../util/errors.js';
import { toKebabCase } from '../../util/text.js';
import type { Blueprint, Layout } from './blueprint.js';
import { planChores } from './chores.js';
import { planDocuments } from './documents.js';
import { generateAdditions, type BlueprintAddition, type FileCounter } from './growth.js';
import { planPeople } from './people.js';
import type { Random } from './random.js';
import { CORE_MODULE_COUNT } from './roadmap.js';
import { planSettings } from './settings.js';
import { MIN_TICKETS, planTickets } from './tickets.js';

const MAX_COMPACT_FILES = 100;
const MIN_FILES_FOR_AREA_PACKAGES = 180;
const DOCS_SHARE = 0.085;

/** Plans a repository of exactly `fileCount` files, independently of the enabled traps. */
export function planBlueprint(
  domain: Domain,
  fileCount: number,
  random: Random,
  counter: FileCounter,
): Blueprint {
  const initial = createEmptyBlueprint(domain, fileCount, random);
  const docCount = Math.max(MIN_TICKETS, Math.floor(fileCount * DOCS_SHARE));
  const candidates = generateAdditions(domain, initial, fileCount, random);
  const code = growToBudget(initial, candidates, fileCount - docCount, counter);
  // Code is added several files at a time; documents and tickets fill the remainder.
  const pageCount = Math.max(MIN_TICKETS, fileCount - counter.countBlueprint(code));
  const documents = planDocuments(code, pageCount, random.for('documents'));
  const runnerCount = documents.some(({ kind }) => kind === 'migration') ? 1 : 0;
  return {
    ...code,
    documents,
    tickets: planTickets(code, pageCount - documents.length - runnerCount, random.for('tickets')),
    chores: planChores(code, random.for('chores')),
  };
}

function createEmptyBlueprint(domain: Domain, fileCount: number, random: Random): Blueprint {
  const name = random.for('product').pick(domain.products);
  const slug = toKebabCase(name);
  const hasAreaPackages = fileCount >= MIN_FILES_FOR_AREA_PACKAGES;
  const layout: Layout = {
    compact: fileCount <= MAX_COMPACT_FILES,
    hasAreaPackages,
    lib: hasAreaPackages ? 'packages/platform/src' : 'packages/api/src/lib',
  };
  return {
    product: { name, slug, summary: domain.summary },
    layout,
    settings: planSettings(random.for('settings')),
    people: planPeople(Math.ceil(Math.sqrt(fileCount) / 2.5), slug, random.for('people')),
    areas: [],
    modules: [],
    features: [],
    screens: [],
    tickets: [],
    documents: [],
    chores: [],
  };
}

/** A lower bound. An underestimate only costs time, because the excess is removed later. */
function estimateBaseFileCount({ compact, hasAreaPackages }: Layout): number {
  if (compact) return 32;
  return hasAreaPackages ? 66 : 52;
}

/** Accepts additions up to `budget`, then removes the last ones until shared files fit too. */
function growToBudget(
  initial: Blueprint,
  candidates: Iterable<BlueprintAddition>,
  budget: number,
  counter: FileCounter,
): Blueprint {
  const countFiles = (addition: BlueprintAddition): number => {
    if ('module' in addition) return counter.countModule(addition.module);
    return 'feature' in addition
      ? counter.countFeature(addition.feature)
      : counter.countScreen(addition.screen);
  };
  const accepted: BlueprintAddition[] = [];
  let requiredCount = Infinity;
  let moduleCount = 0;
  let remaining = budget - estimateBaseFileCount(initial.layout);
  for (const addition of candidates) {
    if ('module' in addition && ++moduleCount === CORE_MODULE_COUNT + 1)
      requiredCount = accepted.length;
    remaining -= countFiles(addition);
    if (remaining < 0 && accepted.length >= requiredCount) break;
    accepted.push(addition);
  }

  for (;;) {
    const blueprint = applyAdditions(initial, accepted);
    let excess = counter.countBlueprint(blueprint) - budget;
    if (excess <= 0 || accepted.length <= requiredCount) return blueprint;
    while (excess > 0 && accepted.length > requiredCount)
      excess -= countFiles(assertDefined(accepted.pop(), 'an addition to remove'));
  }
}

function applyAdditions(initial: Blueprint, accepted: readonly BlueprintAddition[]): Blueprint {
  const modules = accepted.flatMap((addition) => ('module' in addition ? addition.module : []));
  return {
    ...initial,
    areas: deduplicate(modules.map(({ area }) => area)),
    modules,
    features: accepted.flatMap((addition) => ('feature' in addition ? addition.feature : [])),
    screens: accepted.flatMap((addition) => ('screen' in addition ? addition.screen : [])),
  };
}
