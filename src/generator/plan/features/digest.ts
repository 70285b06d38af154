import { toPascalCase } from '../../../util/text.js';
import { planJobFiles } from './files.js';
import { sampleSteps, type FeatureKind } from './kind.js';

export const digest: FeatureKind = {
  name: 'digest',
  topic: 'digest',
  directories: ['digest'],
  isDefault: ({ states }) => states !== undefined,
  design({ module, entity, money, choice, states, date }, random) {
    const isWeekly = entity.kind === 'catalogue' || random.chance(0.5);
    const hour = random.int(5, 8);
    const paragraphs = sampleSteps(random, 3, 5, [
      'listing',
      'comparison',
      'late-entries',
      money && 'total-value',
      choice && 'bar-chart',
      states && 'waiting',
      (entity.kind === 'allocator' || date) && 'upcoming',
    ]);
    const cadence = isWeekly ? 'weekly' : 'daily';
    return {
      change: `mail a ${cadence} digest of new ${module.plural}`,
      steps: [
        ...paragraphs,
        random.pick(['subject-count', 'subject-headline', 'subject-dates']),
        random.pick(['send-to-team', 'send-to-readers', 'send-with-cc']),
      ],
      files: planJobFiles('sections', 'send'),
      job: {
        symbol: `send${toPascalCase(module.name)}Digest`,
        schedule: isWeekly ? { mondaysAt: hour } : { dailyAt: hour },
      },
      view: {
        cadence,
        busyThreshold: random.pick([20, 30, 50]),
        periodDays: isWeekly ? 7 : 1,
        periodKey: isWeekly ? '$startOfWeek(now)' : 'until',
        maxItems: random.int(5, 12),
      },
    };
  },
};
