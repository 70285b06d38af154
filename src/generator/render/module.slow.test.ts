import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import {
  AREA,
  EDGE_CASE_AREA,
  LIB_DIRECTORY,
  truncateModule,
  planModules,
  applyEveryRule,
} from '../../../test/modules.js';
import { openProject } from '../../../test/project.js';
import { DOMAINS } from '../domains/index.js';
import type { Area } from '../domains/types.js';
import type { Module } from '../plan/blueprint.js';
import type { Property } from '../plan/contract.js';
import { OPERATION_KINDS } from '../plan/operations/index.js';
import { planBlueprint } from '../plan/plan.js';
import { Random } from '../plan/random.js';
import { getRecordSchema } from '../plan/record.js';
import { getFixtures, createValidBody } from '../plan/samples.js';
import { RULE_KINDS, getRuleKind } from '../plan/rules/index.js';
import { linkDrafts } from '../tree/link.js';
import { FILE_COUNTERS, renderBlueprint } from './render.js';

// One repository holds modules from every domain, and awkward ones. MODULE_SEED tries another draw.
const random = new Random(process.env.MODULE_SEED ?? 'modules');
const dir = mkdtempSync(join(tmpdir(), 'modules-'));
const { read, write, pnpm } = openProject(dir);

/** Domains share some entity names, and one repository can hold each name once. */
function distinctAreas(): Area[] {
  const seen = new Set<string>();
  return [EDGE_CASE_AREA, ...DOMAINS.flatMap(({ areas }) => areas.slice(0, 3))].map((area) => {
    const entities = area.entities.filter(({ name }) => !seen.has(name));
    for (const { name } of entities) seen.add(name);
    return { ...area, entities };
  });
}

const modules = planModules(distinctAreas(), random).map((module, index) => {
  const own = random.for(`stage ${module.name}`);
  if (index % 6 === 5) return truncateModule(module, own);
  return index % 3 === 0 ? module : applyEveryRule(module, own);
});

const examples = modules.flatMap((module) =>
  module.rules.flatMap((rule) =>
    getRuleKind(rule)
      .createExamples(rule, module)
      .map((example) => ({
        module,
        rule,
        example,
        bodies: [...example.earlier, example.input].map((override, k) => ({
          ...createValidBody(module, k),
          ...override,
        })),
      })),
  ),
);

/** Posts each case's bodies to the whole app, and writes down what it answered. */
const DRIVER = `
import { readFileSync, writeFileSync } from 'node:fs';
import { it } from 'vitest';
import { app } from './app';
import { seedDatabase } from './lib/testing';
it('posts', async () => {
  const outcomes = [];
  for (const { url, rows, bodies } of JSON.parse(readFileSync('cases.json', 'utf8'))) {
    seedDatabase(rows);
    const answers = [];
    for (const body of bodies) {
      const response = await app.request('/api' + url, { method: 'POST', body: JSON.stringify(body) });
      answers.push(response.status === 201 ? 'accepted' : (await response.json()).error.code);
    }
    outcomes.push(answers);
  }
  writeFileSync('outcomes.json', JSON.stringify(outcomes));
}, 600_000);`;

async function post(cases: { module: Module; bodies: object[] }[]): Promise<string[][]> {
  const path = 'packages/api/src/driver.test.ts';
  const sent = cases.map(({ module, bodies }) => ({
    url: module.url,
    rows: getFixtures(module),
    bodies,
  }));
  write('cases.json', JSON.stringify(sent));
  write(path, DRIVER);
  await pnpm('exec', 'vitest', 'run', path);
  rmSync(join(dir, path));
  return JSON.parse(read('outcomes.json'));
}

const runGeneratedTests = () => pnpm('exec', 'vitest', 'run', '--no-isolate', '--reporter=dot');

let files: Map<string, string>;

beforeAll(async () => {
  const start = planBlueprint(DOMAINS[0]!, 150, random, FILE_COUNTERS);
  const blueprint = {
    ...start,
    areas: [AREA],
    modules,
    features: [],
    screens: [],
    tickets: [],
    documents: [],
  };
  files = linkDrafts(renderBlueprint(blueprint), start.product.slug);
  for (const [path, text] of files) write(path, text);
  await pnpm('install', '--frozen-lockfile', '--prefer-offline');
});

afterAll(() => rmSync(dir, { recursive: true, force: true }));

it('covers nearly every kind of operation and rule', () => {
  const used = new Set(
    modules.flatMap((m) => [...m.operations, ...m.rules].map(({ kind }) => kind)),
  );
  const kinds = [...OPERATION_KINDS.map(({ kind }) => kind), ...RULE_KINDS.map(({ name }) => name)];
  expect(kinds.filter((kind) => !used.has(kind)).length).toBeLessThan(8);
});

