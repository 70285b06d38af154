import { capitalize, toPascalCase } from '../../../util/text.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { toEnumType, createFieldStep, createStep, sampleSteps, type FeatureKind } from './kind.js';
import { interpolateAmount, stripPunctuation, ROW_PLACEHOLDER } from './subject.js';

const PREDICTIONS = {
  linear: '$predictLinearTrend(history, n + 2)',
  holt: '$predictDampedTrend(history, n + 2)',
  weighted: '$predictWeightedAverage(history)',
};

export const forecast: FeatureKind = {
  name: 'forecast',
  topic: 'forecast',
  directories: ['forecast'],
  design(subject, random) {
    const { module, entity, number, money } = subject;
    if (entity.kind === 'catalogue') return undefined;
    const bySize = number && random.chance(0.4) ? number : undefined;
    const [method, prediction] = random.pick(Object.entries(PREDICTIONS));
    const columns = sampleSteps(random, 1, 2, [
      createStep('range', { Week: { low: 'number', high: 'number' } }),
      createStep('per-day', { Week: { perDay: 'number' } }),
      createStep('staffing', { Week: { peopleNeeded: 'integer' } }),
    ]);
    const summaries = sampleSteps(random, 1, 2, [
      createFieldStep('confidence', { confidence: toEnumType(['low', 'medium', 'high']) }),
      createFieldStep('baseline', { naiveError: 'number' }),
      money &&
        !bySize &&
        createFieldStep('spend', { [`expected${toPascalCase(money.name)}`]: 'cents' }),
    ]);
    return {
      change: `forecast ${module.plural} for the coming weeks`,
      schemas: {
        Main: { basedOnWeeks: 'integer', weeks: 'Week[]' },
        Week: { monday: 'date', expected: 'number' },
      },
      route: {
        verb: 'get',
        path: '/reports/forecast',
        label: 'Forecast',
        summary: `${capitalize(bySize ? stripPunctuation(bySize.unit) : module.plural)} to expect in the coming weeks`,
        query: 'Query',
        response: 'Main',
      },
      steps: [
        bySize && 'by-size',
        random.pick(['raw', 'capped', 'since-launch']),
        method,
        ...columns,
        ...summaries,
        ...planFilters(subject, random, 'undated'),
      ],
      files: planReportFiles(module, 'estimators', 'predict'),
      view: {
        prediction,
        demandExpression: bySize ? `${ROW_PLACEHOLDER}.${bySize.name}` : 1,
        historyWeeks: random.pick([8, 12, 16, 26]),
        weeksAhead: random.int(3, 8),
        maxAge: random.pick([600, 1800, 3600]),
        alpha: random.pick([0.3, 0.4, 0.5]),
        capacityPerPerson: bySize ? interpolateAmount(bySize, 1) * 5 : random.int(8, 40),
        maxVariation: random.pick([0.25, 0.3, 0.4]),
      },
    };
  },
};
