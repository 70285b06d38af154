import { expect, it } from 'vitest';
import { DESIGN, drawRecord, createRandom, createArray } from '../../test/report/simulate.js';
import { analyseRecords, type Report } from './analyse.js';
import { compareRecords } from './compare.js';

const REPORT_COUNT = 400;

function simulateReports(
  seed: number,
  repetitions: number,
  getHitProbability: (probe: string, hasSection: boolean) => number,
  testbeds = 1,
): Report[] {
  const random = createRandom(seed);
  return createArray(REPORT_COUNT, () => {
    const records = createArray(testbeds, (tree) => {
      const bias = testbeds === 1 ? 0 : 0.8 * (random() - 0.5);
      return DESIGN.sections.flatMap(({ id }) =>
        ['S0-blank', id].flatMap((variant) =>
          createArray(repetitions, () =>
            drawRecord(random, id, variant, getHitProbability(id, variant === id) + bias, {
              tree: `tree-${tree}`,
            }),
          ),
        ),
      );
    });
    return { ...analyseRecords(records.flat(), DESIGN), trials: [] };
  });
}

function measureRate<T>(label: string, items: T[], isMatch: (item: T) => boolean): number {
  const result = items.filter(isMatch).length / items.length;
  console.info(`${label}: ${(result * 100).toFixed(1)}%`);
  return result;
}

const getS3Advice = (report: Report) => report.advice.find(({ topic }) => topic.id === 'S3')!;
const hasSignificantResult = (report: Report) =>
  JSON.stringify(report.verdicts).includes('"significant":true');

it.each([
  [3, 1],
  [10, 1],
  [20, 1],
  [4, 5],
])(
  'with no true effect, at most 5% of reports have a significant result: %i repetitions, %i testbeds',
  (repetitions, testbeds) => {
    const reports = simulateReports(repetitions, repetitions, () => 0.5, testbeds);
    expect(
      measureRate(`false positives at ${repetitions} x ${testbeds}`, reports, hasSignificantResult),
    ).toBeLessThanOrEqual(0.05);
  },
);

it('80% against 20% at 20 repetitions is detected in at least 80% of reports, among seven sections', () => {
  const reports = simulateReports(5, 20, (probe, hasSection) =>
    probe !== 'S3' ? 0.5 : hasSection ? 0.2 : 0.8,
  );
  const isDetected = (report: Report) =>
    getS3Advice(report).action === 'keep' && getS3Advice(report).deciding!.primary.significant;
  expect(measureRate('detected', reports, isDetected)).toBeGreaterThanOrEqual(0.8);
});

it('a section that halves the hit rate is cut in at most 2.5% of reports', () => {
  const reports = simulateReports(6, 30, (_, hasSection) => (hasSection ? 0.2 : 0.4));
  expect(
    measureRate('wrongly cut', reports, (report) => getS3Advice(report).action === 'cut'),
  ).toBeLessThanOrEqual(0.025);
});

it('with no true effect, the rate of indicative gaps matches certainty.chance', () => {
  const reports = simulateReports(7, 3, () => 0.5);
  const stated = reports.map(getS3Advice).find(({ outcome }) => outcome === 'helps')!.certainty
    .chance!;
  const observed = measureRate(
    'indicative by chance',
    reports,
    (report) => getS3Advice(report).deciding!.primary.gap > 0.66,
  );
  expect(Math.abs(observed - stated)).toBeLessThan(0.04);
});

it('the CI check fails at most 5% of runs in which nothing changed', () => {
  const random = createRandom(8);
  const createRun = () =>
    DESIGN.sections.flatMap(({ id }) => createArray(15, () => drawRecord(random, id, 'ours', 0.4)));
  const checks = createArray(REPORT_COUNT, () =>
    compareRecords(createRun(), createRun(), DESIGN.probes),
  );
  expect(measureRate('false regressions', checks, ({ worse }) => worse)).toBeLessThanOrEqual(0.05);
});
