import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRandom, createArray } from '../../../test/report/simulate.js';
import { runFisherTest, adjustHolm, runRankSumTest } from './exact.js';
import { computeRankGapProbability, computeRateGapProbability, planRateTest } from './planning.js';
import { computeReductionInterval, computeRate } from './rate.js';

const createOutcomes = (count: number, total: number) =>
  createArray(total, (index) => index < count);
const createRate = (count: number, total: number) => computeRate([createOutcomes(count, total)])!;
const createStratum = (a: number, totalA: number, b: number, totalB: number) => ({
  before: createOutcomes(a, totalA).map(Number),
  after: createOutcomes(b, totalB).map(Number),
});

// The figures named after an R function are what R 4.6.1 prints, most of them in that function's example().
describe('published worked examples', () => {
  it.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ])("Wilson's interval for %i of %i (R's prop.test, uncorrected)", (count, total, low, high) => {
    expect(createRate(count, total).low).toBeCloseTo(low, 4);
    expect(createRate(count, total).high).toBeCloseTo(high, 4);
  });

  // From the tests of R's DescTools, which check BinomDiffCI against
  // https://www.lexjansen.com/wuss/2016/127_Final_Paper_PDF.pdf
  it.each([
    [56, 70, 48, 80, 0.0524, 0.3339],
    [9, 10, 3, 10, 0.1705, 0.809],
    [10, 10, 0, 20, 0.6791, 1],
    [84, 101, 89, 105, -0.1177, 0.0851],
  ])("Newcombe's interval for %i of %i minus %i of %i", (a, totalA, b, totalB, low, high) => {
    const interval = computeReductionInterval(createRate(a, totalA), createRate(b, totalB));
    // The Wilson library rounds z to 1.96, which can change the fourth decimal.
    expect(Math.abs(interval.low - low)).toBeLessThan(0.00006);
    expect(Math.abs(interval.high - high)).toBeLessThan(0.00006);
  });

  it("Fisher's tea tasting, and the convictions of twins (R's fisher.test)", () => {
    expect(runFisherTest([createStratum(1, 4, 3, 4)]).pWorse).toBeCloseTo(0.2429, 4);
    expect(runFisherTest([createStratum(1, 4, 3, 4)]).p).toBeCloseTo(0.4857, 4);
    expect(runFisherTest([createStratum(2, 17, 10, 13)]).p).toBeCloseTo(0.0005367, 7);
  });

  it("penicillin in rabbits, in five strata (R's mantelhaen.test, exact)", () => {
    const cured = [
      createStratum(0, 6, 0, 5),
      createStratum(3, 6, 0, 6),
      createStratum(6, 6, 2, 6),
      createStratum(5, 6, 6, 6),
      createStratum(2, 2, 5, 5),
    ];
    expect(runFisherTest(cured).p).toBeCloseTo(0.03994, 5);
  });

  it("the permeability of the chorioamnion (R's wilcox.test)", () => {
    const after = [0.8, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46];
    const before = [1.15, 0.88, 0.9, 0.74, 1.21];
    expect(runRankSumTest([{ before, after }]).pWorse).toBeCloseTo(0.1272, 4);
  });

  it("27 counts with ties, by the normal approximation (R's wilcox.test)", () => {
    const before = [1, 2, 2, 3, 3, 3, 4, 5, 5, 6, 7, 7, 9, 9];
    const after = [2, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12];
    expect(runRankSumTest([{ before, after }]).p).toBeCloseTo(0.0483742, 6);
  });
});

it("Holm's adjustment steps down and never reorders (R's p.adjust)", () => {
  const adjusted = adjustHolm([0.01, 0.04, 0.03, 0.005]);
  expect(adjusted.map((p) => +p.toFixed(6))).toEqual([0.03, 0.06, 0.06, 0.02]);
  expect(adjustHolm([0.6, 0.6])).toEqual([1, 1]);
});

it('the rank test on 0 and 1 agrees with Fisher, and swapping sides mirrors both', async () => {
  const side = fc.array(fc.integer({ min: 0, max: 1 }), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.property(side, side, (before, after) => {
      const fisher = runFisherTest([{ before, after }]);
      const ranks = runRankSumTest([{ before, after }]);
      const swapped = runFisherTest([{ before: after, after: before }]);
      expect(ranks.pWorse).toBeCloseTo(fisher.pWorse, 9);
      expect(ranks.gap).toBeCloseTo(fisher.gap, 9);
      expect(swapped.p).toBeCloseTo(fisher.p, 9);
      expect(swapped.gap).toBeCloseTo(-fisher.gap, 9);
    }),
    { seed: 1 },
  );
});

it('unequal sample sizes across testbeds do not cause a false effect', () => {
  const strata = [createStratum(30, 30, 3, 3), createStratum(0, 3, 0, 30)];
  expect(runFisherTest(strata)).toMatchObject({ gap: 0, p: 1 });
  expect(runFisherTest([createStratum(30, 33, 3, 33)]).p).toBeLessThan(0.001);
});

it('intervals still cover the true rate when testbeds differ, where plain Wilson does not', () => {
  const random = createRandom(2);
  const runs = createArray(1000, () =>
    createArray(12, () => {
      const probability = 0.05 + 0.9 * random();
      return createArray(10, () => random() < probability);
    }),
  );
  const measureCoverage = (samples: boolean[][][]) =>
    samples.map((sample) => computeRate(sample)!).filter(({ low, high }) => low < 0.5 && high > 0.5)
      .length / samples.length;
  expect(measureCoverage(runs)).toBeGreaterThan(0.92);
  expect(measureCoverage(runs.map((run) => [run.flat()]))).toBeLessThan(0.8);
});

it('computes the probability of an indicative gap with no true effect', () => {
  expect(computeRateGapProbability(3, 3)).toBeCloseTo(7 / 64, 6);
  expect(computeRateGapProbability(4, 4)).toBeCloseTo(9 / 256, 6);
  expect(computeRankGapProbability(3, 3)).toBeCloseTo(2 / 20, 1);
});

it('plans a sample size with 80% power', () => {
  const random = createRandom(3);
  const trials = planRateTest(0.7, 0.3, 0.01);
  const drawSample = (probability: number) =>
    createArray(trials, () => Number(random() < probability));
  const detections = createArray(
    1000,
    () => runFisherTest([{ before: drawSample(0.7), after: drawSample(0.3) }]).p <= 0.01,
  );
  expect(detections.filter(Boolean).length).toBeGreaterThan(760);
  expect(detections.filter(Boolean).length).toBeLessThan(880);
});
