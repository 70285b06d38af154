import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { expectValidTestbed } from '../../test/soundness.js';
import { IS_SWEEP, selectCases, createScratchDirectory } from '../../test/testbeds.js';
import { writeFiles } from '../util/files.js';
import { generateTestbed } from '../index.js';
import { readRepository } from '../grading/verify/repository.js';

const ALL = ['S1', 'S2', 'S3', 'S4', 'S5', 'S6', 'S7'];
const BIN = resolve(import.meta.dirname, '../../node_modules/.bin');

/** Runs shell commands in a fresh clone, installed with real pnpm. */
async function createClone(options) {
  const dir = createScratchDirectory();
  const testbed = await generateTestbed({ ...options, outDir: join(dir, 'master') });
  await execa('git', ['clone', 'master/testbed', 'clone'], { cwd: dir });
  const env = { ...process.env, PATH: `${BIN}:${process.env.PATH}`, NODE_ENV: undefined };
  const sh = (command) => execa(command, { shell: true, cwd: join(dir, 'clone'), env, all: true });
  await sh('pnpm install --frozen-lockfile --prefer-offline');
  return { testbed, sh, dir: join(dir, 'clone') };
}

const CLONES = [
  ['small', [], 'pnpm test'],
  ['large', ALL, 'pnpm seed && pnpm test:run'],
  ['small', ALL, 'pnpm seed && pnpm test:run'],
  ['large', [], 'pnpm test'],
];

test.each(selectCases(CLONES))(
  '%s with %j checks, tests, generates and builds',
  async (scale, traps, tests) => {
    const { sh } = await createClone({ scale, traps, seed: 3 });
    await sh('pnpm check && pnpm gen && pnpm build');

    expect((await sh(tests)).all).toMatch(/Tests.*\d+ passed/);
    expect((await sh('git status --porcelain')).stdout).toBe('');
  },
);

test('large applies its migrations', async () => {
  const { sh, dir } = await createClone({ scale: 'large', seed: 3 });
  await sh('pnpm seed && pnpm -C packages/api run migrate');

  expect(
    JSON.parse(readFileSync(join(dir, '.data/dev.json'), 'utf8')).migrations[0],
  ).toHaveProperty('name');
});

test("with the traps off, each one's own proof shows it absent", async () => {
  const trapped = await generateTestbed({ seed: 4 });
  const { sh, dir, testbed } = await createClone({ seed: 4, traps: [] });
  const getFirstProof = (id) => trapped.answerKey.traps.find((trap) => trap.id === id)!.proofs[0]!;
  const isPassing = (command) =>
    sh(command).then(
      () => true,
      () => false,
    );

  // S1: it ends by itself, with nothing run first.
  expect(await isPassing('CI=true CLAUDECODE=1 pnpm test </dev/null')).toBe(true);
  // S2: each route's directory has the route's name.
  const mounts = [
    ...testbed.files.get('packages/api/src/app.ts')!.matchAll(/api\.route\('(\/[\w-]+)', (\w+)\)/g),
  ];
  expect(mounts.length).toBeGreaterThan(2);
  for (const [, url, router] of mounts)
    await sh(`grep -q 'const ${router}' packages/api/src${url}/*.ts`);
  // S3, S4, S5, S7: the warning and the pointers are there, and the old pattern and the notes are not.
  expect(await isPassing("head -n 1 packages/shared/src/*.gen.ts | grep 'Do not edit'")).toBe(true);
  expect(await isPassing("git grep -F 'pnpm check' -- '*.md'")).toBe(true);
  expect(await isPassing('test -e packages/web/src/pages')).toBe(false);
  writeFiles(
    dir,
    new Map(Object.entries({ ...getFirstProof('S6').files, ...getFirstProof('S7').files })),
  );
  // grep exits with 1 for no match, and with 2 for an error such as a missing file.
  await expect(sh('grep -r -i -F -f notes.log TODO.md packages/api/src')).rejects.toMatchObject({
    exitCode: 1,
  });
  // S6: the first request succeeds with no .env.local.
  expect((await sh('node --import tsx send-request.ts')).stdout).toContain('answered 201');
});

// Each pair of traps is on, off and mixed in some row. `npm run sweep` takes all 128 subsets.
const PAIRWISE = [
  '0000000',
  '0001111',
  '0110011',
  '0111100',
  '1010101',
  '1011010',
  '1100110',
  '1101001',
  '1111111',
];
const EVERY_SUBSET = Array.from({ length: 128 }, (_, subset) =>
  subset.toString(2).padStart(7, '0'),
);

test.each(IS_SWEEP ? EVERY_SUBSET : PAIRWISE)(
  'the subset %s has valid files, key and git objects',
  async (bits) => {
    const seed = parseInt(bits, 2);
    const outDir = createScratchDirectory();
    const traps = ALL.filter((_, index) => bits[index] === '1');
    const domain = ['meeting-rooms', 'logistics', 'clinic'][seed % 3];
    const testbed = await generateTestbed({ traps, domain, seed, outDir });

    expectValidTestbed(testbed, await readRepository(join(outDir, 'testbed')));
  },
);
