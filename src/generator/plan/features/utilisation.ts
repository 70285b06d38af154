import { toPascalCase } from '../../../util/text.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { createFieldStep, toIdType, sampleSteps, type FeatureKind } from './kind.js';

export const utilisation: FeatureKind = {
  name: 'utilisation',
  topic: 'utilisation',
  directories: ['utilisation'],
  design(subject, random) {
    const { module, entity, parent, number, person } = subject;
    if (entity.kind !== 'allocator' || !parent) return undefined;
    const metrics = sampleSteps(random, 3, 6, [
      createFieldStep('occupancy', { occupancyPercent: 'number' }),
      createFieldStep('unusable-gaps', { unusableMinutes: 'integer' }),
      createFieldStep('back-to-back', { longestRun: 'integer' }),
      createFieldStep('peak-hour', { peakHour: 'integer' }),
      createFieldStep('notice', { noticeDays: 'integer|null' }),
      createFieldStep('out-of-hours', { outOfHours: 'integer' }),
      createFieldStep('next-free', { freeFrom: 'date-time' }),
      number && createFieldStep('load', { [`average${toPascalCase(number.name)}`]: 'number' }),
      person && createFieldStep('main-user', { mostlyHeldBy: 'string|null' }),
    ]);
    return {
      change: `report how well ${parent.plural} are used`,
      schemas: { Main: { id: toIdType(parent.name), name: 'string', hours: 'number' } },
      route: {
        verb: 'list',
        path: '/reports/utilisation',
        label: 'Utilisation',
        summary: `How well each ${parent.name} is used`,
        query: 'Query',
        response: 'Main[]',
      },
      steps: [...metrics, ...planFilters(subject, random, 'dated')],
      files: planReportFiles(module, 'metrics', 'report'),
      view: {
        dayHours: random.int(8, 12),
        usableMinutes: random.pick([20, 30, 45]),
        closingTime: random.pick(['17:30', '18:00', '19:00']),
      },
    };
  },
};
