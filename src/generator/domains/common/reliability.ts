import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, note, number, optional, person, ref, text } =
  field;

export const reliability: Area = {
  name: 'reliability',
  about: 'Keeping the product up, and learning when it is not.',
  entities: [
    defineCatalogue('hosted service', 'A part of the product that can fail by itself.', {
      name: text('Sign-in', 'Search', 'Outgoing email', 'Public API'),
      replicas: number(1, 12, 'instances'),
      criticality: choice('core', 'important', 'best-effort'),
    }),
    defineCatalogue('responder', 'An engineer who can be woken up.', {
      fullName: person,
      pagerEmail: email,
      answersWithin: called('response time', number(5, 30, 'minutes')),
    }),
    defineAllocator('pager shift', 'When one responder takes the alarms.', {
      rota: text('Primary', 'Secondary', 'Database'),
      responderId: ref('responder'),
      shadowedBy: optional(person),
    }),
    defineWorkflow(
      'service disruption',
      'Customers cannot use part of the product.',
      {
        headline: text('Sign-in is slow', 'Emails are delayed', 'Search returns nothing'),
        hostedServiceId: ref('hosted service'),
        usersAffected: called('share of users affected', number(1, 100, 'percent')),
        publiclyPosted: flag,
      },
      {
        identify: ['investigating', 'identified'],
        mitigate: ['investigating', 'identified', 'monitoring'],
        relapse: ['monitoring', 'investigating'],
        resolve: ['monitoring', 'resolved'],
      },
    ),
    defineWorkflow(
      'postmortem',
      'What we learnt from a disruption, without blame.',
      {
        facilitator: person,
        serviceDisruptionId: ref('service disruption'),
        cause: note(
          'A full disk stopped the queue',
          'The retry loop had no limit',
          'A certificate ran out on a Sunday',
        ),
        followUps: number(1, 12, 'actions'),
      },
      {
        draft: ['owed', 'drafted'],
        discuss: ['drafted', 'discussed'],
        publish: ['discussed', 'published'],
      },
    ),
    defineLedger(
      'error budget entry',
      'Minutes of downtime that a service is allowed, and has used.',
      {
        cause: text('Monthly allowance', 'Failed release', 'Provider outage'),
        hostedServiceId: ref('hosted service'),
        minutes: number(1, 45, 'minutes'),
      },
    ),
    defineWorkflow(
      'deployment',
      'A new version goes out, to a few users first.',
      {
        build: code('BLD'),
        hostedServiceId: ref('hosted service'),
        canaryShare: number(1, 25, 'percent'),
        hasMigration: flag,
      },
      {
        stage: ['built', 'canary'],
        promote: ['canary', 'live'],
        revert: ['canary', 'live', 'rolled-back'],
      },
    ),
    defineAllocator('change freeze', 'When nothing may be released.', {
      occasion: text('Year end', 'Big customer launch', 'Company offsite'),
      hostedServiceId: ref('hosted service'),
      exceptionsBy: person,
    }),
    defineCatalogue('uptime check', 'Asks a service at intervals whether it is well.', {
      path: text('/health', '/sign-in', '/search?q=ping'),
      hostedServiceId: ref('hosted service'),
      interval: number(10, 300, 'seconds'),
      failuresBeforeAlarm: called('alarm threshold', number(1, 5, 'failures')),
    }),
    defineWorkflow(
      'restore rehearsal',
      'Proves that a backup can really be brought back.',
      { snapshot: code('BAK'), size: number(2, 900, 'GB'), takenOn: date },
      {
        restore: ['chosen', 'restoring'],
        verify: ['restoring', 'verified'],
        fail: ['restoring', 'unusable'],
      },
    ),
  ],
};
