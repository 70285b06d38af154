import { toPascalCase } from '../../../util/text.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { createFieldStep, toIdType, sampleSteps, type FeatureKind } from './kind.js';

export const ageing: FeatureKind = {
  name: 'ageing',
  topic: 'ageing',
  directories: ['ageing', 'backlog'],
  isDefault: ({ states }) => states !== undefined,
  design(subject, random) {
    const { module, states, money, date, parent } = subject;
    if (!states?.done) return undefined;
    const metrics = sampleSteps(random, 3, 5, [
      createFieldStep('age-buckets', { bands: 'Group[]' }),
      createFieldStep('by-status', { byStatus: 'Group[]' }),
      createFieldStep('oldest', { oldest: 'Item[]' }),
      createFieldStep('untouched', { untouched: 'integer' }),
      createFieldStep('days-to-clear', { daysToClear: 'integer|null' }),
      money && createFieldStep('stale-value', { staleValue: 'cents' }),
      date && createFieldStep('overdue', { overdue: 'Item[]' }),
      parent &&
        createFieldStep('slowest-parent', {
          [`slowest${toPascalCase(parent.name)}`]: 'string|null',
        }),
    ]);
    const [dayKind, dayCountFunction] = random.pick<[string, string]>([
      ['calendar', 'diffInDays'],
      ['office', 'countBusinessDays'],
    ]);
    return {
      change: `report how long open ${module.plural} have waited`,
      schemas: {
        Main: { open: 'integer', medianDays: 'integer' },
        Group: { label: 'string', count: 'integer', oldestDays: 'integer' },
        Item: { id: toIdType(module.name), label: 'string', days: 'integer' },
      },
      route: {
        verb: 'get',
        path: '/reports/ageing',
        label: 'Ageing',
        summary: `How long open ${module.plural} have waited`,
        query: 'Query',
        response: 'Main',
      },
      steps: [...metrics, ...planFilters(subject, random, 'undated')],
      files: planReportFiles(module, 'buckets', 'report'),
      view: {
        dayKind,
        dayCountFunction,
        untouchedDays: random.int(2, 7),
        staleDays: random.pick([14, 21, 30, 45]),
        maxItems: random.int(3, 10),
        throughputDays: random.pick([20, 30, 60]),
      },
    };
  },
};
