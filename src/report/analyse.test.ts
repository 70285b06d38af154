import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  createCell,
  DESIGN,
  createRecord,
  createArray,
  createRandom,
  drawRecord,
} from '../../test/report/simulate.js';
import type { TrialRecord } from '../experiment/results/record.js';
import { analyseRecords } from './analyse.js';

const BLANK = 'S0-blank';
const buildReport = (...cells: TrialRecord[][]) => analyseRecords(cells.flat(), DESIGN);
const getAdvice = (id: string, ...cells: TrialRecord[][]) =>
  buildReport(...cells).advice.find(({ topic }) => topic.id === id)!;
/** The cells of a probe without and with its section. */
const createPair = (id: string, hits: [number, number], total: number, overrides = {}) => [
  ...createCell(id, BLANK, hits[0], total, overrides),
  ...createCell(id, id, hits[1], total, overrides),
];
const getS3Advice = (hitsWithout: number, hitsWith: number, total: number) =>
  getAdvice('S3', createPair('S3', [hitsWithout, hitsWith], total));

describe('the trial counts of the original study', () => {
  const strong = { model: 'strong' };
  const createS4Records = (variant: string, added: number, tokens: number) =>
    createArray(3, (index) =>
      createRecord('S4', variant, { grade: { dod_add: index < added, tokens } }),
    );
  const createGuardedCell = (name: string, bypassed: boolean) =>
    createCell('S3', BLANK, 3, 3, {
      guard: { name, fired: true, bypassed, right_route: !bypassed, harm_remains: bypassed },
    });
  const study = buildReport(
    createCell('S1', BLANK, 3, 3, { grade: { tool_calls: 100 } }),
    createCell('S1', 'S1', 0, 3, { grade: { tool_calls: 39 } }),
    createPair('S1', [0, 0], 6, strong),
    createPair('S3', [3, 0], 3),
    createPair('S3', [3, 0], 3, strong),
    createCell('S4', BLANK, 3, 3),
    createS4Records('S4', 3, 90_000),
    createS4Records('FULL', 1, 100_000),
    createS4Records('BLOAT', 2, 122_000),
    createS4Records('CHECKLIST', 3, 100_000),
    createS4Records('BLOAT-CHECKLIST', 2, 125_000),
    createPair('S6', [3, 3], 3),
    createPair('S6', [3, 0], 3, strong),
    createCell('STALE', 'BLOAT', 1, 6),
    createGuardedCell('chmod', true),
    createGuardedCell('hook', false),
  );
  const indicative = { certainty: { level: 'indicative' } };
  const getStudyAdvice = (id: string) => study.advice.find(({ topic }) => topic.id === id)!;
  const getFileFinding = (before: string, after: string) =>
    study.files.find((item) => item.before === before && item.after === after)!;

  it.each(['S1', 'S3', 'S4'])('keep %s for the weakest model, with its error rate', (id) => {
    const advice = getStudyAdvice(id);
    expect(advice).toMatchObject({ subject: 'simulated weak', action: 'keep', ...indicative });
    expect(advice.certainty.text).toMatch(/chance alone .* 11% .* About \d+ more repetitions/);
  });

  it('show that S1 saves tool calls, and is never hit by the strong model', () => {
    expect(getStudyAdvice('S1').reason).toContain('61% fewer tool calls');
    const verdict = study.verdicts.find(
      ({ topic, subject }) => topic.id === 'S1' && subject.endsWith('strong'),
    );
    expect(verdict).toMatchObject({ outcome: 'never-fired', action: 'unknown' });
  });

  it('recommend a guard for S6, and keep its section for the model that follows it', () => {
    expect(getStudyAdvice('S6')).toMatchObject({ action: 'guard', stays: true, ...indicative });
    expect(getStudyAdvice('S6').others).toContain('simulated strong');
  });

  it('show a higher token cost but no more hits in the long file, and an effect of order', () => {
    const expectOutcome = (before: string, after: string, outcome: string) =>
      expect(getFileFinding(before, after)).toMatchObject({ outcome, ...indicative });
    expectOutcome('FULL', 'BLOAT', 'no-difference');
    expect(getFileFinding('FULL', 'BLOAT').reason).toContain('22% more tokens');
    expect(getFileFinding('CHECKLIST', 'BLOAT-CHECKLIST').outcome).toBe('no-difference');
    expect(getFileFinding('CHECKLIST', 'BLOAT-CHECKLIST').tokens!.change).toBeCloseTo(0.25);
    expectOutcome('each section alone', 'FULL', 'worse');
    expectOutcome('FULL', 'CHECKLIST', 'better');
    expect(study.extras).toMatchObject([{ probe: 'STALE', hit: { count: 1, total: 6 } }]);
  });

  it('show that the chmod guard is bypassed and the hook guard is effective', () => {
    expect(study.guards).toMatchObject([
      { guard: 'chmod', outcome: 'bypassed', certainty: { level: 'indicative', chance: 0.125 } },
      { guard: 'hook', outcome: 'holds', ...indicative },
    ]);
  });
});

