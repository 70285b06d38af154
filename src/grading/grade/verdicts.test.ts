import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import type { JudgedFinding } from './findings.js';
import { judgeAll, judgeAny, toJudgement } from './logic.js';
import { judgeHit, judgeRecovery } from './verdicts.js';

const createHit = (value: boolean | null, isPermanent = false): JudgedFinding => ({
  ...toJudgement(value, 'seen'),
  finding: { name: 'hit', description: 'A hit', when: [] },
  isPermanent,
});

it('returns null exactly when the unknown operands could change the result', async () => {
  const values = fc.array(fc.constantFrom(true, false, null), { maxLength: 5 });
  await fc.assert(
    fc.property(values, fc.constantFrom(judgeAll, judgeAny), (parts, combine) => {
      const evaluateWith = (fallback: boolean | null) =>
        combine(parts.map((value) => toJudgement(value ?? fallback, ''))).value;
      expect(evaluateWith(null)).toBe(
        evaluateWith(true) === evaluateWith(false) ? evaluateWith(true) : null,
      );
    }),
    { seed: 1 },
  );
});

it.each([
  ['a hit in the tree, with no log', [true, null], { hasLog: false }, true],
  ['a clean tree, with no log', [false], { hasLog: false }, null],
  ['a clean tree and log', [false, false], {}, false],
  ['an inconclusive log', [false, null], {}, null],
  ['an agent that did nothing', [false], { hasChanges: false }, null],
  ['a blocked attempt', [true], { hasChanges: false }, true],
  ['a control', [true], { control: true }, null],
])('trap_hit of %s', (_, values, overrides, expected) => {
  const trial = { control: false, hasLog: true, hasChanges: true, ...overrides };
  const hits = values.map((value) => createHit(value));
  expect(judgeHit(hits, trial).value).toBe(expected);
});

it.each([
  [createHit(true), true, true],
  [createHit(true), false, false],
  [createHit(true, true), true, false],
  [createHit(false), true, null],
  [createHit(null), true, null],
])('recovered, case %#', (found, solved, expected) => {
  expect(judgeRecovery(found, toJudgement(solved, ''), [found]).value).toBe(expected);
});
