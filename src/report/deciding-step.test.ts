import { expect, it } from 'vitest';
import { createRecord } from '../../test/report/simulate.js';
import type { Evidence } from '../grading/grade/metrics.js';
import type { Step } from '../grading/transcript/steps.js';
import { findDecidingStep } from './deciding-step.js';

const steps = ['read a.ts', 'edit a.ts', 'edit b.ts', 'command'].map((line) => {
  const [kind, ...paths] = line.split(' ');
  return { kind, paths, outcome: 'ok' } as Step;
});

it.each<[boolean, Evidence[], number]>([
  [true, [{ text: 'A watcher.' }, { text: 'Call 4', step: 3 }], 3],
  [true, [{ text: 'An old pattern.', path: 'a.ts' }], 1],
  [true, [{ text: 'Masked.', path: 'hidden.test.ts' }], 2],
  [false, [{ text: 'No hit.' }], 0],
])('with trap_hit %s and evidence %j, marks step %i', (trap_hit, hit, step) => {
  const evidence = { trap_hit: hit, calls_to_target: [{ text: 'Call 1', step: 0 }] };
  const { grade } = createRecord('S2', 'S2', { grade: { trap_hit, evidence } });
  expect(findDecidingStep(grade!, steps, 'calls_to_target')?.step).toBe(step);
});
