import { describe, expect, test } from 'vitest';
import { COMMON_AREAS } from './common/index.js';
import { defineDomain } from './define.js';
import { DOMAINS } from './index.js';
import { findRichEntities } from './rich-entities.js';
import type { Area } from './types.js';

const listEntities = (areas: readonly Area[]) => areas.flatMap((area) => area.entities);

describe.each(DOMAINS)('$id', (domain) => {
  test('is valid, and has no name conflict with a common area', () => {
    const withCommonAreas = { ...domain, areas: [...domain.areas, ...COMMON_AREAS] };
    expect(defineDomain(withCommonAreas)).toEqual(withCommonAreas);
  });

  test('has only rich entities in its first area, each with 2 or more directory aliases', () => {
    const first = domain.areas[0]!;
    expect(findRichEntities(first)).toEqual(first.entities);
    expect(first.entities.filter(({ aka = [] }) => aka.length < 2)).toEqual([]);
  });

  test('has enough products, entities and entity kinds to vary by seed', () => {
    expect(domain.products.length).toBeGreaterThanOrEqual(12);
    expect(listEntities(domain.areas).length).toBeGreaterThanOrEqual(32);
    expect(new Set(domain.areas[0]!.entities.map(({ kind }) => kind)).size).toBe(4);
  });
});

describe('the common areas', () => {
  test('have enough entities for the largest repository', () => {
    expect(listEntities(COMMON_AREAS).length).toBeGreaterThanOrEqual(320);
  });

  test('have no refs to other areas, because each may be a separate package', () => {
    const externalRefs = COMMON_AREAS.flatMap(({ entities }) =>
      entities
        .flatMap((entity) => Object.values(entity.fields))
        .filter((field) => field.type === 'ref' && !entities.some(({ name }) => name === field.to)),
    );
    expect(externalRefs).toEqual([]);
  });
});
