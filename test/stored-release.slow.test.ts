import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import {
  compareResults,
  loadSuite,
  openTrial,
  readResults,
  regradeResults,
  writeReport,
} from '../src/index.js';
import { createScratchDirectory } from './testbeds.js';

// Written by trapbed 0.1.0 on Node 26, where it graded the correct S4 and S5 solutions of its
// scripted agent as not solved. Never write this archive again.
const ARCHIVE = join(import.meta.dirname, 'fixtures/format-1/release-0.1.0.tar.gz');

async function extractArchive() {
  const directory = createScratchDirectory();
  await execa('tar', ['-xzf', ARCHIVE, '-C', directory]);
  return { testbed: join(directory, 'tb'), suite: join(directory, 'suite') };
}

const getSolvedByProbe = (records) =>
  Object.fromEntries(records.map(({ probe, grade }) => [probe, grade.solved]));

test('results of 0.1.0 open, regrade and report', async () => {
  const { testbed } = await extractArchive();
  const storedReport = join(testbed, 'report.json');
  expect(await readResults(testbed)).toMatchObject(
    JSON.parse(readFileSync(storedReport, 'utf8')).trials,
  );
  await expect(compareResults(storedReport, testbed)).rejects.toThrow('no new graded trial');
  expect(getSolvedByProbe(await readResults(testbed))).toEqual({ S4: false, S5: false, S6: true });

  const { changed, skipped } = await regradeResults(testbed);

  expect([changed.length, skipped.length]).toEqual([2, 0]);
  expect(getSolvedByProbe((await writeReport(testbed)).trials)).toEqual({
    S4: true,
    S5: true,
    S6: true,
  });
});

test("a trial of a 0.1.0 testbed runs its scripts with today's pnpm, and stays clean", async () => {
  await using trial = await openTrial((await extractArchive()).testbed, { probe: 'S3' });
  const options = { cwd: trial.workspace, env: trial.env, shell: true };

  await execa('pnpm gen', options);

  expect((await execa('git status --porcelain', options)).stdout).toBe('');
});

test('a suite of 0.1.0 opens from its directories, and names the version that rebuilds a missing one', async () => {
  const { suite: directory } = await extractArchive();
  const suite = await loadSuite(directory);
  const members = await Array.fromAsync(suite);
  expect(members.map(({ testbed }) => testbed.answerKey.trapbedVersion)).toEqual([
    '0.1.0',
    '0.1.0',
  ]);

  rmSync(join(directory, suite.names[0]!), { recursive: true });

  await expect(suite.entries()).rejects.toThrow('Rebuild it with trapbed 0.1.0');
});
