import { ts } from 'ts-morph';
import { describe, expect, test } from 'vitest';
import { planEveryScreen } from '../../../test/screens.js';
import { DOMAINS } from '../domains/index.js';
import { linkDrafts } from '../tree/link.js';
import { renderBlueprint } from './render.js';
import { renderScreen } from './screen.js';
import { renderWebApps } from './web-app.js';
import { createHooksLayer } from './web/hooks-layer.js';
import type { DataLayerFactory } from './web/data-layer.js';

const createFilelessLayer: DataLayerFactory = (inputs) => {
  const layer = createHooksLayer(inputs);
  layer.renderFiles = () => ({});
  return layer;
};

const linkBlueprint = (blueprint) => linkDrafts(renderBlueprint(blueprint), 'shop');

function findSyntaxErrors(files: Iterable<[string, string]>) {
  return [...files]
    .filter(([path]) => /^packages\/(web|admin|ui)\/.*\.tsx?$/.test(path))
    .flatMap(([path, text]) => {
      const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
      const { parseDiagnostics } = source as unknown as { parseDiagnostics: ts.Diagnostic[] };
      return parseDiagnostics.map(({ start }) => `${path}: ${text.slice(start, start! + 60)}`);
    });
}

describe.each(DOMAINS)('$id', (domain) => {
  const blueprint = planEveryScreen(domain, 235, 2);

  test('screens have unique ids, routes and components, and each module starts with its list', () => {
    for (const key of ['id', 'path', 'component'] as const) {
      const values = blueprint.screens.map((screen) => screen[key]);
      expect(new Set(values).size).toBe(values.length);
    }
    for (const module of blueprint.modules) {
      expect(blueprint.screens.find((screen) => screen.module === module)?.kind).toBe('list');
    }
  });

  test('a screen parses, and has the same count of two to four files, with any data layer', () => {
    for (const screen of blueprint.screens) {
      const [current, other] = [renderScreen(screen), renderScreen(screen, createFilelessLayer)];
      expect([2, 3, 4]).toContain(current.length);
      expect(other).toHaveLength(current.length);
      expect(
        findSyntaxErrors([...current, ...other].map(({ path, text }) => [path, text])),
      ).toEqual([]);
      expect(current.map(({ text }) => text).join()).not.toMatch(/\bfetch\(/);
    }
  });
});

test('the compact layout has six shared files and two files per screen', () => {
  const blueprint = planEveryScreen(DOMAINS[0]!, 55, 1);
  expect(renderWebApps(blueprint)).toHaveLength(6);
  expect(new Set(blueprint.screens.map((screen) => renderScreen(screen).length))).toEqual(
    new Set([2]),
  );
  expect(findSyntaxErrors(linkBlueprint(blueprint))).toEqual([]);
});

test('the apps link with any number of their screens, and navigation splits once it is long', () => {
  const blueprint = planEveryScreen(DOMAINS[0]!, 235, 1);
  const listPaths = (count: number) =>
    [...linkBlueprint({ ...blueprint, screens: blueprint.screens.slice(0, count) }).keys()].join();
  expect(listPaths(0)).not.toMatch(/features\/|packages\/(admin|ui)/);
  expect(listPaths(1)).toMatch(/packages\/web\/src\/features\//);
  expect(listPaths(1)).not.toMatch(/navigation\//);
  expect(listPaths(Infinity)).toMatch(/packages\/web\/src\/navigation\//);
});

test('special characters in domain text are escaped', () => {
  const text = `It's "<b>" {a} \\ $Room */ & \`more\`, and long enough to pass the margin, with commas, on any line`;
  const [area, ...areas] = DOMAINS[0]!.areas;
  const entities = area!.entities.map((entity) => ({ ...entity, about: text }));
  const domain = { ...DOMAINS[0]!, areas: [{ ...area!, entities }, ...areas] };
  const blueprint = planEveryScreen(domain, 55, 1);
  const files = linkBlueprint({ ...blueprint, product: { ...blueprint.product, name: text } });

  expect(findSyntaxErrors(files)).toEqual([]);
  expect(files.get('packages/web/index.html')).not.toContain('<b>');
  const [list] = blueprint.screens;
  const page = files.get(`packages/web/src/features/${list!.id}/${list!.component}.tsx`)!;
  expect(JSON.parse(/subtitle=\{\s*(".*")/.exec(page)![1]!)).toBe(text);
});

test('server and browser packages do not import each other', () => {
  const files = linkBlueprint(planEveryScreen(DOMAINS[1]!, 600, 3));
  const violations = [...files].flatMap(([path, text]) => {
    const inBrowser = /^packages\/(web|admin|ui)\//.test(path);
    const forbiddenImport = inBrowser
      ? /from '@shop\/(?!ui\/|shared\/).*/g
      : /from '@shop\/(web|admin|ui)\/.*/g;
    return (text.match(forbiddenImport) ?? []).map((line) => `${path} ${line}`);
  });
  expect(violations).toEqual([]);
});
