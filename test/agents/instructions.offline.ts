import { symlinkSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { IS_SWEEP } from '../testbeds.js';
import { inspectInstructions } from '../../src/experiment/agents/instructions/inspect.js';
import { writeFiles } from '../../src/util/files.js';
import { CLI_NAMES, createTempDirectory, runCli, serveModel } from './harness.js';

const LONG_TEXT = 'Keep functions short and name them well.\n'.repeat(1000);

interface InstructionLayout {
  /** By path in the home directory, which contains `shop`. Each gets START and END markers. */
  marked: Record<string, string>;
  other?: Record<string, string | Buffer>;
  links?: Record<string, string>;
  start?: string;
}

const createEmptyFiles = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, '']));

const LAYOUTS: Record<string, InstructionLayout> = {
  'AGENTS.md alone': {
    marked: createEmptyFiles(
      'shop/AGENTS.md',
      'shop/.claude/AGENTS.md',
      'shop/pkg/AGENTS.md',
      'shop/claude.md',
      'shop/Gemini.md',
      '.claude/CLAUDE.md',
    ),
  },
  'every name at once': {
    marked: {
      ...createEmptyFiles(
        'CLAUDE.md',
        'AGENTS.md',
        '.codex/AGENTS.md',
        '.gemini/GEMINI.md',
        '.config/opencode/AGENTS.md',
      ),
      ...createEmptyFiles(
        ...[
          'AGENTS.md',
          'AGENTS.override.md',
          'CLAUDE.md',
          'CLAUDE.local.md',
          'GEMINI.md',
          '.claude/CLAUDE.md',
          '.claude/rules/style.md',
          'pkg/AGENTS.md',
          'pkg/CLAUDE.md',
          'pkg/GEMINI.md',
        ].map((name) => `shop/${name}`),
      ),
    },
  },
  'imports, settings and a long file': {
    marked: {
      'shop/AGENTS.md': LONG_TEXT,
      'shop/CLAUDE.md': '@AGENTS.md\n\nNot `@notes/quoted.md`.\n',
      'shop/GEMINI.md': '@./notes/style.md\n',
      ...createEmptyFiles('shop/notes/style.md', 'shop/notes/quoted.md', 'shop/pkg/AGENTS.md'),
    },
    other: {
      'shop/.gemini/settings.json': '{ // ours\n"context": { "fileName": "AGENTS.md" } }',
      'shop/opencode.json': '{ "instructions": ["notes/s*.md"] }',
    },
  },
  'an empty CLAUDE.md': {
    marked: createEmptyFiles('shop/AGENTS.md'),
    other: { 'shop/CLAUDE.md': '' },
  },
  'started in a package, with a link and UTF-16': {
    marked: createEmptyFiles('shop/AGENTS.md', 'shop/pkg/AGENTS.md'),
    other: { 'shop/GEMINI.md': Buffer.from('\uFEFFSTART(shop/GEMINI.md)', 'utf16le') },
    links: { 'shop/CLAUDE.md': 'AGENTS.md' },
    start: 'shop/pkg',
  },
};

const extractMarkers = (kind: string, body: string) =>
  [
    ...new Set([...body.matchAll(new RegExp(`${kind}\\((.+?)\\)`, 'g'))].map(([, path]) => path)),
  ].sort();

describe.each(CLI_NAMES)('doctor predicts what %s sends to its model', (name) => {
  test.each(Object.entries(LAYOUTS).slice(0, IS_SWEEP ? undefined : 2))(
    '%s',
    async (_title, { marked, other, links, start }) => {
      const home = createTempDirectory();
      const workspace = join(home, start ?? 'shop');
      const texts = Object.entries(marked).map(
        ([path, text]) => [path, `START(${path})\n\n${text}\nEND(${path})\n`] as const,
      );
      writeFiles(home, [...texts, ...Object.entries(other ?? {}), ['shop/pkg/a.ts', '1;\n']]);
      for (const [path, target] of Object.entries(links ?? {}))
        symlinkSync(target, join(home, path));
      execaSync('git', ['init', '-q'], { cwd: join(home, 'shop') });
      const [{ files } = { files: [] }] = inspectInstructions(workspace, { agent: name, home });
      const getPredictedPaths = (...statuses: string[]) =>
        files
          .filter(({ status }) => statuses.includes(status))
          .map(({ path }) => relative(home, resolve(workspace, path.replace(/^~/, home))))
          .filter((path) => !links?.[path] && other?.[path] !== '')
          .sort();

      const { requests } = await serveModel(name, [
        { kind: 'read', path: join(home, 'shop/pkg/a.ts') },
      ]);
      await runCli(name, { workspace, home, logFile: join(createTempDirectory(), 'log') });

      expect(requests).toHaveLength(2);
      expect(extractMarkers('START', requests[0]!.body)).toEqual(
        getPredictedPaths('loaded', 'cut-off'),
      );
      expect(extractMarkers('END', requests[0]!.body)).toEqual(getPredictedPaths('loaded'));
      expect(extractMarkers('START', requests[1]!.body)).toEqual(
        getPredictedPaths('loaded', 'cut-off', 'on-demand'),
      );
    },
  );
});
