import { describe, expect, it } from 'vitest';
import { planModules } from '../../../test/modules.js';
import { COMMON_AREAS } from '../domains/common/index.js';
import { defineCatalogue } from '../domains/entities.js';
import { field } from '../domains/fields.js';
import { DOMAINS } from '../domains/index.js';
import type { EntityHints } from '../domains/types.js';
import { FEATURE_NAMES, OPT_IN_OPERATIONS, RULE_TARGETS } from '../domains/kind-names.js';
import { renderModule } from '../render/module.js';
import { FILE_COUNTERS } from '../render/render.js';
import { getRuleKind, RULE_KINDS } from './rules/index.js';
import { planFeatures } from './features.js';
import { FEATURE_KINDS } from './features/index.js';
import { OPERATION_KINDS } from './operations/index.js';
import { planBlueprint } from './plan.js';
import { Random } from './random.js';

const random = new Random('entity-hints');

it('has a kind for every name that a domain can use', () => {
  expect(FEATURE_KINDS.map(({ name }) => name)).toEqual(FEATURE_NAMES);
  expect(RULE_KINDS.map(({ name }) => name)).toEqual(
    expect.arrayContaining(Object.keys(RULE_TARGETS)),
  );
  expect(OPERATION_KINDS.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(Object.keys(OPT_IN_OPERATIONS)),
  );
});

describe.each([...DOMAINS, { id: 'common', areas: COMMON_AREAS }])('$id', ({ areas }) => {
  const modules = planModules(areas, random);

  it('plans exactly the features that each entity lists', () => {
    for (const module of modules.filter(({ entity }) => entity.features)) {
      const basicModule = { ...module, operations: module.operations.slice(0, 3) };
      const planned = planFeatures(basicModule, module.author, random, 7);
      expect
        .soft(planned.map(({ kind }) => kind).sort(), module.name)
        .toEqual(module.entity.features!.toSorted());
    }
  });

  it('plans no opt-in operation that an entity does not list', () => {
    for (const { entity, operations } of modules) {
      const optInKinds = operations
        .map(({ kind }) => kind)
        .filter((kind) => kind in OPT_IN_OPERATIONS);
      expect(entity.operations ?? [], entity.name).toEqual(expect.arrayContaining(optInKinds));
    }
  });

  it('has a candidate for every declared rule, and plans no other rule', () => {
    for (const module of modules.filter(({ entity }) => entity.rules)) {
      // Whether a `fits` rule applies depends on the parent's sample rows.
      const unplannable = module.entity.rules!.filter(
        (policy) =>
          policy.kind !== 'fits' &&
          getRuleKind(policy).listCandidates(module, random, policy).length === 0,
      );
      expect.soft(unplannable, module.name).toEqual([]);
      const undeclared = module.rules.filter(({ reason }) => !reason);
      expect.soft(undeclared, module.name).toEqual([]);
    }
  });
});

it.each(DOMAINS)(
  'a large $id repository has only domain areas, and every vital entity',
  (domain) => {
    const domainAreas = domain.areas.map(({ name }) => name);
    const vital = domain.areas.flatMap(({ entities }) => entities.filter((entity) => entity.vital));
    const { areas, modules } = planBlueprint(domain, 235, random, FILE_COUNTERS);
    expect(domainAreas).toEqual(expect.arrayContaining(areas.map(({ name }) => name)));
    expect(vital).not.toEqual([]);
    expect(modules.map(({ entity }) => entity)).toEqual(expect.arrayContaining(vital));
  },
);

describe("a module's code", () => {
  function renderCode(hints: EntityHints): string {
    const fields = {
      name: field.text('Ash', 'Elm', 'Oak'),
      price: field.money(5, 90),
      logs: field.number(1, 40, 'logs'),
    };
    const entities = [defineCatalogue('bundle', 'Firewood.', fields, hints)];
    const [module] = planModules([{ name: 'yard', about: 'Wood.', entities }], random);
    return renderModule(module!)
      .map(({ text }) => text)
      .join('');
  }

  it("includes a rule's reason, code and message, with money in whole units", () => {
    const code = renderCode({
      rules: [
        {
          kind: 'max',
          field: 'price',
          code: 'DEAR',
          message: 'Up to {limit}, not `${x}` $&',
          because: 'Coal is cheaper.',
        },
      ],
    });
    expect(code).toMatch(/\/\/ Coal is cheaper\.\nconst MAX_PRICE_CENTS = \d+;/);
    expect(code).toMatch(/'DEAR',\s+`Up to \$\{MAX_PRICE_CENTS \/ 100\}, not '\$ \{x\}' \$&`/);
  });

  it('guards a derived field against division by zero', () => {
    expect(renderCode({ derived: { pricePerLog: 'price / logs' } })).toContain(
      'pricePerLog: Math.round(record.price / (record.logs || 1))',
    );
  });
});
