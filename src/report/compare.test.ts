import { expect, it } from 'vitest';
import { createCell, DESIGN } from '../../test/report/simulate.js';
import type { TrialRecord } from '../experiment/results/record.js';
import { compareRecords, type CompareOptions } from './compare.js';

const runComparison = (before: TrialRecord[], after: TrialRecord[], options?: CompareOptions) =>
  compareRecords(before, after, DESIGN.probes, options);
const baseline = createCell('S3', 'ours', 2, 20);

it('fails if the hit rate rose, and passes if it fell', () => {
  const edited = createCell('S3', 'ours', 15, 20, { variantHash: 'edited' });
  expect(runComparison(baseline, edited)).toMatchObject({
    worse: true,
    regressions: [{ where: 'simulated weak, S3 under ours' }],
  });
  expect(runComparison(edited, baseline).worse).toBe(false);
});

it('pairs a new model, or a renamed file, with the baseline', () => {
  const newModel = runComparison(baseline, createCell('S3', 'ours', 15, 20, { model: 'new' }));
  expect(newModel.regressions[0]!.where).toContain('simulated weak → simulated new');
  const renamed = runComparison(baseline, createCell('S3', 'shorter', 15, 20));
  expect(renamed.regressions[0]!.where).toContain('ours → shorter');
});

it('compares two variants within one set of results', () => {
  const both = [...baseline, ...createCell('S3', 'shorter', 15, 20)];
  const options = { beforeVariant: 'ours', afterVariant: 'shorter' };
  expect(runComparison(both, both, options).worse).toBe(true);
});

it("excludes the baseline's trials from the later results", () => {
  const later = [...baseline, ...createCell('S3', 'ours', 15, 20)];
  expect(runComparison(baseline, later).regressions[0]!.contrast.after.trials).toBe(20);
});

it('detects a regression that is significant only when pooled over probes', () => {
  const createRun = (hits: number) =>
    ['S1', 'S3', 'S4', 'S5', 'S6'].flatMap((id) => createCell(id, 'ours', hits, 10));
  expect(runComparison(createRun(1), createRun(5)).regressions).toMatchObject([
    { where: expect.stringContaining('all probes') },
  ]);
});

it('lists a non-significant gap without failing, and warns of low power', () => {
  const result = runComparison(createCell('S3', 'ours', 0, 3), createCell('S3', 'ours', 3, 3));
  expect(result).toMatchObject({
    worse: false,
    suspects: [{ certainty: { level: 'indicative' } }],
  });
  expect(result.notices.join()).toContain('low power');
});

it('throws if there is nothing to compare', () => {
  const errored = createCell('S3', 'ours', 0, 3, { status: 'errored' });
  const others = [{ tree: 'tree-2' }, { trapVersion: 2 }].map((overrides) =>
    createCell('S3', 'ours', 3, 3, overrides),
  );
  for (const later of [[], baseline, errored, ...others]) {
    expect(() => runComparison(baseline, later)).toThrow(/^Nothing to compare/);
  }
});
