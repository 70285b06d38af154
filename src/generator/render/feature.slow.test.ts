import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import {
  STEP_TEMPLATES,
  planCoveringBlueprint,
  listStepTemplates,
} from '../../../test/features.js';
import { openProject } from '../../../test/project.js';
import { DOMAINS } from '../domains/index.js';
import type { Endpoint, Property } from '../plan/contract.js';
import { Random } from '../plan/random.js';
import { linkDrafts } from '../tree/link.js';
import { renderBlueprint } from './render.js';

// One repository holds every step of every kind. FEATURE_SEED tries another draw.
const random = new Random(process.env.FEATURE_SEED ?? 'features');
const blueprint = planCoveringBlueprint(random.for('domain').pick(DOMAINS), random);
const { features } = blueprint;
const dir = mkdtempSync(join(tmpdir(), 'features-'));
const { write, pnpm } = openProject(dir);

/** Gets each path from the whole app, over the seeded rows, and writes down the answers. */
const DRIVER = `
import { readFileSync, writeFileSync } from 'node:fs';
import { it } from 'vitest';
import { app } from './app';
import { seedDatabase } from './lib/testing';
it('gets', async () => {
  seedDatabase(JSON.parse(readFileSync('.data/dev.json', 'utf8')));
  const answers = [];
  for (const path of JSON.parse(readFileSync('paths.json', 'utf8'))) {
    const response = await app.request('/api' + path);
    const type = response.headers.get('content-type');
    answers.push({ status: response.status, type, text: await response.text() });
  }
  writeFileSync('answers.json', JSON.stringify(answers));
}, 600_000);`;

const schemas = new Map(
  features.flatMap((feature) => feature.schemas).map((one) => [one.name, one]),
);

function toValueSchema({ type, values, format }: Property): z.ZodType {
  if (typeof type === 'object') return toObjectSchema(type.schema);
  if (values) return z.enum(values);
  if (format === 'date') return z.iso.date();
  if (format === 'date-time') return z.iso.datetime();
  return { string: z.string(), integer: z.int(), number: z.number(), boolean: z.boolean() }[type];
}

function toObjectSchema(name: string): z.ZodType {
  const members = schemas.get(name)!.properties.map((property) => {
    const item = property.list ? z.array(toValueSchema(property)) : toValueSchema(property);
    const value = property.nullable ? item.nullable() : item;
    return [property.name, property.optional ? value.optional() : value];
  });
  return z.strictObject(Object.fromEntries(members));
}

function getSampleValue({ name, type, values, format, refersTo }: Property): string {
  if (refersTo) return String(blueprint.modules.find((one) => one.name === refersTo)!.rows[0]!.id);
  if (format === 'date') return '2026-08-01';
  if (name === 'month') return '2026-09';
  return values?.[0] ?? { boolean: 'true', integer: '30' }[String(type)] ?? 'an';
}

/** The endpoint with no query, and with each parameter in turn. */
function listRequestPaths({ path, query = [] }: Endpoint, id: string): string[] {
  const bare = path.replace('{id}', id);
  return [
    bare,
    ...query.map((one) => `${bare}?${one.name}=${encodeURIComponent(getSampleValue(one))}`),
  ];
}

beforeAll(async () => {
  for (const [path, text] of linkDrafts(renderBlueprint(blueprint), blueprint.product.slug))
    write(path, text);
  await pnpm('install', '--frozen-lockfile', '--prefer-offline');
  await pnpm('seed');
});

afterAll(() => rmSync(dir, { recursive: true, force: true }));

it('covers every step', () => {
  expect([...new Set(features.flatMap(listStepTemplates))].sort()).toEqual(
    STEP_TEMPLATES.toSorted(),
  );
});

it('passes the type check and the linter', () => pnpm('check'));

it('passes the tests of every feature', async () => {
  const output = await pnpm(
    'exec',
    'vitest',
    'run',
    '--no-isolate',
    '--reporter=dot',
    'packages/api',
  );
  expect(Number(/Test Files\D+(\d+) passed/.exec(output)?.[1])).toBeGreaterThanOrEqual(
    features.length,
  );
});

it('answers every GET as its contract says', async () => {
  const calls = features.flatMap(({ endpoints, module }) =>
    endpoints
      .filter(({ method }) => method === 'get')
      .flatMap((endpoint) =>
        listRequestPaths(endpoint, String(module.rows[0]!.id)).map((path) => ({ endpoint, path })),
      ),
  );
  const driver = 'packages/api/src/driver.test.ts';
  write('paths.json', JSON.stringify(calls.map(({ path }) => path)));
  write(driver, DRIVER);
  await pnpm('exec', 'vitest', 'run', driver);
  rmSync(join(dir, driver));

  const answers = JSON.parse(readFileSync(join(dir, 'answers.json'), 'utf8'));
  calls.forEach(({ endpoint, path }, index) => {
    const { status, type, text } = answers[index];
    const response = endpoint.response!;
    expect(status, `${path}: ${text}`).toBe(200);
    if ('media' in response) return expect(type, path).toContain(response.media);
    const shape = toObjectSchema(response.schema);
    const { error } = (response.list ? z.array(shape) : shape).safeParse(JSON.parse(text));
    expect(error?.message, path).toBeUndefined();
  });
});

it('runs every job through the worker', async () => {
  const output = await pnpm('exec', 'tsx', 'packages/worker/src/main.ts', '--once');
  const finished = Array.from(output.matchAll(/Job finished job="(.+?)"/g), ([, id]) => id);
  expect(finished.sort()).toEqual(
    features
      .filter(({ job }) => job)
      .map(({ id }) => id)
      .sort(),
  );
});
