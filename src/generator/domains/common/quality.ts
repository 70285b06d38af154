import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const quality: Area = {
  name: 'quality',
  about: 'Doing things the same good way every time.',
  entities: [
    defineWorkflow(
      'operating procedure',
      'The agreed way to do one job.',
      {
        title: text('Opening a site', 'Handling a refund', 'Checking a delivery'),
        owner: person,
        revision: number(1, 15, 'revisions'),
      },
      {
        trial: ['written', 'on-trial'],
        release: ['on-trial', 'current'],
        supersede: ['current', 'superseded'],
      },
    ),
    defineCatalogue('inspection checklist', 'What to look at when checking one procedure.', {
      name: text('Morning walk-round', 'Call listening', 'Monthly deep check'),
      operatingProcedureId: ref('operating procedure'),
      points: number(5, 60, 'points'),
      passMark: number(70, 100, 'percent'),
    }),
    defineCatalogue('spot check', 'One unannounced use of a checklist.', {
      inspector: person,
      inspectionChecklistId: ref('inspection checklist'),
      score: number(40, 100, 'percent'),
      checkedOn: date,
    }),
    defineWorkflow(
      'nonconformity',
      'Work that did not meet our own standard.',
      {
        reference: code('NC'),
        observed: note(
          'Refund sent without a second look',
          'Old price list still on the counter',
          'Delivery signed for but not counted',
        ),
        gravity: choice('minor', 'major', 'critical'),
        reworkCost: optional(money(20, 5000)),
      },
      {
        contain: ['raised', 'contained'],
        analyse: ['contained', 'cause-known'],
        close: ['cause-known', 'closed'],
        reopen: ['closed', 'raised'],
      },
    ),
    defineWorkflow(
      'corrective action',
      'A change that should stop a fault coming back.',
      {
        action: text('Add a second approver', 'Date-stamp every list', 'Retrain the late shift'),
        nonconformityId: ref('nonconformity'),
        assignee: person,
        dueOn: date,
      },
      {
        implement: ['agreed', 'implemented'],
        prove: ['implemented', 'effective'],
        rethink: ['implemented', 'agreed'],
      },
    ),
    defineCatalogue('measuring instrument', 'A gauge whose readings we depend on.', {
      name: text('Parcel scale', 'Infrared thermometer', 'Sound meter'),
      serial: code('GAU'),
      calibrateEvery: called('calibration interval', number(3, 24, 'months')),
    }),
    defineAllocator('calibration slot', 'An instrument is away being checked.', {
      laboratory: text('County metrology', 'Maker service centre', 'In-house bench'),
      measuringInstrumentId: ref('measuring instrument'),
      fee: money(30, 400),
      accredited: flag,
    }),
    defineWorkflow(
      'improvement idea',
      'A better way, suggested by someone who does the work.',
      {
        title: text('Pre-print the labels', 'One form instead of three', 'Move the scanner'),
        suggestedBy: person,
        hoursSaved: called('time saved', number(1, 80, 'hours')),
      },
      {
        pilot: ['suggested', 'piloting'],
        adopt: ['piloting', 'adopted'],
        shelve: ['suggested', 'piloting', 'shelved'],
      },
    ),
    defineLedger(
      'failure cost',
      'What faults in one procedure have cost, less what we recovered.',
      {
        item: text('Redelivery', 'Overtime to redo it', 'Recovered from supplier'),
        operatingProcedureId: ref('operating procedure'),
        amount: money(15, 4000),
        customerNoticed: flag,
      },
    ),
    defineCatalogue('mystery visit', 'A paid stranger uses our service and tells us how it went.', {
      scenario: text('First-time caller', 'Asks for a refund', 'Arrives at closing time'),
      waited: called('waiting time', number(1, 30, 'minutes')),
      impression: choice('poor', 'fair', 'good', 'delightful'),
      story: note(
        'Greeted at once and by name',
        'Passed between three people',
        'Right answer, but it took a while',
      ),
    }),
  ],
};
