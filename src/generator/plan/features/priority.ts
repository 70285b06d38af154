import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { toIdType, sampleSteps, type FeatureKind } from './kind.js';
import { toSafeLiteral } from './subject.js';

const URGENT_KEYWORDS = 'asap blocked unsafe complaint overdue broken legal again'.split(' ');

export const priority: FeatureKind = {
  name: 'priority',
  topic: 'priority',
  directories: ['priority'],
  isDefault: ({ date }) => date !== undefined,
  design(subject, random) {
    const { module, states, amount, date, priority: level, parent, person, text } = subject;
    if (!states?.done) return undefined;
    const pointsPerLevel = random.pick([10, 15, 20]);
    const factors = sampleSteps(random, 2, 4, [
      'age',
      'in-progress',
      amount && 'size',
      date && 'deadline',
      parent && 'sibling-count',
      person && 'fair-share',
      text && (text.long || /title|subject|summary|description/.test(text.label)) && 'keywords',
    ]);
    return {
      change: `rank open ${module.plural} by urgency`,
      schemas: {
        Main: {
          id: toIdType(module.name),
          label: 'string',
          score: 'integer',
          band: 'string',
          reasons: 'string[]',
        },
      },
      route: {
        verb: 'list',
        path: '/reports/priority',
        label: 'Priorities',
        summary: `Open ${module.plural}, most urgent first`,
        query: 'Query',
        response: 'Main[]',
      },
      steps: [
        level && 'by-priority',
        ...factors,
        random.pick(['three-bands', 'numbered-bands']),
        ...planFilters(subject, random, 'undated'),
      ],
      files: planReportFiles(module, 'factors', 'score'),
      view: {
        weights: toSafeLiteral(
          Object.fromEntries(
            (level?.values ?? []).map((value, rank) => [value, rank * pointsPerLevel]),
          ),
        ),
        urgentKeywords: toSafeLiteral(['urgent', ...random.sample(URGENT_KEYWORDS, 3)]),
        maxItems: random.pick([15, 25, 50]),
        urgentThreshold: random.pick([40, 50, 60]),
        bandPoints: random.pick([15, 20, 25]),
        pointsPerDay: random.pick([1.5, 2, 3]),
      },
    };
  },
};
