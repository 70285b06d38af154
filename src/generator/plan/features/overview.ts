import { capitalize, toPascalCase } from '../../../util/text.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { createFieldStep, getAmountType, sampleSteps, type FeatureKind } from './kind.js';
import { interpolateAmount } from './subject.js';

export const overview: FeatureKind = {
  name: 'overview',
  topic: 'overview',
  directories: ['overview', 'stats'],
  isDefault: ({ entity, amount }) => entity.kind !== 'catalogue' && amount !== undefined,
  design(subject, random) {
    const { module, choice, parent, flag, amount, number, money, states, person, email, date } =
      subject;
    const amountType = amount ? getAmountType(amount) : 'integer';
    const metrics = sampleSteps(random, 3, 6, [
      choice && createFieldStep('by-choice', { [`by${toPascalCase(choice.name)}`]: 'Slice[]' }),
      parent &&
        createFieldStep('by-parent', { [`leading${toPascalCase(parent.plural)}`]: 'Slice[]' }),
      flag && createFieldStep('flag-share', { [`percent${toPascalCase(flag.name)}`]: 'number' }),
      amount && createFieldStep('spread', { [`${amount.name}Spread`]: 'Spread' }),
      amount && createFieldStep('concentration', { topFifthPercent: 'number' }),
      number && createFieldStep('size-buckets', { [`${number.name}Bands`]: 'Slice[]' }),
      number && money && createFieldStep('unit-cost', { [`${money.name}PerUnit`]: 'cents|null' }),
      states && createFieldStep('funnel', { stages: 'Slice[]' }),
      person && createFieldStep('people', { people: 'integer', returning: 'integer' }),
      email && createFieldStep('domains', { byDomain: 'Slice[]' }),
      date && createFieldStep('next-date', { [`next${toPascalCase(date.name)}`]: 'date|null' }),
      createFieldStep('weekday', { busiestWeekday: 'string|null' }),
      createFieldStep('intake-change', { intakeChange: 'integer' }),
    ]);
    return {
      change: `add an overview report of ${module.plural}`,
      schemas: {
        Main: { count: 'integer' },
        Slice: { label: 'string', count: 'integer', percent: 'number' },
        Spread: { lowest: amountType, median: amountType, high: amountType, highest: amountType },
      },
      route: {
        verb: 'get',
        path: '/reports/overview',
        label: 'Overview',
        summary: `${capitalize(module.plural)} in figures`,
        query: 'Query',
        response: 'Main',
      },
      steps: [...metrics, ...planFilters(subject, random, 'dated')],
      files: planReportFiles(module, 'metrics', 'report'),
      view: {
        cadence: random.pick(['every Monday', 'at month end', 'before each review']),
        maxItems: random.int(3, 8),
        highPercentile: random.pick([75, 90, 95]),
        windowDays: random.pick([7, 14, 28, 30]),
        bandWidth: Math.max(2, number ? interpolateAmount(number, 0.2) : 0),
      },
    };
  },
};
