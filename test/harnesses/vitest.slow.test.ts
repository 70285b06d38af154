import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { writeFiles } from '../../src/util/files.js';
import { createPackageCopy, PROJECT } from './package.js';

const { dir, root } = createPackageCopy();

const testFile = (solved: boolean) => `import { trialTest } from 'trapbed/vitest';
import { expect } from 'vitest';

const test = trialTest({ traps: ['S6'] }, { probe: 'S6' });

test('grades', async ({ trial, task }) => {
  expect(task.timeout).toBe(900_000);
  if (${solved}) trial.applySolution();
  expect((await trial.grade()).solved).toBe(${solved});
});
`;

it("serves a user's parallel workers from one cold cache, with no vitest settings", async () => {
  const [project, cache] = [join(dir, 'project'), join(dir, 'cache')];
  writeFiles(project, [
    ['package.json', '{"type":"module"}'],
    ['solved.test.js', testFile(true)],
    ['untouched.test.js', testFile(false)],
    ['node_modules/.keep', ''],
  ]);
  symlinkSync(root, join(project, 'node_modules/trapbed'));
  symlinkSync(join(PROJECT, 'node_modules/vitest'), join(project, 'node_modules/vitest'));
  await execa(
    join(PROJECT, 'node_modules/.bin/vitest'),
    ['run', '--maxWorkers=2', '--reporter=json', '--outputFile=report.json'],
    { cwd: project, env: { TRAPBED_CACHE_DIR: cache } },
  );
  expect(JSON.parse(readFileSync(join(project, 'report.json'), 'utf8'))).toMatchObject({
    numPassedTests: 2,
    numFailedTests: 0,
  });
  expect(readdirSync(join(cache, 'installs'))).toHaveLength(1);
  expect(readdirSync(join(cache, 'leases'))).toEqual([]);
});
