import { readFileSync, readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { truncateModule, planModules, applyEveryRule } from '../../../test/modules.js';
import { COMMON_AREAS } from '../domains/common/index.js';
import { DOMAINS } from '../domains/index.js';
import { getFields } from '../plan/fields.js';
import { Random } from '../plan/random.js';
import { getRecordSchema } from '../plan/record.js';
import { getRuleKind, planUnusedRules } from '../plan/rules/index.js';
import { renderModule } from './module.js';
import { getRecordVariable } from './module/view.js';
import { wrapTs } from './wrap/index.js';

const DECLARED_NAME = /(?<=^(?:export )?(?:function|const) )\w+/gm;
const random = new Random('quick');
const allModules = [...DOMAINS.map(({ areas }) => areas), COMMON_AREAS].flatMap((areas) =>
  planModules(areas, random),
);

describe('every module', () => {
  it('starts with list, get and create, and has 3 to 8 sample rows', () => {
    for (const { operations, rows } of allModules) {
      expect(operations.slice(0, 3).map(({ kind }) => kind)).toEqual(['list', 'get', 'create']);
      expect(rows.length).toBeGreaterThanOrEqual(3);
      expect(rows.length).toBeLessThanOrEqual(8);
    }
  });

  it('has no duplicate record property', () => {
    for (const module of allModules) {
      const names = getRecordSchema(module).properties.map(({ name }) => name);
      expect(names, module.name).toEqual([...new Set(names)]);
    }
  });

  it('has two source files when compact, and a file for each role', () => {
    for (const module of allModules) {
      const drafts = renderModule(module);
      const roles = drafts.flatMap((draft) => draft.roles);
      for (const role of ['routes', 'service', 'presenter', 'model']) {
        const matches = roles.filter((other) => other === role);
        expect(matches, module.name).toHaveLength(1);
      }
      if (!module.layout.compact) continue;
      const names = drafts.map(({ path }) => path.slice(module.dir.length + 1));
      expect(names.sort()).toEqual(['routes.test.ts', 'routes.ts', 'service.ts']);
    }
  });

  it('declares no name twice, whatever its verbs and fields are called', () => {
    for (const module of allModules) {
      const source = renderModule({ ...applyEveryRule(module, random), tested: false });
      const names = source.flatMap(({ text }) => text.match(DECLARED_NAME) ?? []);
      expect(names, module.name).toEqual([...new Set(names)]);
    }
  });

  it('keeps every file of its earlier versions', () => {
    for (const module of allModules.slice(0, 120)) {
      const currentPaths = renderModule(module).map(({ path }) => path);
      for (const { path } of renderModule(truncateModule(module, random)))
        expect(currentPaths).toContain(path);
    }
  });

  it('changes one line of source when a field is derived', () => {
    const extra = {
      property: { name: 'idLength', type: 'integer' },
      expression: 'record.id.length',
    } as const;
    for (const module of allModules.slice(0, 60)) {
      const renderText = (changes: object) =>
        renderModule({ ...module, ...changes })
          .map((draft) => draft.text)
          .join('');
      const after = renderText({ derived: [...module.derived, extra] });
      expect(after.replace('    idLength: record.id.length,\n', '')).toBe(renderText({}));
    }
  });
});

it('plans enough rules and unused rules for an entity with many fields, for any seed', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.constantFrom(...DOMAINS), (seed, { areas }) => {
      for (const module of planModules(areas.slice(0, 1), new Random(seed))) {
        const { entity, rules, name } = module;
        const isRich =
          getFields(entity).length >= 5 && getFields(entity, 'number', 'money').length >= 2;
        if (!isRich || getFields(entity, 'text').length === 0) continue;
        const unused = planUnusedRules(module, new Random(seed));
        const constraintKeys = [...rules, ...unused].flatMap((rule) => rule.constraintKeys);
        expect(constraintKeys).toEqual([...new Set(constraintKeys)]);
        const limitRules = rules.filter(({ limit }) => limit);
        const untestedRules = limitRules.filter(({ boundaryTested }) => !boundaryTested);
        expect(limitRules.length, name).toBeGreaterThanOrEqual(2);
        expect(untestedRules, name).not.toEqual([]);
        expect(unused.length, name).toBeGreaterThanOrEqual(5);
        expect(unused.filter(({ limit }) => limit).length, name).toBeGreaterThanOrEqual(4);
        for (const rule of [...rules, ...unused].filter(({ limit }) => limit)) {
          expect(getRuleKind(rule).describe(rule, module)).toContain(String(rule.limit!.value));
        }
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

it("never names a record after one of a template's own variables", () => {
  const directory = 'scaffolds/modules/operations';
  for (const file of readdirSync(directory)) {
    const [source = ''] = readFileSync(`${directory}/${file}`, 'utf8').split('--- test');
    if (!source.includes('{{it}}')) continue;
    for (const [, name] of source.matchAll(/(?:const|let) (\w+)\b/g)) {
      if (/^[a-z]+$/.test(name!)) expect(getRecordVariable(name!), file).not.toBe(name);
    }
  }
});

it('breaks a long line without changing its code', () => {
  const long = 'x'.repeat(70);
  expect(wrapTs(`  throw fail('A_CODE', 'with, a comma (and a bracket ${long}');`)).toBe(
    `  throw fail(\n    'A_CODE',\n    'with, a comma (and a bracket ${long}',\n  );`,
  );
  expect(wrapTs(`const saved = table.update(id, { first: ${long}, second: 2 });`)).toBe(
    `const saved = table.update(id, {\n  first: ${long},\n  second: 2,\n});`,
  );
});