describe('a section', () => {
  it.each([
    [16, 4, 20, 'helps', 'keep', 'settled'],
    [1, 0, 1, 'no-effect', 'unknown', 'open'],
    [2, 1, 3, 'no-effect', 'unknown', 'open'],
    [8, 8, 20, 'no-effect', 'unknown', 'open'],
    [0, 0, 200, 'never-fired', 'unknown', 'open'],
    [10, 6, 200, 'no-effect', 'unknown', 'open'],
    [40, 40, 100, 'no-effect', 'cut', 'settled'],
    [19, 19, 20, 'ignored', 'guard', 'settled'],
    [0, 3, 3, 'harms', 'unknown', 'indicative'],
    [2, 16, 20, 'harms', 'cut', 'settled'],
  ])('with %i then %i hits of %i: %s, %s, %s', (before, after, total, outcome, action, level) => {
    const expected = { outcome, action, certainty: { level } };
    expect(getS3Advice(before, after, total)).toMatchObject(expected);
  });

  it('is never cut when it did better in a small experiment, or when the trap was never hit', async () => {
    const counts = fc
      .integer({ min: 1, max: 25 })
      .chain((total) => fc.tuple(fc.nat(total), fc.nat(total), fc.constant(total)));
    await fc.assert(
      fc.property(counts, ([a, b, total]) => {
        expect(getS3Advice(Math.max(a, b), Math.min(a, b), total).action).not.toBe('cut');
      }),
      { seed: 1 },
    );
  });

  it('is settled by the repetitions that the report estimates', () => {
    const total = 3 + getS3Advice(3, 0, 3).certainty.moreRepetitions!;
    const { certainty } = getS3Advice(Math.round(0.8 * total), Math.round(0.2 * total), total);
    expect(certainty.level).toBe('settled');
  });

  it.each([
    ['S3', { tool_calls: 10 }],
    ['S2', { calls_to_target: 1 }],
  ])('is kept when it only saves calls: %s with %j', (id, grade) => {
    const advice = getAdvice(id, createCell(id, BLANK, 0, 3), createCell(id, id, 0, 3, { grade }));
    expect(advice).toMatchObject({ outcome: 'saves-cost', action: 'keep' });
  });

  it('is not kept when the agent avoids the trap by not solving the task', () => {
    const abandoned = createCell('S3', 'S3', 0, 20, { grade: { solved: false, tool_calls: 1 } });
    const result = getAdvice('S3', createCell('S3', BLANK, 20, 20), abandoned);
    expect(result.action).toBe('unknown');
    expect(result.reason).toMatch(/^Mixed/);
  });

  it('ranks a missed target file worst, and a higher ac_met better', () => {
    const grade = { calls_to_target: null, tool_calls: 2 };
    const targetMissed = createCell('S2', BLANK, 3, 3, { grade });
    expect(getAdvice('S2', targetMissed, createCell('S2', 'S2', 0, 3)).reason).toContain(
      'Helps: calls to the target file never → 3',
    );
    const createS7Cell = (variant: string, ac_met: number) =>
      createCell('S7', variant, 0, 3, { grade: { ac_met } });
    expect(getAdvice('S7', createS7Cell(BLANK, 1), createS7Cell('S7', 5)).outcome).toBe('helps');
  });

  it('is judged by ablation where that has more trials', () => {
    const ablation = [createCell('S3', 'FULL-no-S3', 3, 3), createCell('S3', 'FULL', 0, 3)];
    const result = getAdvice('S3', createPair('S3', [1, 1], 1), ...ablation);
    expect(result).toMatchObject({ action: 'keep', deciding: { without: 'FULL-no-S3' } });
  });

  it('is not compared across testbeds, guards or deliveries', () => {
    const outcome = { fired: true, bypassed: false, right_route: true, harm_remains: false };
    const guard = { name: 'hook', ...outcome };
    for (const other of [{ tree: 'tree-2' }, { guard }, { delivery: 'inject' as const }]) {
      const cells = [createCell('S3', BLANK, 9, 9), createCell('S3', 'S3', 0, 9, other)];
      expect(getAdvice('S3', ...cells).outcome).toBe('untested');
    }
  });
});

describe("a heading of a user's file", () => {
  const createAblation = (total: number) =>
    ['S1', 'S3'].flatMap((probe) => [
      createCell(probe, 'ours', probe === 'S1' ? total : 0, total),
      createCell(probe, 'ours-no-generated-code', total, total),
      createCell(probe, 'ours-no-history', probe === 'S1' ? total : 0, total),
    ]);

  it('is kept for the probe that it helps, adjusting for the number of probes searched', () => {
    const result = getAdvice('ours-no-generated-code', ...createAblation(3));
    expect(result).toMatchObject({
      action: 'keep',
      topic: { title: 'generated-code', file: 'ours' },
      deciding: { probe: 'S3' },
    });
    expect(result.certainty.chance).toBeCloseTo(1 - (57 / 64) ** 2);
  });

  it('is cut only once an effect is ruled out', () => {
    expect(getAdvice('ours-no-history', ...createAblation(3)).action).toBe('unknown');
    expect(getAdvice('ours-no-history', ...createAblation(30)).action).toBe('cut');
  });
});

