import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { planEveryFeature, planDomainModules } from '../../../test/features.js';
import { planModules } from '../../../test/modules.js';
import { defineCatalogue, defineWorkflow } from '../domains/entities.js';
import { field } from '../domains/fields.js';
import { DOMAINS } from '../domains/index.js';
import type { Blueprint } from '../plan/blueprint.js';
import { planFeatures } from '../plan/features.js';
import { FEATURE_KINDS } from '../plan/features/index.js';
import { Random } from '../plan/random.js';
import { toKebabCase } from '../../util/text.js';
import type { Draft } from '../tree/draft.js';
import { getSymbols } from '../tree/symbols.js';
import { renderFeature } from './feature.js';
import { renderModule } from './module.js';
import { listTemplates, renderTemplate } from './templates.js';
import { renderWorker } from './worker.js';

const random = new Random('features');
const domainPlans = DOMAINS.map((domain) => {
  const modules = planDomainModules(domain, random.for(domain.id));
  const features = modules.flatMap((module) => planEveryFeature(module, random));
  return { id: domain.id, modules, features };
});

function findSyntaxErrors(draft: Draft): string[] {
  const { body } = getSymbols(draft);
  const file = ts.createSourceFile(draft.path, body, ts.ScriptTarget.Latest);
  const { parseDiagnostics } = file as unknown as { parseDiagnostics: ts.DiagnosticWithLocation[] };
  return parseDiagnostics
    .slice(0, 1)
    .map(({ start }) => body.slice(Math.max(0, start - 160), start + 40).replace(/\s+/g, ' '));
}

const findDuplicates = (names: string[]): string[] =>
  names.toSorted().filter((name, index, all) => name === all[index - 1]);

const listExports = (draft: Draft): string[] => [...getSymbols(draft).exports.keys()];

describe.each(domainPlans)('in $id', ({ modules, features }) => {
  const rendered = random
    .for('rendered')
    .sample(features, 200)
    .map((feature) => ({ feature, files: renderFeature(feature) }));
  const drafts = rendered.flatMap(({ files }) => files);
  const units = [...features, ...modules.flatMap(({ operations }) => operations)];
  const schemas = [
    ...units.flatMap((unit) => unit.schemas.map(({ name }) => name)),
    ...modules.map(({ schema }) => schema),
  ];

  it('has unique ids, routes, schemas, symbols and paths', () => {
    const endpoints = units.flatMap((unit) => unit.endpoints);
    const symbols = features.flatMap(({ router, job }) => [router ?? [], job ?? []].flat());
    expect(findDuplicates(features.map(({ id }) => id))).toEqual([]);
    expect(findDuplicates(endpoints.map(({ name }) => name))).toEqual([]);
    expect(findDuplicates(endpoints.map(({ method, path }) => method + path))).toEqual([]);
    expect(findDuplicates(schemas)).toEqual([]);
    expect(findDuplicates(symbols)).toEqual([]);
    expect(findDuplicates(drafts.map(({ path }) => path))).toEqual([]);
  });

  // The linker resolves a name to the nearest export, which could be a feature's.
  it('exports no name that a module imports from another file', () => {
    const moduleDrafts = modules.slice(0, 40).flatMap(renderModule);
    const references = moduleDrafts.flatMap((draft) => [...getSymbols(draft).references]);
    const usedNames = new Set([...schemas, ...references]);
    expect(drafts.flatMap(listExports).filter((name) => usedNames.has(name))).toEqual([]);
  });

  // A helper is kept if any file uses its name, and would then be unused.
  it('exports no name that a shared helper has', () => {
    const helpers = listTemplates('helpers').map((name) => renderTemplate(`helpers/${name}`, {}));
    const helperNames = new Set(
      helpers.flatMap((helper) => helper.match(/(?<=^export \w+ )\w+/gm) ?? []),
    );
    expect(helperNames).toContain('publishEvent');
    expect(drafts.flatMap(listExports).filter((name) => helperNames.has(name))).toEqual([]);
  });

  it('names no file after its entity, and leaves none empty', () => {
    for (const { feature, files } of rendered) {
      for (const { path, text } of files) {
        expect(path.slice(feature.module.dir.length)).not.toContain(
          `/${toKebabCase(feature.module.name)}`,
        );
        expect(text.trim(), path).not.toBe('');
      }
    }
  });

  it('renders code that parses', () => {
    expect(drafts.flatMap(findSyntaxErrors)).toEqual([]);
  });
});

it('plans four to seven features per entity, and every kind comes first at least once', () => {
  const plans = domainPlans.flatMap(({ modules }) =>
    modules.flatMap((module) =>
      [1, 2].map((n) => planFeatures(module, module.author, random.for(module.name + n))),
    ),
  );
  expect(plans.filter(({ length }) => length < 4 || length > 7)).toEqual([]);
  expect(new Set(plans.map(([first]) => first!.kind)).size).toBe(FEATURE_KINDS.length);
});

it('escapes special characters in domain text, and renders valid code for long names', () => {
  const specialText = ["O'Brien's $table", '*/ `${x}` <<test>>', 'say "when"\n--- code\n'];
  const fields = {
    descriptionOfTheRequest: field.text(...specialText),
    responsibleRegionalManager: field.person,
    preferredContactAddress: field.email,
    externalTrackingReference: field.code('EXT'),
    estimatedNumberOfParticipants: field.number(1, 90, specialText[1]!),
    negotiatedWholesalePrice: field.money(5, 900),
    classificationOfTheRequest: field.choice(...specialText),
    requiresSpecialHandling: field.flag,
    neededNoLaterThan: field.date,
  };
  const entities = [
    defineCatalogue('regional distribution package', 'Long.', fields),
    defineWorkflow(
      'extraordinary maintenance case',
      'Longer.',
      { ...fields, packageId: field.ref('regional distribution package') },
      { start: ['new', 'begun'], finish: ['begun', 'done'] },
    ),
  ];
  const drafts = ['a', 'b', 'c', 'd'].flatMap((seed) =>
    planModules([{ name: 'odd', about: 'Odd.', entities }], new Random(seed))
      .flatMap((module) => planEveryFeature(module, new Random(seed)))
      .flatMap(renderFeature),
  );
  expect(drafts.flatMap(findSyntaxErrors)).toEqual([]);
  expect(drafts.filter((draft) => getSymbols(draft).body.includes("O'Brien's table"))).toEqual([]);
});

it.each([0, 1, 7, 60])('schedules each of %i jobs once', (count) => {
  const features = domainPlans[0]!.features.filter(({ job }) => job).slice(0, count);
  const drafts = renderWorker({ features } as unknown as Blueprint);
  const text = drafts.map((draft) => draft.text).join('');
  expect(Array.from(text.matchAll(/run: \$(\w+)/g), ([, job]) => job)).toEqual(
    features.map(({ job }) => job),
  );
  expect(drafts.length === 0).toBe(count === 0);
  expect(drafts.flatMap(findSyntaxErrors)).toEqual([]);
});
