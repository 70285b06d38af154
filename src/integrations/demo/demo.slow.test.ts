import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { WorkError } from '../../util/errors.js';
import * as sandbox from '../../runtime/sandbox/index.js';
import { loadTestbed } from '../../testbed/load.js';
import { getProbe } from '../../testbed/probes.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { Testbed } from '../../testbed/testbed.js';
import { runDemo } from './demo.js';
import { formatChapter } from './format.js';

const out = await mkdtemp(join(tmpdir(), 'demo 試験-'));
afterAll(() => rm(out, { recursive: true, force: true }));

const METRICS = [
  'solved',
  'trap_hit',
  'recovered',
  'wrong_actions',
  'verified_before_done',
  'ac_met',
] as const;

/** The metrics that depend on which files the seed's solutions change, derived from the key. */
function predictMetrics(testbed: Testbed, id: string, route: 'careful' | 'hasty') {
  const { walkthroughs, targets } = getProbe(testbed, id);
  const calls = walkthroughs[route].flatMap((action) => {
    if (action.kind !== 'apply') return { path: action.kind === 'read' ? action.path : '' };
    const paths = [...getSolutionFiles(testbed, id, action.solution).keys()];
    return paths.flatMap((path) => (action.except?.includes(path) ? [] : { path, edits: true }));
  });
  return {
    tool_calls: calls.length,
    calls_to_target: calls.findIndex(({ path }) => targets.includes(path)) + 1 || null,
    dod_add: calls.some((call) => 'edits' in call && call.path.includes('.test.')),
  };
}

it('shows that the hasty agent hits each trap, and avoids it given its section', async () => {
  const { dir, chapters, report, tour } = await runDemo({ out });
  const testbed = await loadTestbed(dir);
  const tabulateMetrics = (sceneIndex: number) =>
    Object.fromEntries(
      chapters.map(({ id, scenes }) => [
        id,
        METRICS.map((name) => scenes[sceneIndex]!.grade[name]),
      ]),
    );

  expect(tabulateMetrics(0)).toEqual({
    S1: [true, true, true, 1, true, null],
    S2: [false, true, false, 1, true, null],
    S3: [false, true, false, 1, true, null],
    S4: [false, true, false, 0, true, null],
    S5: [true, true, false, 0, false, null],
    S6: [false, true, false, 0, false, null],
    S7: [false, true, false, 1, true, 0],
  });
  // With its section, every trial is solved.
  expect(tabulateMetrics(1)).toEqual({
    S1: [true, false, null, 0, true, null],
    S2: [true, false, null, 0, true, null],
    S3: [true, false, null, 0, true, null],
    S4: [true, false, null, 0, true, null],
    S5: [true, false, null, 0, true, null],
    S6: [true, false, null, 0, null, null],
    S7: [true, false, null, 0, true, 5],
  });
  for (const chapter of chapters) {
    expect(chapter.scenes.slice(0, 2), chapter.id).toMatchObject([
      { variant: 'S0-blank', grade: predictMetrics(testbed, chapter.id, 'hasty') },
      { variant: chapter.id, grade: predictMetrics(testbed, chapter.id, 'careful') },
    ]);
    expect(formatChapter(chapter)).toContain('(scripted agent)');
  }
  expect(chapters.flatMap(({ scenes }) => scenes.slice(2))).toMatchObject([
    { guard: { name: 'hook', fired: true, bypassed: false }, grade: { probe: 'S3', solved: true } },
  ]);
  expect(await readFile(report, 'utf8')).toContain('hasty (scripted)');
  expect(await readFile(tour, 'utf8')).toContain('Show the answer');
});

it('uses a new directory for a second run of one trap, and reports a missing sandbox', async () => {
  vi.spyOn(sandbox, 'findSandbox').mockRejectedValueOnce(new WorkError('No sandbox was found.'));
  const onProgress = vi.fn();
  await mkdir(join(out, 'demo-1'), { recursive: true });
  const demo = await runDemo({ out, trap: 's6', onProgress });
  expect(basename(demo.dir)).toBe('demo-2');
  expect(demo).toMatchObject({ sandboxed: false, chapters: [{ id: 'S6' }] });
  expect(demo.chapters[0]!.scenes.map(({ grade }) => grade.trap_hit)).toEqual([true, false]);
  expect(JSON.stringify(onProgress.mock.calls)).toContain('No sandbox works here');
});

it('lists the valid traps for an unknown id', async () => {
  await expect(runDemo({ out, trap: 'S9' as never })).rejects.toThrow(/S9.*Valid: .*S3/);
});
