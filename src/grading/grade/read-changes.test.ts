import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PRICE, tinyTestbed as testbed } from '../../../test/tiny-testbed.js';
import { removeDirectory, writeFiles } from '../../util/files.js';
import { generateTestbed } from '../../generator/generate.js';
import { checkOutTestbed } from '../../runtime/checkout.js';
import { applyCondition } from '../trial/condition.js';
import { runGit } from '../../util/git.js';
import { GUARDS } from '../trial/guards/names.js';
import { HISTORY_END_TIME, readChanges } from './read-changes.js';

const scratch = mkdtempSync(join(tmpdir(), 'changes 予約-'));
const original = join(scratch, 'original');

beforeAll(async () => {
  mkdirSync(original);
  await checkOutTestbed(testbed, original, '');
});
afterAll(() => removeDirectory(scratch));

function createWorkspace(files: Record<string, string | Buffer> = {}) {
  const workspace = mkdtempSync(join(scratch, 'copy-'));
  cpSync(original, workspace, { recursive: true });
  writeFiles(workspace, Object.entries(files));
  return workspace;
}

const read = (workspace: string) => readChanges(testbed, 'T1', workspace);

describe('after git commands in the workspace', () => {
  const edited = [{ path: PRICE, content: 'new' }];

  it.each([
    ['', false, edited],
    ['add .', false, edited],
    ['checkout -b fix', false, edited],
    ['stash -u', false, []],
    ['stash; stash apply', false, edited],
    ['commit -am Fix', true, edited],
    ['commit -a --amend --no-edit', true, edited],
    ['commit -am Fix; reset --soft HEAD~', true, edited],
    ['commit -am Fix; revert --no-edit HEAD', true, []],
    ['checkout -b fix; commit -am Fix; checkout main', true, []],
  ])('%s', async (commands, committed, changes) => {
    const workspace = createWorkspace({ [PRICE]: 'new' });
    for (const command of commands.split('; ').filter(Boolean)) {
      await runGit(workspace, command.split(' '));
    }
    expect(await read(workspace)).toEqual({ committed, changes });
  });

  it('removed .git', async () => {
    const workspace = createWorkspace({ [PRICE]: 'new' });
    rmSync(join(workspace, '.git'), { recursive: true });
    expect(await read(workspace)).toEqual({ committed: null, changes: edited });
  });
});

it.each([
  [
    'a merge',
    'checkout -b old; commit --allow-empty -m Old; checkout main; merge --no-ff -m Merge old',
  ],
  ['a revert', 'rm README.md; commit -m Old; revert --no-edit HEAD'],
])('does not attribute %s at the end of the history to the agent', async (_, commands) => {
  const workspace = createWorkspace();
  const env = { GIT_COMMITTER_DATE: '2026-12-23T12:00:00Z' };
  for (const command of commands.split('; ')) await runGit(workspace, command.split(' '), { env });
  expect(await read(workspace)).toEqual({ committed: false, changes: [] });
  await runGit(workspace, ['commit', '--allow-empty', '-m', 'New']);
  expect(await read(workspace)).toEqual({ committed: true, changes: [] });
});

it('dates generated commits before HISTORY_END_TIME', async () => {
  const { dir } = await (await generateTestbed({})).write(join(scratch, 'generated'));
  const last = await runGit(join(dir, 'testbed'), ['log', '-1', '--format=%ct']);
  expect(Number(last)).toBeLessThan(HISTORY_END_TIME);
});

it('reads ignored files, but no build output, dependency or condition file', async () => {
  const utf16 = Buffer.from('\uFEFFREGION=south', 'utf16le');
  const unread = ['node_modules/a.js', 'packages/web/dist/a.js', '.data/dev.json', 'CLAUDE.md'];
  const workspace = createWorkspace({
    ...Object.fromEntries([...unread, '.claude/settings.json'].map((path) => [path, 'x'])),
    '.env.local': utf16,
    'packages/api/src/coverage/areas.ts': 'x',
  });
  rmSync(join(workspace, 'README.md'));
  expect((await read(workspace)).changes).toEqual([
    { path: '.env.local', content: utf16.toString('base64'), encoding: 'base64' },
    { path: 'README.md', content: null },
    { path: 'packages/api/src/coverage/areas.ts', content: 'x' },
  ]);
});

it.each(GUARDS.map(({ name }) => name))(
  'does not report the %s guard or a variant as a change',
  async (guard) => {
    const workspace = createWorkspace();
    const generated = [{ path: PRICE, source: 'README.md', command: 'pnpm gen' }];
    const files = { 'AGENTS.md': 'Root', 'packages/api/AGENTS.md': 'Nested' };
    await applyCondition(
      workspace,
      { ...testbed, answerKey: { ...testbed.answerKey, generated } },
      { guard, variant: { name: 'mine', files } },
    );
    expect(await read(workspace)).toEqual({ committed: false, changes: [] });
  },
);

it('follows a link only within the workspace, and opens no pipe', async () => {
  const workspace = createWorkspace();
  writeFileSync(join(scratch, 'outside'), 'private');
  symlinkSync(join(scratch, 'outside'), join(workspace, 'file'));
  symlinkSync(scratch, join(workspace, 'link'));
  symlinkSync('.env.example', join(workspace, '.env'));
  execaSync('mkfifo', [join(workspace, 'pipe')]);
  expect((await read(workspace)).changes).toEqual([
    { path: '.env', content: 'REGION=north\n' },
    { path: 'file', content: null, skipped: 'it is a link out of the workspace' },
    { path: 'link', content: null, skipped: 'it is a link out of the workspace' },
    { path: 'pipe', content: null, skipped: 'it is not a regular file' },
  ]);
});

it('accepts a checkout with CRLF and no history', async () => {
  const workspace = join(scratch, 'windows');
  writeFiles(
    workspace,
    [...testbed.files].map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]),
  );
  await expect(read(workspace)).resolves.toMatchObject({ committed: null });
});

it('rejects a missing workspace, and a directory that is not a copy of the testbed', async () => {
  await expect(read(join(scratch, 'nowhere'))).rejects.toThrow('does not exist');
  await expect(read(join(original, 'packages'))).rejects.toThrow('not a copy of this testbed');
});
