import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, flag, note, number, optional, person, ref, text } = field;

export const analytics: Area = {
  name: 'analytics',
  about: 'Learning from how the product is used.',
  entities: [
    defineCatalogue('tracked action', 'Something that users do which we count.', {
      name: text('Signed up', 'Invited a colleague', 'Opened the calendar'),
      surface: choice('browser', 'mobile', 'server'),
      sampleRate: number(1, 100, 'percent'),
    }),
    defineCatalogue('conversion funnel', 'The steps towards something that we hope people do.', {
      name: text('Trial to paid', 'First week set-up', 'Upgrade'),
      trackedActionId: ref('tracked action'),
      steps: number(2, 8, 'steps'),
      windowDays: number(1, 60, 'days'),
    }),
    defineWorkflow(
      'split trial',
      'Two versions are shown, to see which does better.',
      {
        name: text('Shorter sign-up form', 'Annual price first', 'Checklist on home'),
        hypothesis: note(
          'Fewer fields will lift completions',
          'People anchor on the first price',
          'A visible next step brings people back',
        ),
        traffic: number(5, 50, 'percent'),
        analyst: person,
      },
      {
        start: ['designed', 'running'],
        halt: ['running', 'halted'],
        conclude: ['running', 'concluded'],
        adopt: ['concluded', 'adopted'],
      },
    ),
    defineCatalogue('trial arm', 'One of the versions in a split trial.', {
      label: text('As today', 'Three fields', 'Green button'),
      splitTrialId: ref('split trial'),
      visitors: number(200, 50000, 'visitors'),
      conversions: number(5, 190, 'conversions'),
      baseline: flag,
    }),
    defineCatalogue('user cohort', 'People who started at about the same time.', {
      label: text('January sign-ups', 'Came from the expo', 'Moved from old plan'),
      members: number(30, 9000, 'people'),
      retained: called('retention rate', number(10, 95, 'percent')),
      formedOn: date,
    }),
    defineCatalogue('curated dataset', 'Cleaned data that analysts can rely on.', {
      name: text('Daily active accounts', 'Orders, deduplicated', 'Support contacts'),
      steward: person,
      freshWithin: called('freshness target', number(1, 48, 'hours')),
    }),
    defineAllocator('backfill window', 'A dataset is rebuilt, and must not be read meanwhile.', {
      cause: text('Time zone fix', 'New region column', 'Late partner data'),
      curatedDatasetId: ref('curated dataset'),
      daysRebuilt: called('rebuilt period', number(2, 730, 'days')),
    }),
    defineLedger('compute credit', 'Query time that is budgeted for a dataset, and burnt.', {
      job: text('Monthly budget', 'Nightly build', 'One-off deep dive'),
      curatedDatasetId: ref('curated dataset'),
      credits: number(5, 2000, 'credits'),
    }),
    defineWorkflow(
      'data anomaly',
      'Numbers that look wrong.',
      {
        symptom: text('No rows since midnight', 'Duplicate customers', 'Negative durations'),
        curatedDatasetId: ref('curated dataset'),
        badRows: number(1, 40000, 'rows'),
      },
      {
        trace: ['spotted', 'traced'],
        repair: ['traced', 'repaired'],
        ignore: ['spotted', 'traced', 'harmless'],
      },
    ),
    defineWorkflow(
      'analysis brief',
      'A question that someone wants the analysts to answer.',
      {
        question: note(
          'Why did March sign-ups dip',
          'Do reminders reduce no-shows',
          'Which plan do charities pick',
        ),
        askedBy: person,
        effort: choice('an-hour', 'a-day', 'a-week'),
        neededBy: optional(date),
      },
      {
        accept: ['asked', 'accepted'],
        answer: ['accepted', 'answered'],
        park: ['asked', 'accepted', 'parked'],
        revive: ['parked', 'asked'],
      },
    ),
  ],
};
