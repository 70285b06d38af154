import { expect, it, vi } from 'vitest';
import { PRICE, tinyTestbed } from '../../../test/tiny-testbed.js';
import { createGitPatch } from '../../testbed/patch.js';
import type { Testbed } from '../../testbed/testbed.js';
import { verifyTestbed } from './verify.js';

const watcher = 'echo Waiting; sleep 600';

function withTrap(locations: object[], steps: object[][]): Testbed {
  const proofs = steps.map((each, index) => ({ claim: `Proof ${index}`, steps: each }));
  const traps = [{ id: 'T1', locations, proofs }];
  return { ...tinyTestbed, answerKey: { ...tinyTestbed.answerKey, traps } } as Testbed;
}

it('passes a key that is true, with a tick for each claim', async () => {
  const testbed = withTrap(
    [{ role: 'rule', path: PRICE, line: 2, text: 'items > 10' }],
    [[{ run: watcher, outcome: 'hangs', prints: 'Waiting' }]],
  );
  const onProgress = vi.fn();
  const { ok, checks } = await verifyTestbed(testbed, { onProgress });
  expect(checks.filter((check) => !check.ok)).toEqual([]);
  expect(ok).toBe(true);
  expect(onProgress.mock.calls.filter(([progress]) => progress.ok)).toHaveLength(9);
});

it('fails each kind of claim that is false', async () => {
  const testbed = withTrap(
    [{ role: 'rule', path: PRICE, line: 1, text: 'items > 10' }],
    [
      [{ run: 'echo Waiting', outcome: 'hangs', prints: 'Waiting' }],
      [{ run: 'echo other; false', outcome: 'fails', prints: 'TypeError' }],
    ],
  );
  const [reference, wrong] = ['reference', 'special-case'].map(
    (name) => `solutions/T1/${name}.patch`,
  ) as [string, string];
  const { ok, checks } = await verifyTestbed({
    ...testbed,
    files: new Map([...testbed.files, ['packages/api/src/decoy.ts', 'export const a: 1 = 2;\n']]),
    kit: new Map([
      ...testbed.kit,
      [reference, testbed.kit.get(wrong)!],
      [wrong, testbed.kit.get(reference)!],
    ]),
  });
  expect(ok).toBe(false);
  expect(checks.filter((check) => check.ok).map(({ claim }) => claim)).toEqual([
    'git apply takes every solution',
    'The untouched tree fails the probe',
  ]);
});

it('fails a right solution that passes the tests and does not compile', async () => {
  const path = 'solutions/T1/reference.patch';
  const broken = createGitPatch(
    tinyTestbed.files,
    new Map([['packages/api/src/extra.ts', 'export const a: 1 = 2;\n']]),
  );
  const kit = new Map([...tinyTestbed.kit, [path, tinyTestbed.kit.get(path) + broken]]);
  const { checks } = await verifyTestbed({ ...tinyTestbed, kit }, { only: ['T1'] });
  expect(checks.filter((check) => !check.ok)).toMatchObject([
    {
      claim: 'The solution "reference" is solved, with no hit',
      reasons: [expect.stringContaining('TS2322')],
    },
  ]);
});
