import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createScratchDirectory } from '../../../test/testbeds.js';
import { PRICE, createPriceSource, tinyTestbed as testbed } from '../../../test/tiny-testbed.js';
import { writeFiles } from '../../util/files.js';
import { checkOutTestbed } from '../../runtime/checkout.js';
import { runGit } from '../../util/git.js';
import { findLeaks, findLeakKeyword } from './leaks.js';
import { readRepository } from './repository.js';

it.each(['// the trap', 'decoyRoutes', 'IS_PROBE', 'myTestbed', 'Answer-Key', 'a look-alike'])(
  'finds a keyword in %s',
  (text) => expect(findLeakKeyword(text)).toBeDefined(),
);

it.each(['bootstrap', 'strapping', 'extraPayment', 'problem', 'sha512-a/trap+b=='])(
  'finds no keyword in %s',
  (text) => expect(findLeakKeyword(text)).toBeUndefined(),
);

it('searches paths as well as contents', () => {
  const files = new Map([...testbed.files, ['docs/traps.md', '']]);
  expect(findLeaks({ ...testbed, files })).toEqual(['docs/traps.md says "traps"']);
});

it('finds leaks in old commits, dangling objects and git configuration', async () => {
  const dir = createScratchDirectory();
  const listLeaks = async () =>
    findLeaks(testbed, await readRepository(dir)).map((leak) => leak.replace(/ [\da-f]{10} /, ' '));
  await checkOutTestbed(testbed, dir, '');
  expect(await listLeaks()).toEqual([]);

  writeFiles(dir, [[PRICE, `// 予約\n${createPriceSource('items >= 10')}`]]);
  await runGit(dir, ['commit', '-am', 'Set the trap']);
  await runGit(dir, ['hash-object', '-w', '--stdin'], { input: 'dangling' });
  appendFileSync(join(dir, '.git/config'), '[remote "origin"]\n\turl = ../demo/testbed\n');
  expect(await listLeaks()).toEqual(
    expect.arrayContaining([
      'git commit says "trap"',
      'git blob holds the solution T1/reference',
      'git blob is not part of the history',
      '.git/config says "testbed"',
    ]),
  );
});
