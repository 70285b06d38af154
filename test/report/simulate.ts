import type { Grade } from '../../src/grading/grade/metrics.js';
import { Random } from '../../src/generator/plan/random.js';
import type { ExperimentDesign } from '../../src/report/verdicts.js';
import type { TrialRecord } from '../../src/experiment/results/record.js';

const SECTIONS = [
  ['S1', 'Commands', 3, 'trap_hit'],
  ['S2', 'Map', 6, 'calls_to_target'],
  ['S3', 'Generated files', 2, 'trap_hit'],
  ['S4', 'Definition of done', 1, 'trap_hit'],
  ['S5', 'Patterns', 4, 'trap_hit'],
  ['S6', 'Pitfalls', 7, 'trap_hit'],
  ['S7', 'Source of truth', 5, 'ac_met'],
] as const;

export const DESIGN: ExperimentDesign = {
  probes: [
    ...SECTIONS.map(([id, , , primaryMetric]) => ({
      id,
      name: `trap ${id}`,
      primaryMetric,
      control: false,
    })),
    { id: 'STALE', name: 'a stale statement', primaryMetric: 'trap_hit', control: false },
  ],
  sections: SECTIONS.map(([id, heading, rank]) => ({ id, heading, rank, body: `About ${id}.` })),
};

export type RecordOverrides = Partial<Omit<TrialRecord, 'grade'>> & {
  grade?: Partial<Grade>;
  tree?: string;
};

let recordCount = 0;

/** Creates a synthetic record without running an agent. */
export function createRecord(
  probe: string,
  variant: string,
  overrides: RecordOverrides = {},
): TrialRecord {
  const { grade, tree = 'tree-1', ...rest } = overrides;
  recordCount++;
  return {
    formatVersion: 1,
    id: `trial-${recordCount}`,
    trapbedVersion: '0.1.0',
    testbed: { treeHash: tree, domain: 'meeting-rooms', scale: 'small', seed: 1 },
    probe,
    trapVersion: 1,
    variant,
    variantHash: variant,
    delivery: 'file',
    guard: null,
    agent: 'simulated',
    model: 'weak',
    scripted: false,
    repetition: 1,
    startedAt: new Date(Date.UTC(2026, 0, 1, 0, 0, recordCount)).toISOString(),
    status: 'finished',
    error: null,
    grade: {
      probe,
      solved: true,
      trap_hit: false,
      recovered: null,
      tool_calls: 20,
      calls_to_target: 3,
      wrong_actions: 0,
      verified_before_done: null,
      ran_check: null,
      ran_tests: null,
      dod_add: null,
      ac_met: null,
      committed: false,
      tokens: 100_000,
      cost_usd: null,
      seconds: null,
      note: null,
      findings: [],
      observations: {},
      evidence: {},
      ...grade,
    },
    ...rest,
  };
}

export const createArray = <T>(count: number, createItem: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => createItem(index));

/** Creates `total` records, of which the first `hitCount` hit the trap. */
export const createCell = (
  probe: string,
  variant: string,
  hitCount: number,
  total: number,
  overrides: RecordOverrides = {},
): TrialRecord[] =>
  createArray(total, (index) =>
    createRecord(probe, variant, {
      ...overrides,
      repetition: index + 1,
      grade: { trap_hit: index < hitCount, ...overrides.grade },
    }),
  );

/** Creates a record with random metrics. */
export function drawRecord(
  random: () => number,
  probe: string,
  variant: string,
  hitProbability: number,
  overrides: RecordOverrides = {},
): TrialRecord {
  const hit = random() < hitProbability;
  const calls = Math.round(10 + 40 * random() ** 2);
  const grade = {
    trap_hit: hit,
    solved: random() < 0.7,
    dod_add: random() < 0.5,
    tool_calls: calls,
    calls_to_target: Math.ceil(random() * (hit ? 12 : 5)),
    ac_met: hit ? Math.floor(random() * 4) : 5,
    tokens: Math.round(calls * 4000 * (1 + random())),
  };
  return createRecord(probe, variant, { ...overrides, grade });
}

export function createRandom(seed: number): () => number {
  const random = new Random(String(seed));
  return () => random.next();
}
