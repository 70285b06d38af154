import { toWords } from '../../../util/text.js';
import type { JsonObject } from '../blueprint.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import {
  toEnumType,
  createFieldStep,
  getAmountType,
  sampleSteps,
  type FeatureKind,
} from './kind.js';
import { getTitleFieldName, ROW_PLACEHOLDER, type FeatureSubject } from './subject.js';

/** Template variables for what is ranked: the records' person field, or else their parents. */
function createEntrantView({ person, ref, parent }: FeatureSubject): JsonObject | undefined {
  if (ref && parent && !person) {
    const entrantName = `$${parent.table.symbol}.find(key)?.${getTitleFieldName(parent.entity)} ?? key`;
    return { entrants: toWords(parent.plural), entrantField: ref.name, entrantName };
  }
  return person && { entrants: 'people', entrantField: person.name, entrantName: 'key' };
}

export const leaderboard: FeatureKind = {
  name: 'leaderboard',
  topic: 'ranking',
  directories: ['rankings'],
  design(subject, random) {
    const { module, states, amount } = subject;
    const entrants = createEntrantView(subject);
    if (!entrants) return undefined;
    const scoreField = amount && amount.min > 0 && random.chance(0.5) ? amount : undefined;
    const scoredBy = scoreField
      ? `total ${scoreField.label}`
      : `number of ${toWords(module.plural)}`;
    const columns = sampleSteps(random, 2, 4, [
      createFieldStep('last-seen', { lastActive: 'date' }),
      createFieldStep('activity-status', { activity: toEnumType(['new', 'regular', 'lapsed']) }),
      createFieldStep('median-gap', { medianGapDays: 'integer|null' }),
      states?.done !== undefined &&
        createFieldStep('completion', { successPercent: 'number|null' }),
      amount && createFieldStep('largest-amount', { largest: 'string' }),
    ]);
    const rankingStep = random.pick(['competition-ranking', 'dense-ranking']);
    return {
      change: `rank ${entrants.entrants} by ${scoredBy}`,
      schemas: {
        Main: {
          rank: 'integer',
          name: 'string',
          score: scoreField ? getAmountType(scoreField) : 'integer',
        },
      },
      route: {
        verb: 'list*s',
        path: '/reports/rankings',
        label: 'Rankings',
        summary: `Rank ${entrants.entrants} by ${scoredBy}`,
        query: 'Query',
        response: 'Main[]',
      },
      steps: [rankingStep, ...columns, ...planFilters(subject, random, 'dated')],
      files: planReportFiles(module, 'metrics', 'report'),
      view: {
        ...entrants,
        scoredBy,
        score: scoreField
          ? `$sumBy(entries, (${ROW_PLACEHOLDER}) => ${ROW_PLACEHOLDER}.${scoreField.name})`
          : 'entries.length',
        maxRanks: random.pick([5, 10, 15, 20]),
        activityDays: random.pick([30, 45, 60, 90]),
      },
    };
  },
};
