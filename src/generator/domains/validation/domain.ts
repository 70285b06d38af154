import pluralize from 'pluralize';
import { toCamelCase, formatProseList, toWords } from '../../../util/text.js';
import { COMMON_AREAS } from '../common/index.js';
import { validateEntity } from './entity.js';
import {
  createError,
  prefixPaths,
  validateChoice,
  type ValidationError,
  type PropertyPath,
} from './error.js';
import {
  LEAK_KEYWORD,
  KEYWORDS,
  RESERVED_DIRECTORIES,
  RESERVED_SYMBOLS,
  TYPE_SUFFIXES,
} from './reserved.js';
import { listMissingRequirements, findRichEntities } from '../rich-entities.js';
import type { Area, Domain, Entity } from '../types.js';

const MIN_RICH_ENTITIES = 3;

/** Yields the semantic errors of a domain that already matches `domainSchema`. */
export function* validateDomain(domain: Domain): Generator<ValidationError> {
  const { products, summary, areas, sideAreas = [] } = domain;
  const names = new Set(
    [...areas, ...COMMON_AREAS].flatMap(({ entities }) => entities.map(({ name }) => name)),
  );
  const directories = new Set([
    ...RESERVED_DIRECTORIES,
    ...[...names].map((name) => pluralize(name)),
  ]);
  const declared = new Map<string, Entity>();
  for (const [areaIndex, area] of areas.entries()) {
    const areaPath = ['areas', areaIndex];
    const previousAreas = areas.slice(0, areaIndex);
    yield* prefixPaths([...areaPath, 'name'], validateAreaName(area.name, previousAreas));
    for (const [entityIndex, entity] of area.entities.entries()) {
      const entityPath = [...areaPath, 'entities', entityIndex];
      yield* prefixPaths([...entityPath, 'name'], validateEntityName(entity.name, declared, names));
      yield* prefixPaths(entityPath, validateAliases(entity, directories));
      yield* prefixPaths(entityPath, validateEntity(entity, declared));
      declared.set(entity.name, entity);
      for (const alias of entity.aka ?? []) directories.add(alias);
    }
    if (areaIndex === 0) yield* prefixPaths([...areaPath, 'entities'], validateFirstArea(area));
  }
  if (areas[0]?.backOffice) {
    yield createError('cannot be set on the first area', 'areas', 0, 'backOffice');
  }
  const common = COMMON_AREAS.map(({ name }) => name);
  for (const [index, name] of sideAreas.entries()) {
    yield* validateChoice(name, common, 'a common area', 'sideAreas', index);
  }
  yield* findLeakKeywords({ products, summary, areas }, []);
}

function* validateAreaName(
  name: string,
  previousAreas: readonly Area[],
): Generator<ValidationError> {
  if (RESERVED_DIRECTORIES.has(name)) yield createError(`"${name}" is a reserved directory name`);
  if (previousAreas.some((area) => area.name === name))
    yield createError(`"${name}" is a duplicate area name`);
}

function* validateEntityName(
  name: string,
  declared: ReadonlyMap<string, Entity>,
  allNames: ReadonlySet<string>,
): Generator<ValidationError> {
  const plural = pluralize(name);
  if (declared.has(name)) yield createError(`"${name}" is a duplicate entity name`);
  if (plural === name) yield createError(`"${name}" must be singular, with a plural that differs`);
  const isReservedSymbol = [name, plural]
    .map(toCamelCase)
    .some((symbol) => KEYWORDS.has(symbol) || RESERVED_SYMBOLS.has(symbol));
  if (isReservedSymbol || RESERVED_DIRECTORIES.has(plural)) {
    yield createError(
      `"${name}" is reserved in JavaScript or in the generated code: add a word to it`,
    );
  }
  for (const suffix of TYPE_SUFFIXES) {
    const stem = name.slice(0, -suffix.length - 1);
    if (name.endsWith(` ${suffix}`) && allNames.has(stem)) {
      yield createError(`"${name}" conflicts with a type generated for "${stem}"`);
    }
  }
}

function* validateAliases(
  { name, aka = [] }: Entity,
  directories: ReadonlySet<string>,
): Generator<ValidationError> {
  for (const [index, alias] of aka.entries()) {
    if (name.split(' ').some((word) => pluralize(word) === pluralize(alias))) {
      yield createError(`"${alias}" must share no word with "${name}"`, 'aka', index);
    } else if (directories.has(alias)) {
      yield createError(`"${alias}" is already used as a directory name`, 'aka', index);
    }
  }
}

function* validateFirstArea(area: Area): Generator<ValidationError> {
  const rich = findRichEntities(area);
  if (rich.length >= MIN_RICH_ENTITIES) return;
  const reasons = area.entities
    .filter((entity) => !rich.includes(entity))
    .map(
      (entity) =>
        `. "${entity.name}" requires ${formatProseList(listMissingRequirements(entity)) || 'rich parents'}`,
    );
  yield createError(
    `the first area must have at least ${MIN_RICH_ENTITIES} rich entities; received ${rich.length}${reasons.join('')}`,
  );
}

function* findLeakKeywords(value: unknown, path: PropertyPath): Generator<ValidationError> {
  if (typeof value === 'string') {
    const [found] = LEAK_KEYWORD.exec(toWords(value)) ?? [];
    if (found)
      yield createError(`"${found}" would reveal to an agent that it is being tested`, ...path);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* findLeakKeywords(item, [...path, index]);
  } else {
    for (const [key, item] of Object.entries(value ?? {})) {
      yield* findLeakKeywords(key, [...path, key]);
      yield* findLeakKeywords(item, [...path, key]);
    }
  }
}
