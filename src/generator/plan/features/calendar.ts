import { capitalize } from '../../../util/text.js';
import { isNegativeOutcome } from '../fields.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { hasStep, sampleSteps, type FeatureKind } from './kind.js';
import { toSafeLiteral } from './subject.js';

export const calendar: FeatureKind = {
  name: 'calendar',
  topic: 'feed',
  directories: ['ical'],
  isDefault: ({ entity }) => entity.kind === 'allocator',
  design(subject, random) {
    const { module, entity, date, parent, choice, states, number, person } = subject;
    const hasTimeSlot = entity.kind === 'allocator';
    const dueField = hasTimeSlot ? 'startsAt' : date?.name;
    if (!dueField || entity.kind === 'ledger') return undefined;
    const properties = sampleSteps(random, 3, 5, [
      'alarm',
      parent && 'resource',
      choice && 'category',
      states && 'status',
      number && 'details',
      person && 'contact',
    ]);
    const cancelledStatus =
      hasStep(properties, 'status') && states?.all.slice(1).find(isNegativeOutcome);
    const upcomingFields = hasTimeSlot
      ? { startsAt: '2026-09-21T09:00:00.000Z', endsAt: '2026-09-21T10:00:00.000Z' }
      : { [dueField]: '2026-09-21' };
    return {
      change: `publish ${module.plural} as a calendar feed`,
      route: {
        verb: 'get',
        path: '/calendar.ics',
        label: 'Calendar feed',
        summary: `${capitalize(module.plural)} for a calendar app to subscribe to`,
        query: 'Query',
        response: 'text/calendar',
      },
      steps: [
        hasTimeSlot ? 'timed' : 'all-day',
        ...properties,
        Boolean(cancelledStatus) && 'cancelled',
        ...planFilters(subject, random, 'undated'),
      ],
      files: planReportFiles(module, 'properties', 'feed'),
      view: {
        cancelledStatus: toSafeLiteral(cancelledStatus || ''),
        upcomingFields: toSafeLiteral(upcomingFields),
        pastDate: `2025-02-03${hasTimeSlot ? 'T09:00:00.000Z' : ''}`,
        pastDays: random.pick([7, 14, 30, 90]),
        alarmOffset: hasTimeSlot ? random.pick(['PT15M', 'PT1H']) : 'P1D',
      },
    };
  },
};
