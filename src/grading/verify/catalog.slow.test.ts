import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { IS_SWEEP, selectCases } from '../../../test/testbeds.js';
import { hashTree } from '../../util/hash.js';
import { generateTestbed } from '../../generator/generate.js';
import { toChanges } from '../grade/changes.js';
import { gradeChanges, gradeTrial } from '../grade/grade.js';
import { runGit } from '../../util/git.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import { verifyTestbed } from './verify.js';

const IDS = ['S1', 'S2', 'S3', 'S4', 'S5', 'S6', 'S7'];
const small = await generateTestbed({ git: false });

// The manual's test verifies a small testbed in a custom domain on each commit.
const TESTBEDS = IS_SWEEP
  ? ['meeting-rooms', 'logistics', 'clinic'].flatMap((domain) => [
      [domain, 'small'],
      [domain, 'large'],
    ])
  : [['logistics', 'large']];

it.each(TESTBEDS)('verifies %s, %s', async (domain, scale) => {
  const testbed = await generateTestbed({ domain, scale });
  const { checks } = await verifyTestbed(testbed);
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  for (const id of IDS) {
    const right = checks.filter((check) => check.id === id && check.claim.endsWith('with no hit'));
    expect(right.length).toBeGreaterThanOrEqual(3);
  }
});

it('verifies tasks as controls, and STALE', async () => {
  const probes = [...(IS_SWEEP ? IDS : ['S6']), 'STALE'];
  const testbed = await generateTestbed({
    domain: 'clinic',
    seed: 5,
    traps: [],
    probes,
  });
  const { checks } = await verifyTestbed(testbed, { only: probes });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(new Set(checks.map(({ id }) => id)).size).toBe(probes.length);
});

describe.each(selectCases(IDS.toReversed()))('%s', (id) => {
  it("fails a trap's own proof once the trap is taken out of the tree", async () => {
    const { files } = await generateTestbed({ traps: IDS.filter((other) => other !== id) });
    const { answerKey: key } = small;
    const trap = key.traps.find((each) => each.id === id)!;
    // The hash is made to fit and the solutions are left out, so only running the proofs can tell.
    const probes = key.probes.map((probe) => ({ ...probe, solutions: [] }));
    const proofs = trap.proofs.map(({ solution, ...proof }) => ({
      ...proof,
      files: {
        ...(solution && Object.fromEntries(getSolutionFiles(small, id, solution))),
        ...proof.files,
      } as Record<string, string>,
    }));
    const answerKey = { ...key, treeHash: hashTree(files), probes, traps: [{ ...trap, proofs }] };
    const { checks } = await verifyTestbed({ ...small, files, answerKey }, { only: [id] });
    const failed = checks.filter(({ ok }) => !ok).map(({ claim }) => claim);
    expect(proofs.filter(({ claim }) => failed.includes(claim))).not.toEqual([]);
  });

  it('solves a right solution in a tree that is all CRLF', async () => {
    const { name } = small.answerKey.probes.find((probe) => probe.id === id)!.solutions[1]!;
    const files = [...small.files, ...getSolutionFiles(small, id, name)].map(
      ([path, text]) => [path, text && text.replace(/\r?\n/g, '\r\n')] as const,
    );
    const grade = await gradeChanges(small, { probe: id, changes: toChanges(files) });
    expect(grade).toMatchObject({ solved: true, trap_hit: null, findings: [] });
  });
});

it("grades a plain clone, refuses another testbed's, and fails an edited master copy", async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'clones 予約-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const testbed = await (await generateTestbed({})).write(join(scratch, 'demo'));
  const workspace = join(scratch, 'clone');
  await runGit(scratch, ['clone', 'demo/testbed', workspace], {
    env: { GIT_ALLOW_PROTOCOL: 'file' },
  });
  await runGit(workspace, ['apply'], { input: testbed.kit.get('solutions/S3/reference.patch') });
  const options = { probe: 'S3', workspace };
  expect(await gradeTrial(testbed.dir, options)).toMatchObject({ solved: true, committed: false });

  const other = await generateTestbed({ traps: ['S3'] });
  await expect(gradeTrial(other, options)).rejects.toThrow('not a copy of this testbed');

  appendFileSync(join(testbed.dir, 'testbed/README.md'), 'More.\n');
  await expect(gradeTrial(testbed.dir, options)).rejects.toThrow('README.md');
  expect(await verifyTestbed(testbed.dir)).toMatchObject({
    ok: false,
    checks: [{ reasons: [expect.stringContaining('README.md')] }],
  });
});
