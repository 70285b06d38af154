import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, person, ref, text } = field;

export const facilities: Area = {
  name: 'facilities',
  about: 'Leases, plant and safety in the places where we work.',
  entities: [
    defineCatalogue(
      'leased property',
      'A building that we rent.',
      {
        address: text('12 Wharf Street', 'Unit 4, Mill Park', '88 Rua Augusta'),
        annualRent: money(18000, 600000),
        floorArea: number(80, 6000, 'square metres', 'size'),
        breakOn: called('break date', date),
      },
      {
        features: ['reminders', 'export'],
        operations: ['review'],
        derived: { rentPerSquareMetre: 'annualRent / floorArea' },
        notes: {
          breakOn: 'Miss it and we are in for the rest of the term. Notice is due months before.',
        },
        rules: [
          {
            kind: 'max',
            field: 'annualRent',
            message: 'Leases over {limit} a year go to the board',
            because: 'They are the longest commitments that the company makes.',
          },
        ],
      },
    ),
    defineCatalogue(
      'plant item',
      'Machinery that keeps a building usable.',
      {
        name: text('Passenger lift', 'Roof chiller', 'Gas boiler 2'),
        leasedPropertyId: ref('leased property'),
        serviceEvery: called('service interval', number(1, 24, 'months')),
        statutory: flag,
      },
      {
        features: ['import'],
        operations: ['review', 'toggle'],
        notes: {
          statutory:
            'The law requires its inspection, and it has to be shut off if that is missed.',
        },
        rules: [
          {
            kind: 'max',
            field: 'serviceEvery',
            message: 'Service it at least every {limit} months',
            because: "The insurer's engineer will not pass anything left longer.",
          },
        ],
      },
    ),
    defineCatalogue(
      'tradesperson',
      'Someone we call to mend or fit things.',
      {
        fullName: person,
        trade: choice('electrician', 'plumber', 'locksmith', 'decorator'),
        calloutFee: money(40, 180),
        insuredUntil: called('insurance expiry date', date),
      },
      {
        features: ['reminders'],
        operations: ['review'],
        rules: [
          {
            kind: 'lead-time',
            field: 'insuredUntil',
            code: 'INSURANCE_EXPIRING',
            message: 'Their insurance has to run for at least {limit} more days',
            because: 'Nobody works in our buildings without cover.',
          },
          {
            kind: 'max',
            field: 'calloutFee',
            message: 'We pay {limit} a callout at most',
            because: 'The maintenance contractor would come for that.',
          },
        ],
      },
    ),
    defineWorkflow(
      'work order',
      'A job on a building.',
      {
        job: text('Leak under the sink', 'Repaint the stairwell', 'Replace emergency lights'),
        leasedPropertyId: ref('leased property'),
        estimate: money(60, 8000),
        landlordPays: flag,
      },
      {
        assign: ['raised', 'assigned'],
        delay: ['assigned', 'awaiting-parts'],
        complete: ['assigned', 'awaiting-parts', 'completed'],
        inspect: ['completed', 'signed-off'],
      },
      {
        features: ['priority', 'ageing', 'sign-off'],
        operations: ['claim', 'escalate'],
        notes: {
          landlordPays:
            'The structure and shared parts are theirs under the lease. We still raise the order, to chase it.',
        },
        rules: [
          {
            kind: 'max',
            field: 'estimate',
            message: "Work over {limit} needs the landlord's consent",
            because: 'The lease counts it as an alteration.',
          },
          {
            kind: 'quota',
            field: 'leasedPropertyId',
            message: 'That building has {limit} orders waiting to be assigned',
            because: 'They are cheaper given out together, so clear those first.',
          },
        ],
      },
    ),
    defineAllocator('plant shutdown', 'When a machine is off for its service.', {
      engineer: person,
      plantItemId: ref('plant item'),
      effect: note(
        'Use the stairs or the goods lift',
        'No hot water until noon',
        'The top floor may get warm',
      ),
    }),
    defineWorkflow(
      'work permit',
      'Leave to do something dangerous on our premises.',
      {
        permitNumber: code('PTW'),
        tradespersonId: ref('tradesperson'),
        hazard: choice('hot-work', 'height', 'confined-space', 'live-electrics'),
      },
      {
        issue: ['requested', 'live'],
        suspend: ['live', 'suspended'],
        surrender: ['live', 'suspended', 'surrendered'],
      },
      {
        features: ['export', 'ageing'],
        operations: ['discard'],
        notes: {
          surrender:
            'The area has been checked and left safe. For hot work, that is a while after the work stops.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'permitNumber',
            message: 'That permit number has been used',
            because: 'The paper copy on the job has to lead to one record.',
          },
        ],
      },
    ),
    defineCatalogue(
      'fire drill',
      'A practice evacuation and how long it took.',
      {
        warden: person,
        leasedPropertyId: ref('leased property'),
        clearedIn: called('evacuation time', number(90, 600, 'seconds')),
        evacuated: called('headcount', number(8, 700, 'people')),
        heldOn: called('drill date', date),
      },
      {
        features: ['export'],
        notes: {
          clearedIn: 'From the alarm until the last warden reports.',
        },
        rules: [
          {
            kind: 'not-future',
            field: 'heldOn',
            message: 'Record a drill after it is held',
            because: 'One that people can look up beforehand proves nothing.',
          },
          {
            kind: 'max',
            field: 'clearedIn',
            code: 'DRILL_FAILED',
            message: 'Over {limit} seconds is a failed drill; raise a work order',
            because: 'That is how long the fire doors are relied on to hold.',
          },
        ],
      },
    ),
    defineLedger(
      'service charge',
      'What a landlord bills for shared costs, and refunds at year end.',
      {
        heading: text('Quarter on account', 'Roof repair share', 'Year-end balance'),
        leasedPropertyId: ref('leased property'),
        amount: money(200, 25000),
      },
    ),
    defineWorkflow(
      'incoming parcel',
      'Something that the post room is holding.',
      { addressee: person, trackingNumber: code('TRK'), bulk: choice('letter', 'box', 'pallet') },
      {
        notify: ['received', 'notified'],
        collect: ['received', 'notified', 'collected'],
        bounce: ['notified', 'sent-back'],
      },
    ),
    defineWorkflow(
      'lost item',
      'Something that was found lying about.',
      {
        description: text('Green umbrella', 'Reading glasses', 'Bicycle key'),
        foundOn: date,
        valuable: flag,
      },
      {
        store: ['handed-in', 'stored'],
        claim: ['handed-in', 'stored', 'claimed'],
        donate: ['stored', 'donated'],
      },
    ),
  ],
};