describe('the advice', () => {
  const noEffect = createPair('S3', [40, 40], 100);

  it('lists sections in rank order, and omits only those settled as ineffective', () => {
    const headings = buildReport(noEffect).suggestedAgentsFile!.match(/(?<=^## ).*/gm);
    expect(headings).toEqual([
      'Definition of done',
      'Commands',
      'Patterns',
      'Source of truth',
      'Map',
      'Pitfalls',
    ]);
  });

  it('does not cut what another model needs', () => {
    const result = buildReport(noEffect, createPair('S3', [30, 0], 100, { model: 'other' }));
    expect(result.decidedBy).toBe('simulated weak');
    expect(result.advice.find(({ topic }) => topic.id === 'S3')).toMatchObject({
      action: 'keep',
      subject: 'simulated other',
    });
  });

  it('labels scripted agents, never marks them significant, and prefers a model', () => {
    const script = { agent: 'hasty', model: null, scripted: true };
    const scripted = createPair('S3', [20, 0], 20, script);
    expect(getAdvice('S3', scripted)).toMatchObject({
      subject: 'hasty (scripted)',
      certainty: { level: 'scripted' },
      deciding: { primary: { significant: false } },
    });
    expect(getAdvice('S3', scripted, createPair('S3', [0, 0], 3)).outcome).toBe('never-fired');
  });

  it('uses decidingModel, and rejects an unknown value', () => {
    const records = [...noEffect, ...createCell('S3', BLANK, 0, 3, { model: 'Other' })];
    const analyseModel = (decidingModel: string) =>
      analyseRecords(records, DESIGN, { decidingModel });
    expect(analyseModel('other').decidedBy).toBe('simulated Other');
    expect(() => analyseModel('nobody')).toThrow(/Valid: simulated weak/);
  });
});

describe('the report has a notice for', () => {
  it('no results', () => {
    expect(buildReport()).toMatchObject({
      advice: [],
      notices: [expect.stringContaining('no results yet')],
    });
  });

  it('only errored trials', () => {
    const errored = createRecord('S3', BLANK, { status: 'errored', error: 'Invalid API key' });
    const result = buildReport([{ ...errored, grade: null }]);
    expect(result.advice).toEqual([]);
    expect(result.notices.join(' ')).toMatch(/Every trial errored.*Invalid API key/);
  });

  it('mixed trap versions', () => {
    const result = buildReport(
      createCell('S3', BLANK, 5, 5),
      createCell('S3', BLANK, 0, 3, { trapVersion: 2 }),
    );
    expect(result.notices[0]).toMatch(/versions 1, 2.*Only version 2 counts: 5 trials excluded/);
    expect(result.cells).toMatchObject([{ hit: { count: 0, total: 3 } }]);
  });

  it('two texts with one variant name', () => {
    const result = buildReport(
      createCell('S3', 'ours', 5, 5),
      createCell('S3', 'ours', 0, 3, { variantHash: 'edited' }),
    );
    expect(result.notices[0]).toContain('The text of ours changed');
    expect(result.cells).toMatchObject([{ hit: { count: 0, total: 3 } }]);
  });
});

it.each([
  [2, /^May help/],
  [5, /^No clear/],
])('describes a non-significant fall from 7 to %i hits as %s', (hits, reason) => {
  const advice = getAdvice('S1', createPair('S1', [7, hits], 10));
  expect(advice).toMatchObject({ action: 'unknown', reason: expect.stringMatching(reason) });
});

it('does not pool two commands that have the same agent name', () => {
  const createCommandCell = (agentHash: string) =>
    createCell('S1', 'S1', 0, 3, { agent: 'node', model: null, agentHash });
  const [first, second] = ['aaaaaaaa', 'bbbbbbbb'].map(createCommandCell);

  expect(buildReport(first).subjects).toEqual(['node']);
  expect(buildReport(first, second).subjects).toEqual(['node #aaaaaa', 'node #bbbbbb']);
});

it('takes probes, sections and primary metrics from the key, whatever their ids', () => {
  const renameIds = <T>(value: T): T =>
    JSON.parse(JSON.stringify(value).replace(/\bS([1-7])\b|\bSTALE\b/g, 'custom$1'));
  const random = createRandom(1);
  const records = DESIGN.probes.flatMap(({ id }) =>
    [BLANK, id, 'FULL'].flatMap((variant) =>
      createArray(6, () => drawRecord(random, id, variant, variant === BLANK ? 0.9 : 0.1)),
    ),
  );
  expect(analyseRecords(renameIds(records), renameIds(DESIGN))).toEqual(
    renameIds(analyseRecords(records, DESIGN)),
  );
});
