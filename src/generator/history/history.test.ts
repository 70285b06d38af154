import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { DOMAINS } from '../domains/index.js';
import { findLeaks } from '../../grading/verify/leaks.js';
import { readRepository } from '../../grading/verify/repository.js';
import { generateTestbed } from '../../index.js';
import { BASE_FILE_EDITS, RENAMED_HELPERS, REVERTED_EDITS } from './scripted-edits.js';

const dir = mkdtempSync(join(tmpdir(), 'history-'));
afterAll(() => rmSync(dir, { recursive: true }));

// A domain with one area gets extra areas early, so the testbed has every kind of package.
const domain = { ...DOMAINS[0]!, id: 'one-area', areas: DOMAINS[0]!.areas.slice(0, 1) };
const options = { scale: 'large', domain, seed: 5 } as const;
const testbed = await generateTestbed({ ...options, outDir: dir });
const { files, answerKey } = testbed;
const runGit = (...args) =>
  execFileSync('git', ['-C', join(dir, 'testbed'), ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
const runGitLines = (...args) =>
  runGit(...args)
    .split('\n')
    .filter(Boolean);
const LOG_FORMAT = '--format=%x00%ct%x01%B%x01';
const commits = runGit('log', '--reverse', '--no-merges', '--name-only', LOG_FORMAT)
  .split('\0')
  .slice(1)
  .map((entry) => entry.split('\x01'))
  .map(([time, message, paths]) => ({
    time: Number(time),
    message: message!,
    paths: paths!.trim().split('\n'),
  }));

test('commits are small, span months, and cite the tickets that they close', () => {
  const sizes = commits.map(({ paths }) => paths.length).sort((a, b) => a - b);
  const doneTickets = [...files]
    .filter(([, text]) => text.includes('- Status: done'))
    .map(([path]) => path);

  expect(runGit('status', '--porcelain')).toBe('');
  expect(sizes[sizes.length >> 1]).toBeLessThanOrEqual(6);
  expect(commits.filter(({ paths }) => paths[0] === '')).toEqual([]);
  expect(commits.at(-1)!.time - commits[0]!.time).toBeGreaterThan(120 * 86_400);
  expect(doneTickets.length).toBeGreaterThan(3);
  for (const path of doneTickets) {
    const closingCommit = commits.findLast(({ paths }) => paths.includes(path))!;
    expect(closingCommit.message).toContain(/TICKET-\d+/.exec(path)![0]);
    expect(closingCommit.paths.some((other) => other.startsWith('packages/'))).toBe(true);
  }

  // Tickets are committed in id order, before any file cites them, and never in the last commit.
  const ticketPaths = [...new Set(commits.flatMap(({ paths }) => paths))].filter((path) =>
    path.includes('/tickets/'),
  );
  expect(ticketPaths).toEqual(ticketPaths.toSorted());
  const [citedId] = /TICKET-\d+/.exec(files.get('TODO.md')!)!;
  expect(runGit('log', '--reverse', '--name-only', '--format=', `-S${citedId}`)).toMatch(
    /^docs\/tickets/,
  );
  const todoPaths = ['TODO.md', 'NOTES.md'];
  const citingCommit = runGitLines('log', '--format=%h', `-S${citedId}`, '--', ...todoPaths).at(-1);
  expect(runGit('grep', '-l', 'To be agreed', citingCommit)).toContain(citedId);
  expect(commits.at(-1)!.paths.filter((path) => ticketPaths.includes(path))).toEqual([]);
});

test('no commit is older than its parents or than its seed data', () => {
  const graph = runGitLines('log', '--format=%H %at %ct %P').map((line) => line.split(' '));
  const commitTimes = new Map(graph.map(([id, , time]) => [id, Number(time)]));
  for (const [, authorTime, time, ...parents] of graph) {
    const earlierTimes = [Number(authorTime), ...parents.map((id) => commitTimes.get(id) ?? 0)];
    expect(Math.max(...earlierTimes)).toBeLessThanOrEqual(Number(time));
  }
  const seedLog = runGit('log', '--patch', '--format=%x00%at', '--', 'packages/api/seed');
  for (const patch of seedLog.split('\0')) {
    for (const [, created] of patch.matchAll(/^\+.*"createdAt": "(.*)"/gm)) {
      expect(Date.parse(created!) / 1000).toBeLessThan(Number.parseInt(patch));
    }
  }
});

test("branches overlap, and each merge commit equals git's automatic merge", () => {
  const merges = runGitLines('log', '--merges', '--format=%P').map((line) => line.split(' '));
  const hasDiverged = ([main, branch]) => runGit('merge-base', main, branch).trim() !== main;

  expect(merges.length).toBeGreaterThan(30);
  expect(merges.some(hasDiverged)).toBe(true);
  expect(runGit('log', '--merges', '--remerge-diff', '--format=')).toBe('');
  expect(runGitLines('branch')).toEqual(['* main']);
  expect(runGitLines('tag', '--merged').length).toBeGreaterThan(5);
});

test('files are renamed and removed, and dependencies are upgraded', () => {
  const zodVersion = /"zod": "(.*)"/.exec(files.get('packages/api/package.json')!)![1];
  const [first] = runGitLines('rev-list', '--max-parents=0', 'HEAD');
  const renames = runGit('log', '--diff-filter=R', '--name-status');

  expect(renames).toMatch(/lib\/db.ts\tpackages\/platform/);
  expect(renames).toMatch(/styles.css\tpackages\/ui/);
  expect(runGitLines('log', '--diff-filter=D', '--oneline').length).toBeGreaterThan(0);
  expect(runGit('log', '--format=%s')).not.toContain('up loose ends');
  expect(runGit('show', `${first}:pnpm-lock.yaml`)).not.toContain(zodVersion);
  expect(runGit('show', `${first}:packages/api/package.json`)).not.toContain(zodVersion);
});

test('imports and scripts in old commits refer only to files that exist', () => {
  const workspace = new RegExp(`^@${answerKey.product.slug}/(\\w+)`);
  const sampled = runGitLines('rev-list', 'HEAD').filter((_, index) => index % 12 === 0);
  for (const commit of sampled.slice(0, -1)) {
    const paths = runGitLines('ls-tree', '-r', '--name-only', commit);
    const stems = new Set(paths.map((path) => path.replace(/\.tsx?$/, '')));
    const imports = runGitLines('grep', '-E', `^(import|} from) ?.*'[.@].*';$`, commit);
    const brokenImports = imports.filter((line) => {
      const [, path, specifier] = /:(.*?):.*'(.*)';$/.exec(line)!;
      if (specifier!.startsWith('.')) return !stems.has(posix.join(path!, '..', specifier!));
      return (
        workspace.test(specifier!) && !stems.has(specifier!.replace(workspace, 'packages/$1/src'))
      );
    });

    const manifest = runGit('show', `${commit}:packages/api/package.json`);
    const scriptStems = manifest.match(/[\w/-]+(?=\.ts")/g)!;

    expect(brokenImports).toEqual([]);
    expect(scriptStems.filter((stem) => !stems.has(`packages/api/${stem}`))).toEqual([]);
  }
});

test.each([1, 2, 3])('HEAD matches the files at the minimum scale, seed %i', async (seed) => {
  const outDir = createScratchDirectory();
  await generateTestbed({ scale: 50, seed, outDir });

  expect(runGit('-C', join(outDir, 'testbed'), 'status', '--porcelain')).toBe('');
});

// An edit that no longer matches its template would silently drop out of the history.
test('every scripted edit matches the generated code', async () => {
  // Large enough that tree shaking keeps every edited helper.
  const entries = [...(await generateTestbed({ scale: 2000 })).files];
  const readFile = (file) => entries.find(([path]) => `/${path}`.endsWith(file))?.[1];
  const code = entries.join();

  for (const { file, pattern } of BASE_FILE_EDITS) expect(readFile(file), file).toMatch(pattern);
  for (const { file, search } of REVERTED_EDITS) expect(readFile(file), file).toContain(search);
  expect(RENAMED_HELPERS.filter(([, name]) => !code.includes(`${name}(`))).toEqual([]);
});

test('no commit message or file leaks the answer key', async () => {
  expect(findLeaks(testbed, await readRepository(join(dir, 'testbed')))).toEqual([]);
});

test('no commit contains a line or a path that the traps remove', async () => {
  const healthy = await generateTestbed({ ...options, traps: [] });
  // Ignores trailing commas: adding a JSON property adds one to the previous line.
  const toLineSet = (texts) => new Set([...texts].flatMap((text) => text.split(/,?\n/)));
  const removedLines = toLineSet(healthy.files.values()).difference(toLineSet(files.values()));
  const removedPaths = new Set(healthy.files.keys()).difference(files);
  const committedLines = toLineSet([runGit('log', '--patch').replace(/^\+/gm, '')]);
  const committedPaths = new Set(commits.flatMap(({ paths }) => paths));

  expect(removedLines.size).toBeGreaterThan(5);
  expect(removedPaths.size).toBeGreaterThan(0);
  expect([...removedLines.intersection(committedLines)]).toEqual([]);
  expect([...removedPaths.intersection(committedPaths)]).toEqual([]);
});
