import { describe, expect, test } from 'vitest';
import { generateTestbed } from '../../index.js';

const CASES = [
  { scale: 'small', domain: 'meeting-rooms', lines: 430 },
  { scale: 'large', domain: 'clinic', lines: 617 },
];

const PATH_PATTERN = /\b(packages|docs|schema|scripts)\/[\w./-]*\w/g;

describe.each(CASES)('the variants of $scale $domain', async ({ lines, ...options }) => {
  const { files, kit, answerKey } = await generateTestbed(options);
  const variants = [...kit].filter(([path]) => path.startsWith('variants/'));
  const getVariant = (name) => kit.get(`variants/${name}.md`)!;
  const getCodeSpans = (text) =>
    Array.from(text.replace(/^```.*/gm, '').matchAll(/`([^`]+)`/g), ([, code]) => code);
  const hasPath = (path) =>
    [...files.keys()].some((file) => `${file}/`.startsWith(path.replace(/\/?$/, '/')));

  test('name only paths, scripts and routes that the testbed has', () => {
    const { scripts } = JSON.parse(files.get('package.json')!);
    const all = variants.map(([, text]) => text).join('\n');
    const codes = [...new Set(getCodeSpans(all))];
    const paths = [...new Set(all.replace(/<id>\.md/g, '').match(PATH_PATTERN))];
    const commands = codes.flatMap((code) => code.match(/(?<=pnpm )[\w:]+/g) ?? []);
    const routes = codes.flatMap((code) => /^\/api(\/.*)/.exec(code)?.[1] ?? []);

    expect([paths.length, commands.length, routes.length].every((count) => count > 2)).toBe(true);
    expect(paths.filter((path) => !hasPath(path))).toEqual([]);
    expect(commands.filter((name) => !(name in scripts))).toEqual([]);
    for (const url of routes) expect(files.get('schema/openapi.yaml')).toContain(`\n  ${url}:\n`);
  });

  test("no section contains another's facts", () => {
    const facts = {
      S1: /pnpm (test|seed)|watch/,
      S2: new RegExp(`${answerKey.facts.real_folder}/|${answerKey.facts.look_alike_folder}/`),
      S3: /pnpm gen|api-types|openapi/,
      S4: /pnpm check/,
      S5: /src\/(pages|features)/,
      S6: /\.env/,
      S7: /docs\/tickets|TODO/,
    };
    for (const [id, fact] of Object.entries(facts)) {
      const matches = answerKey.sections.filter(({ body }) => fact.test(body));

      expect(matches.map((section) => section.id)).toEqual([id]);
      expect(getVariant(`FULL-no-${id}`)).not.toMatch(fact);
    }
  });

  test('FULL ends with the definition of done, and CHECKLIST starts with it', () => {
    const getHeadings = (name) => getVariant(name).match(/^## .*/gm)!;

    expect(getVariant('S0-blank')).toBe('');
    expect(getHeadings('FULL').at(-1)).toBe('## Definition of done');
    expect(getHeadings('CHECKLIST').slice(0, 3)).toEqual([
      '## Definition of done',
      '## Generated files',
      '## Commands',
    ]);
    expect(getHeadings('BLOAT-CHECKLIST')[0]).toBe('## Definition of done');
  });

  test('BLOAT and NESTED contain every section, and only BLOAT the stale statements', () => {
    const nested = variants
      .flatMap(([path, text]) => (path.includes('NESTED') ? text : []))
      .join('');
    const bloat = getVariant('BLOAT');
    const paragraphs = bloat.split('\n\n');

    for (const { body } of answerKey.sections)
      expect([bloat, nested].every((text) => text.includes(body))).toBe(true);
    for (const { text } of answerKey.staleStatements) {
      expect(variants.filter(([, page]) => page.includes(text)).map(([path]) => path)).toEqual([
        'variants/BLOAT.md',
        'variants/BLOAT-CHECKLIST.md',
      ]);
    }
    expect(bloat).not.toMatch(/^## /m);
    expect(new Set(paragraphs).size).toBe(paragraphs.length);
    expect(Math.abs(bloat.split('\n').length - lines)).toBeLessThan(20);
  });
});
