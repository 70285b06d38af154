import { capitalize, toPascalCase } from '../../../util/text.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import {
  toEnumType,
  createFieldStep,
  createStep,
  getAmountType,
  sampleSteps,
  type FeatureKind,
} from './kind.js';

export const trend: FeatureKind = {
  name: 'trend',
  topic: 'trend',
  directories: ['trends'],
  isDefault: ({ entity }) => entity.kind === 'ledger' || entity.kind === 'workflow',
  design(subject, random) {
    const { module, amount, parent, choice } = subject;
    const period = random.pick(['week', 'month']);
    const amountType = amount ? getAmountType(amount) : 'integer';
    const columns = sampleSteps(random, 2, 4, [
      createStep('moving-average', { Point: { smoothed: 'number' } }),
      createStep('growth', { Point: { growthPercent: 'number|null' } }),
      createStep('cumulative', { Point: { cumulative: 'integer' } }),
      createStep('outlier', { Point: { unusual: 'boolean' } }),
      amount && createStep('volume', { Point: { total: amountType, typical: amountType } }),
      parent &&
        createStep('new-parents', { Point: { [`new${toPascalCase(parent.plural)}`]: 'integer' } }),
      choice &&
        createStep('leading-choice', {
          Point: { [`usual${toPascalCase(choice.name)}`]: 'string|null' },
        }),
    ]);
    const summaries = sampleSteps(random, 1, 2, [
      createFieldStep('direction', { direction: toEnumType(['rising', 'steady', 'falling']) }),
      createFieldStep('busiest-period', { busiest: 'string|null' }),
      createFieldStep('longest-gap', { longestGap: 'integer' }),
    ]);
    return {
      change: `chart ${module.plural} by ${period}`,
      schemas: { Main: { points: 'Point[]' }, Point: { start: 'string', count: 'integer' } },
      route: {
        verb: 'get',
        path: '/reports/trend',
        label: 'Trend',
        summary: `${capitalize(module.plural)} ${period} by ${period}`,
        query: 'Query',
        response: 'Main',
      },
      steps: [`${period}ly`, ...columns, ...summaries, ...planFilters(subject, random, 'undated')],
      files: planReportFiles(module, 'series', 'report'),
      view: {
        period,
        periodCount: random.pick(period === 'week' ? [8, 12, 13, 26] : [6, 12, 18]),
        previousTimestamp: `2026-${period === 'week' ? '09-08' : '08-18'}T10:00:00.000Z`,
        smoothingWindow: random.int(3, 5),
        minSampleSize: random.int(3, 6),
        flatTolerance: random.pick([0.1, 0.2, 0.25]),
      },
    };
  },
};
