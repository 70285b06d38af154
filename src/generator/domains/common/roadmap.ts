import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, date, email, flag, note, number, person, ref, text } = field;

export const roadmap: Area = {
  name: 'roadmap',
  about: 'Deciding what to build next.',
  entities: [
    defineCatalogue('product theme', 'A problem that we mean to work on for a while.', {
      name: text('Faster first week', 'Works on a phone', 'Ready for large firms'),
      sponsor: person,
      horizon: choice('now', 'next', 'later'),
    }),
    defineWorkflow(
      'feature idea',
      'Something that we could build.',
      {
        title: text('Bulk edit', 'Calendar feed', 'Undo for deletes'),
        productThemeId: ref('product theme'),
        reach: number(10, 5000, 'customers'),
        effort: number(1, 26, 'weeks'),
        confidence: number(20, 100, 'percent'),
      },
      {
        shape: ['suggested', 'shaped'],
        commit: ['shaped', 'building'],
        ship: ['building', 'shipped'],
        drop: ['suggested', 'shaped', 'dropped'],
      },
    ),
    defineCatalogue('customer wish', 'One customer asked for one idea.', {
      customer: text('Sakura Foods', 'Marlow Dental', 'Ashby Schools Trust'),
      featureIdeaId: ref('feature idea'),
      theirWords: note(
        'We do this by hand every Friday',
        'Our auditors insist on it',
        'It is the one thing we miss',
      ),
      dealBreaker: flag,
    }),
    defineCatalogue('squad', 'A few people who build things together.', {
      name: text('Otters', 'Payments crew', 'First mile'),
      engineers: number(2, 9, 'people'),
      lead: person,
    }),
    defineAllocator('build cycle', 'Weeks that a squad gives to one goal.', {
      goal: text('Ship bulk edit', 'Halve page load', 'Pay down the importer'),
      squadId: ref('squad'),
      plannedPoints: number(10, 80, 'points'),
    }),
    defineLedger('capacity entry', 'Days that a squad has, and days that it has promised.', {
      claim: text('Quarter allocation', 'Support rota', 'Accessibility fixes'),
      squadId: ref('squad'),
      days: number(1, 120, 'days'),
    }),
    defineWorkflow(
      'feature toggle',
      'Switches something new on for some customers.',
      {
        key: text('new-navigation', 'bulk-edit', 'fast-search'),
        exposure: number(1, 100, 'percent'),
        removeBy: date,
      },
      {
        enable: ['dark', 'partial'],
        complete: ['partial', 'everyone'],
        kill: ['partial', 'everyone', 'dark'],
        retire: ['everyone', 'retired'],
      },
    ),
    defineWorkflow(
      'beta place',
      'A customer tries something before the rest.',
      { contactEmail: email, featureIdeaId: ref('feature idea'), signedTerms: flag },
      {
        invite: ['interested', 'invited'],
        join: ['invited', 'trying'],
        leave: ['invited', 'trying', 'left'],
      },
    ),
    defineCatalogue('release note', 'Tells customers about one change.', {
      headline: text('Edit many rows at once', 'Search forgives typos', 'Totals add up again'),
      nature: choice('added', 'improved', 'fixed'),
      releasedOn: date,
    }),
    defineWorkflow(
      'sunset plan',
      'Takes an old feature away without surprising anyone.',
      {
        feature: text('Classic editor', 'Fax delivery', 'Version 1 of the API'),
        remainingUsers: number(3, 900, 'customers'),
        noticeDays: number(30, 365, 'days'),
        alternative: note(
          'The new editor opens the same files',
          'Send by email instead',
          'Version 2 has every call',
        ),
      },
      {
        announce: ['proposed', 'announced'],
        restrict: ['announced', 'read-only'],
        remove: ['read-only', 'removed'],
        reprieve: ['announced', 'read-only', 'reprieved'],
      },
    ),
  ],
};
