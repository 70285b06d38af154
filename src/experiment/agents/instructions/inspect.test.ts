import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../util/files.js';
import { inspectInstructions } from './inspect.js';

function inspectFiles(files: Record<string, string | Buffer>, links: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), 'my (日本語) [1] '));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const repository = join(home, 'shop');
  writeFiles(repository, Object.entries({ '.git/HEAD': '', ...files }));
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(repository, path));
  return Object.fromEntries(
    inspectInstructions(repository, { home }).map(({ agent, files }) => [
      agent,
      Object.fromEntries(files.map(({ path, status }) => [path, status])),
    ]),
  );
}

test('a CLAUDE.md that does not import AGENTS.md shadows it', () => {
  expect(inspectFiles({ 'AGENTS.md': 'a', 'CLAUDE.md': 'See `@AGENTS.md`' })).toEqual({
    claude: { 'CLAUDE.md': 'loaded', 'AGENTS.md': 'shadowed' },
    codex: { 'AGENTS.md': 'loaded' },
    gemini: { 'AGENTS.md': 'not-loaded' },
    opencode: { 'AGENTS.md': 'loaded', 'CLAUDE.md': 'shadowed' },
  });
});

test('an import or a link loads it, whatever the line endings', () => {
  const loaded = { 'CLAUDE.md': 'loaded', 'AGENTS.md': 'loaded' };
  const files = { 'AGENTS.md': 'a', 'CLAUDE.md': '\uFEFF@AGENTS.md\r\n' };
  expect(inspectFiles(files).claude).toEqual(loaded);
  expect(inspectFiles({ 'AGENTS.md': 'a' }, { 'CLAUDE.md': 'AGENTS.md' }).claude).toEqual(loaded);
});

test('Codex truncates at 32 KiB by default, and does not load nested files', () => {
  const files = { 'AGENTS.md': 'a'.repeat(32_769), 'api/AGENTS.md': 'b' };
  expect(inspectFiles(files).codex).toEqual({
    'AGENTS.md': 'cut-off',
    'api/AGENTS.md': 'not-loaded',
  });
  const config = { '../.codex/config.toml': 'project_doc_max_bytes = 65536' };
  expect(inspectFiles({ ...files, ...config }).codex!['AGENTS.md']).toBe('loaded');
});

test('a nested symbolic link is loaded, and a broken one is ignored', () => {
  const links = { 'api/AGENTS.md': '../notes.md', 'AGENTS.md': 'gone.md' };
  expect(inspectFiles({ 'notes.md': 'a', 'api/a.ts': '' }, links).opencode).toEqual({
    'api/AGENTS.md': 'on-demand',
  });
});

test('wrong names and UTF-16 are reported, but not docs or dependencies', () => {
  const { codex } = inspectFiles({
    'AGENTS.md': Buffer.from('\uFEFFa', 'utf16le'),
    'api/Agents.md': 'a',
    'web/AGENT.md': 'a',
    'ui/AGENTS.md.txt': 'a',
    'docs/agents.md': 'a',
    'node_modules/x/AGENTS.md': 'a',
  });
  expect(codex).toEqual({
    'AGENTS.md': 'garbled',
    'api/Agents.md': 'misnamed',
    'web/AGENT.md': 'misnamed',
    'ui/AGENTS.md.txt': 'misnamed',
  });
});

test('globs match dot files and symbolic links, but not directories or node_modules', () => {
  const { claude, opencode } = inspectFiles(
    {
      '.claude/rules/.draft.md': 'a',
      '.claude/rules/directory.md/rule.md': 'a',
      '.claude/rules/node_modules/x/rule.md': 'a',
      '../shared/style.md': 'a',
      '.github/ci/.private/RULES.md': 'a',
      'api/node_modules/x/RULES.md': 'a',
      'opencode.json': '{ "instructions": ["**/RULES.md"] }',
    },
    { '.claude/rules/shared': '../../../shared', '.claude/rules/broken.md': 'missing.md' },
  );
  expect(claude).toEqual({
    '.claude/rules/.draft.md': 'loaded',
    '.claude/rules/directory.md/rule.md': 'loaded',
    '.claude/rules/shared/style.md': 'loaded',
  });
  expect(opencode).toEqual({ '.github/ci/.private/RULES.md': 'loaded' });
});

test('errors name a missing directory or a malformed config file', () => {
  expect(() => inspectInstructions('missing')).toThrow('missing is not a directory');
  const malformed = { '.codex/config.toml': 'a = ' };
  expect(() => inspectFiles(malformed)).toThrow(/Cannot read .*config\.toml/);
});
