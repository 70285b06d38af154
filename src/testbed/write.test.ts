import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createScratchDirectory } from '../../test/testbeds.js';
import { generateTestbed, loadTestbed } from '../index.js';

const testbed = await generateTestbed({ traps: ['S3'] });
const noGit = await generateTestbed({ traps: ['S3'], git: false });
const runGit = (dir, ...args) =>
  execFileSync('git', ['-C', join(dir, 'testbed'), ...args], { encoding: 'utf8' });
const writeToTemp = async (source = noGit) =>
  (await source.write(join(createScratchDirectory(), '試験 bed'))).dir;

afterEach(() => vi.unstubAllEnvs());

describe('writing', () => {
  test('creates a clean repository with history, which loads unchanged', async () => {
    const dir = await writeToTemp(testbed);
    const loaded = await loadTestbed(dir);

    expect(runGit(dir, 'status', '--porcelain')).toBe('');
    expect(new Set(runGit(dir, 'log', '--format=%ae').trim().split('\n')).size).toBeGreaterThan(2);
    expect(loaded.files).toEqual(testbed.files);
    expect(loaded.answerKey).toEqual(testbed.answerKey);
    expect(loaded.kit).toEqual(testbed.kit);
    const copy = await writeToTemp(loaded);
    expect(runGit(copy, 'rev-parse', 'HEAD')).toBe(runGit(dir, 'rev-parse', 'HEAD'));
  });

  test('writes through a symlink to an empty directory', async () => {
    const [real, link] = [createScratchDirectory(), join(createScratchDirectory(), 'link')];
    symlinkSync(real, link);
    await noGit.write(link);

    expect(readdirSync(real).sort()).toEqual(['experiment', 'testbed']);
    expect(existsSync(join(real, 'testbed/.git'))).toBe(false);
  });

  test('rejects a file, a path under a file, and a non-empty directory, even with force', async () => {
    const dir = createScratchDirectory();
    writeFileSync(join(dir, 'notes.txt'), 'mine');

    await expect(noGit.write(join(dir, 'notes.txt'))).rejects.toThrow('not a directory.');
    await expect(noGit.write(join(dir, 'notes.txt/below'))).rejects.toThrow('Cannot write to');
    await expect(noGit.write(dir, { force: true })).rejects.toThrow('it contains notes.txt');
    expect(readdirSync(dir)).toEqual(['notes.txt']);
  });

  test('replaces an unchanged testbed only with force', async () => {
    const dir = await writeToTemp(testbed);
    const other = await generateTestbed({ traps: [], seed: 2, git: false });

    await expect(other.write(dir)).rejects.toThrow('--force');
    await other.write(dir, { force: true });
    expect((await loadTestbed(dir)).files).toEqual(other.files);
  });

  test.each([
    ['results/one/record.json', 'results'],
    ['testbed/README.md', 'a changed file'],
    ['testbed/.env.local', 'an ignored file'],
    ['testbed/.git/refs/heads/mine', 'a branch'],
    ['testbed/.git/hooks/pre-push', 'a hook'],
    ['experiment/variants/MINE.md', 'a variant'],
  ])('never replaces %s, %s', async (path) => {
    const dir = await writeToTemp(testbed);
    mkdirSync(join(dir, path, '..'), { recursive: true });
    appendFileSync(join(dir, path), 'mine');

    await expect(noGit.write(dir, { force: true })).rejects.toThrow(path);
    expect(readFileSync(join(dir, path), 'utf8')).toContain('mine');
  });

  test('leaves no files when interrupted, or when git is missing', async () => {
    const dir = createScratchDirectory();
    const controller = new AbortController();
    const onProgress = () => setImmediate(() => controller.abort());
    const options = { signal: controller.signal, onProgress };

    await expect(testbed.write(join(dir, 'a/b'), options)).rejects.toThrow('aborted');
    vi.stubEnv('PATH', dir);
    await expect(testbed.write(join(dir, 'a/b'))).rejects.toThrow('git was not found');
    expect(readdirSync(dir)).toEqual([]);
  });
});

describe('loading', () => {
  const KEY = 'experiment/answer-key.json';
  const editFile = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

  test.each([
    [KEY, (text) => text.slice(0, 200), 'is damaged'],
    [KEY, (text) => text.replace('"formatVersion": 1', '"formatVersion": 2'), 'newer version'],
    [
      KEY,
      (text) => text.replace('"control": false', '"control": 3'),
      'damaged at probes[0].control',
    ],
    ['testbed/README.md', (text) => `${text}more`, 'no longer matches its key: README.md'],
  ])('reports the error in %s', async (path, change, message) => {
    const dir = await writeToTemp();
    editFile(join(dir, path), change);

    await expect(loadTestbed(dir)).rejects.toThrow(message);
  });

  test('reports a missing directory and a missing patch', async () => {
    const dir = await writeToTemp();
    rmSync(join(dir, 'experiment/solutions/S3/reference.patch'));

    await expect(loadTestbed(join(dir, 'nowhere'))).rejects.toThrow('there is no such directory');
    await expect(loadTestbed(dir)).rejects.toThrow('is missing solutions/S3/reference.patch');
  });

  test('accepts CRLF, a BOM and node_modules', async () => {
    const dir = await writeToTemp();
    for (const path of [KEY, 'testbed/README.md']) {
      editFile(join(dir, path), (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    }
    mkdirSync(join(dir, 'testbed/node_modules'));
    writeFileSync(join(dir, 'testbed/node_modules/.modules.yaml'), '');

    expect((await loadTestbed(dir)).files).toEqual(noGit.files);
  });
});
