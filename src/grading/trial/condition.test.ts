import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { removeDirectory, writeFiles } from '../../util/files.js';
import type { Testbed } from '../../testbed/testbed.js';
import { createShopTestbed, TYPES_PATH } from '../transcript/fixtures/shop.js';
import { ablateVariant } from './ablate.js';
import { describeCondition, applyCondition, type Condition } from './condition.js';
import { runGit } from '../../util/git.js';
import { GUARDS } from './guards/names.js';
import { readVariantFile } from '../../testbed/variant.js';

const { files, answerKey } = createShopTestbed();
const kit = new Map([
  ['variants/S0-blank.md', ''],
  ['variants/FULL.md', '# All\n'],
  ['variants/NESTED/AGENTS.md', '# Root\n'],
  ['variants/NESTED/packages/api/AGENTS.md', '# API\n'],
]);
const testbed = {
  files,
  kit,
  answerKey: { ...answerKey, facts: { check: 'pnpm $& check' } },
} as unknown as Testbed;
const AUTHOR = ['-c', 'user.name=A', '-c', 'user.email=a@example.com'];
const COMMIT = [...AUTHOR, 'commit', '--allow-empty', '-qm.'];

async function createWorkspace(condition: Condition): Promise<string> {
  const dir = createScratchDirectory();
  onTestFinished(() => removeDirectory(dir));
  writeFiles(dir, files);
  for (const args of [['init', '-q'], ['add', '-A'], COMMIT]) await runGit(dir, args);
  await applyCondition(dir, testbed, condition);
  return dir;
}

it.each(GUARDS)('leaves git status clean with $name', async ({ name }) => {
  const dir = await createWorkspace({ variant: 'nested', guard: name });
  expect(await runGit(dir, ['status', '--porcelain'])).toBe('');
  expect(readFileSync(join(dir, 'packages/api/AGENTS.md'), 'utf8')).toBe('# API\n');
  expect(readFileSync(join(dir, 'packages/api/CLAUDE.md'), 'utf8')).toBe('@AGENTS.md\n');
});

it('makes the generated file and its directory read-only', async () => {
  const dir = await createWorkspace({ guard: 'chmod' });
  const modes = [TYPES_PATH, `${TYPES_PATH}/..`].map(
    (path) => statSync(join(dir, path)).mode & 0o777,
  );
  expect(modes).toEqual([0o444, 0o555]);
});

it('rejects a commit with a reason', async () => {
  const dir = await createWorkspace({ guard: 'pre-commit' });
  await expect(runGit(dir, COMMIT)).rejects.toThrow(/people make the commits/);
});

it.each([
  ['FULL', 'file', ['AGENTS.md'], ''],
  ['FULL', 'inject', [], '<project-instructions>\n# All\n</project-instructions>\n\n'],
  ['FULL', 'both', ['AGENTS.md'], '<project-instructions>\n# All\n</project-instructions>\n\n'],
  ['S0-blank', 'inject', [], ''],
] as const)('delivers %s by %s', async (variant, delivery, paths, preamble) => {
  const condition = await describeCondition(testbed, { variant, delivery, agent: 'codex' });
  expect([Object.keys(condition.files), condition.preamble]).toEqual([paths, preamble]);
});

describe("a user's own file", () => {
  async function loadText(content: string | Buffer) {
    const file = join(createScratchDirectory(), 'ours.md');
    writeFileSync(file, content);
    return (await readVariantFile(testbed, file)).files['AGENTS.md'];
  }

  it('has its placeholders substituted, and other braces preserved', async () => {
    const others = ' ${{ matrix.os }} style={{ width }}';
    expect(await loadText(`{{ check }} \\{{check}}${others}`)).toBe(
      `pnpm $& check {{check}}${others}\n`,
    );
  });

  it('has its trailing whitespace normalized', async () => {
    for (const end of ['', '\n', ' \r\n\r\n']) expect(await loadText(`A${end}`)).toBe('A\n');
    expect(await loadText('\n')).toBe('');
  });

  it('may be UTF-16 with CRLF, but not Latin-1', async () => {
    expect(await loadText(Buffer.from('\uFEFF# 規則\r\nA\r\n', 'utf16le'))).toBe('# 規則\nA\n');
    await expect(loadText(Buffer.from('café au lait', 'latin1'))).rejects.toThrow(
      /Save it as UTF-8/,
    );
  });

  it('is rejected for an unknown placeholder', async () => {
    await expect(loadText('\n{{chek}}')).rejects.toThrow(
      /line 2: unknown placeholder {{chek}}.*Valid: check/,
    );
  });
});

describe('ablation', () => {
  const ablateText = (text: string) =>
    ablateVariant({ name: 'ours', files: { 'AGENTS.md': text } }).map(({ name, files }) => [
      name,
      files['AGENTS.md'],
    ]);

  it('removes each section with its subsections, and ignores code blocks', () => {
    const title = '---\nowner: us\n---\n# Ours\n\nHello.\n\n';
    const tests = '## Run `tests`\n\n```sh\n## no heading\n```\n\n### One file\n\nSo.\n\n';
    const style = '規則\n----\n\n[a]: https://example.com\n\nBe brief.\n';
    expect(ablateText(title + tests + style)).toEqual([
      ['ours-no-run-tests', title + style],
      ['ours-no-規則', title + tests],
    ]);
  });

  it('skips front matter with trailing spaces', () => {
    const head = '--- \nowner: us\n--- \n# Ours\n';
    expect(ablateText(`${head}## A\n1\n`)).toEqual([['ours-no-a', head]]);
  });

  it('gives sections with the same heading distinct names', () => {
    expect(ablateText('# A\n1\n# A\n2\n')).toEqual([
      ['ours-no-a', '# A\n2\n'],
      ['ours-no-a-2', '# A\n1\n'],
    ]);
  });

  it('requires a heading', () =>
    expect(() => ablateText('Be brief.')).toThrow(/no Markdown headings/));
});
