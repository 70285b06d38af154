import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { runCli } from '../../test/cli.js';
import { createScratchDirectory } from '../../test/testbeds.js';

test('generate prints a summary and the next commands', async () => {
  const cwd = createScratchDirectory();
  const args = ['generate', '--traps', 's3, S7', '--option', 'S3.hint=none', '--no-git'];
  const { stdout, exitCode } = await runCli(args, { cwd });
  const [name] = readdirSync(join(cwd, 'generated'));

  expect(exitCode).toBe(0);
  expect(stdout).toContain('S7  A ticket that stale notes contradict');
  expect(stdout).toContain(`trapbed verify generated/${name}`);
  const repository = join(cwd, 'generated', name!, 'testbed');
  expect(existsSync(join(repository, 'packages/shared/src/api-types.ts'))).toBe(true);
});

test('list --json is one document', async () => {
  const { traps, domains } = JSON.parse((await runCli(['list', '--json'])).stdout);

  expect(traps.map(({ id }) => id)).toEqual(['S1', 'S2', 'S3', 'S4', 'S5', 'S6', 'S7']);
  expect(domains.map(({ id }) => id)).toEqual(['meeting-rooms', 'logistics', 'clinic']);
});

test.each([
  [['generate', '--traps', 'S9'], 'Valid: S1, S2'],
  [['generate', '--traps', 'constructor'], 'Valid: S1, S2'],
  [['generate', '--scale', '-1'], 'from 50 to 5000'],
  [['generate', '--option', 'hint'], 'trap.name=value'],
  [['generate', '--colour'], 'Valid: --scale'],
  [['generate', '--out', ''], 'directory'],
  [['generate', '--traps', 'S3', 'S7'], 'Unexpected "S7". Put commas'],
  [['generate', '--traps', 'S3、S9'], 'trap "S9"'],
  [['verify', 'here', '--timeout', '3m'], 'Not a number'],
  [['run', 'here', '--agent', 'claude', '--env', 'MY_KEY'], '--env needs a command'],
  [['genrate'], 'Did you mean generate?'],
  [['verify', 'nowhere'], 'there is no such directory'],
])('%j exits 2 with its cause, and writes nothing', async (args, message) => {
  const cwd = createScratchDirectory();
  const { stderr, stdout, exitCode } = await runCli([...args, '--json'], { cwd });

  expect(exitCode).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(JSON.parse(stdout).error).toContain(message);
  expect(readdirSync(cwd)).toEqual([]);
});

test('SIGINT during a write leaves no files', async () => {
  const cwd = createScratchDirectory();
  const child = runCli(['generate', '--scale', '600', '--out', 'a/b'], { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, 'a/b')), { timeout: 60_000, interval: 5 });
  child.kill('SIGINT');

  expect(await child).toMatchObject({
    exitCode: 130,
    stderr: expect.stringContaining('Interrupted'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test('the bytes and commit ids do not depend on time zone, locale or git settings', async () => {
  const cwd = createScratchDirectory();
  const home = join(cwd, 'home');
  mkdirSync(join(home, 'template/hooks'), { recursive: true });
  writeFileSync(join(home, 'template/hooks/post-checkout'), 'exit 1');
  writeFileSync(
    join(home, '.gitconfig'),
    `[core]\nautocrlf = true\n[commit]\ngpgsign = true\n[init]\ndefaultBranch = trunk\ntemplateDir = ${home}/template\n`,
  );
  const unusualEnv = {
    HOME: home,
    TZ: 'Pacific/Kiritimati',
    LANG: 'tr_TR.UTF-8',
    LC_ALL: 'tr_TR.UTF-8',
    GIT_DIR: join(cwd, 'elsewhere'),
    GIT_INDEX_FILE: join(cwd, 'index'),
    GIT_AUTHOR_NAME: 'Someone',
    GIT_DEFAULT_HASH: 'sha256',
  };
  const generateManifest = async (out, env) => {
    await runCli(['generate', '--scale', 'large', '--seed', '11', '--out', out], { cwd, env });
    // The manifest has the hash of every file, and of the branch that holds the last commit's id.
    return readFileSync(join(cwd, out, 'experiment/manifest.json'), 'utf8');
  };
  const expected = await generateManifest('a', { TZ: 'America/Los_Angeles', LC_ALL: 'C' });

  expect(expected).toContain('testbed/.git/refs/heads/main');
  expect(await generateManifest('b', unusualEnv)).toBe(expected);
  const status = await execa('git', ['status', '--porcelain'], { cwd: join(cwd, 'b/testbed') });
  expect(status.stdout).toBe('');
  expect(readdirSync(cwd).sort()).toEqual(['a', 'b', 'home']);
});
