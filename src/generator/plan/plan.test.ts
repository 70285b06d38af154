import { expect, it } from 'vitest';
import { DOMAINS } from '../domains/index.js';
import { isRichEntity } from '../domains/rich-entities.js';
import { FILE_COUNTERS } from '../render/render.js';
import { planBlueprint } from './plan.js';
import { Random } from './random.js';
import { CORE_MODULE_COUNT } from './roadmap.js';
import { MAX_TICKET_RULES } from './tickets.js';

const CASES = DOMAINS.flatMap((domain) => [60, 235].map((fileCount) => ({ domain, fileCount })));

it.each(CASES)('upholds the Blueprint guarantees: $domain.id, $fileCount files', (input) => {
  const blueprint = planBlueprint(input.domain, input.fileCount, new Random('plan'), FILE_COUNTERS);
  const core = blueprint.modules.slice(0, CORE_MODULE_COUNT);
  for (const { entity, area, tested } of core) {
    expect(isRichEntity(entity) && tested && area === blueprint.areas[0], entity.name).toBe(true);
  }
  for (const { name, rules } of blueprint.modules) {
    const thresholds = rules.filter(({ limit }) => limit);
    const hasUntestedBoundary = thresholds.some((rule) => !rule.boundaryTested);
    if (thresholds.length > 0) expect(hasUntestedBoundary, name).toBe(true);
  }
  expect(blueprint.tickets.filter(({ rules }) => rules.length >= MAX_TICKET_RULES)).toMatchObject([
    { status: 'open', module: expect.toBeOneOf(core.map(({ name }) => name)) },
  ]);
});