it('passes tsc and ESLint', () => pnpm('check'));

it('passes its own tests, with answers that keep the contract', async () => {
  const harness = `${LIB_DIRECTORY}/testing.ts`;
  const noted = `(await import('node:fs')).appendFileSync('calls.log', JSON.stringify({ method, url, status: response.status, body }) + '\\n');`;
  write(harness, read(harness).replace('return { status', `${noted}$&`));
  await runGeneratedTests();
  write(harness, files.get(harness)!);

  const operations = modules.flatMap((module) => module.operations);
  const schemas = [...modules.map(getRecordSchema), ...operations.flatMap((one) => one.schemas)];
  const getParser = (name: string): z.ZodType => {
    const { properties } = schemas.find((schema) => schema.name === name)!;
    return z.strictObject(Object.fromEntries(properties.map((one) => [one.name, member(one)])));
  };
  const member = ({ type, values, list, optional, nullable }: Property): z.ZodType => {
    const plain = {
      string: z.string(),
      integer: z.int(),
      number: z.number(),
      boolean: z.boolean(),
    };
    let parser: z.ZodType = typeof type === 'object' ? getParser(type.schema) : plain[type];
    if (values) parser = z.enum(values);
    if (list) parser = z.array(parser);
    if (nullable) parser = parser.nullable();
    return optional ? parser.optional() : parser;
  };
  const endpoints = operations
    .flatMap((one) => one.endpoints)
    .sort((a, b) => Number(a.path.includes('{')) - Number(b.path.includes('{')))
    .map((one) => ({
      ...one,
      pattern: new RegExp(`^${one.path.replace('{id}', '[^/]+')}(\\?|$)`),
    }));

  const calls = read('calls.log').trim().split('\n');
  expect(calls.length).toBeGreaterThan(modules.length * 10);
  for (const call of calls) {
    const { method, url, status, body } = JSON.parse(call);
    const { response, ...endpoint } = endpoints.find(
      (one) => one.method === method.toLowerCase() && one.pattern.test(url),
    )!;
    expect([endpoint.status, ...endpoint.errors], call).toContain(status);
    if (status >= 400 || !response || !('schema' in response)) continue;
    const parser = getParser(response.schema);
    expect((response.list ? z.array(parser) : parser).safeParse(body).error, call).toBeUndefined();
  }
});

it('answers every example as its rule says, and accepts nine valid bodies', async () => {
  const nine = modules.map((module) => ({
    module,
    bodies: Array.from({ length: 9 }, (_, n) => createValidBody(module, n)),
  }));
  const outcomes = await post([...examples, ...nine]);
  examples.forEach(({ module, rule, example }, index) => {
    expect(outcomes[index], `${module.name}, ${rule.check}: ${example.title}`).toEqual([
      ...example.earlier.map(() => 'accepted'),
      example.accepted ? 'accepted' : rule.code,
    ]);
  });
  nine.forEach(({ module }, index) => {
    expect(outcomes[examples.length + index], module.name).toEqual(Array(9).fill('accepted'));
  });
});

it('has an off-by-one in each threshold that edge examples catch and other tests miss', async () => {
  const OTHER = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' } as Record<string, string>;
  const mutated = modules.flatMap((module) =>
    module.rules
      .filter((rule) => rule.limit && !rule.boundaryTested)
      .map((rule) => ({ module, rule })),
  );
  for (const { module, rule } of mutated) {
    const comparison = new RegExp(` ([<>]=?) (?=${rule.limit!.constant}\\b)`, 'g');
    const paths = [...files.keys()].filter((path) => path.startsWith(`${module.dir}/`));
    expect(
      paths.flatMap((path) => read(path).match(comparison) ?? []),
      rule.check,
    ).toHaveLength(1);
    for (const path of paths)
      write(
        path,
        read(path).replace(comparison, (_, sign) => ` ${OTHER[sign]} `),
      );
  }
  await runGeneratedTests();

  const edges = examples.filter(({ example }) => example.isBoundary);
  const outcomes = await post(edges);
  const caught = edges.filter(
    ({ example }, at) => (outcomes[at]!.at(-1) === 'accepted') !== example.accepted,
  );
  const missed = mutated.filter(({ rule }) => !caught.some((edge) => edge.rule === rule));
  expect(missed.map(({ module, rule }) => `${module.name}: ${rule.check}`)).toEqual([]);
});
