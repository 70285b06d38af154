import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const occupancy: Area = {
  name: 'occupancy',
  about: 'How much of our space is really used, and by whom.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'presence sensor',
      'Counts the people in a room without identifying them.',
      {
        serial: code('SNS'),
        roomId: ref('room'),
        technology: choice('infrared', 'radar', 'door-counter'),
        battery: called('battery level', number(5, 100, 'percent')),
      },
      {
        aka: ['counters', 'telemetry'],
        features: ['import', 'quality'],
        operations: ['reassign'],
        notes: {
          technology: 'Infrared misses people who sit still, so it counts low in long meetings.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'serial',
            message: 'That sensor is already in another room',
            because: 'Its readings would be counted for both.',
          },
          {
            kind: 'quota',
            field: 'roomId',
            message: 'A room can have {limit} sensors at most',
            because: 'Where they overlap, the same person is counted twice.',
          },
          {
            kind: 'min',
            field: 'battery',
            message: 'Fit a new battery if it is under {limit}%',
            because: 'They are on the ceiling, and getting the ladder out again takes two people.',
          },
        ],
      },
    ),
    defineAllocator(
      'desk reservation',
      'A desk held for one person.',
      {
        colleague: person,
        deskId: ref('desk'),
        checkedIn: flag,
      },
      {
        aka: ['hotdesking', 'hotelling'],
        features: ['utilisation', 'forecast', 'retention', 'calendar'],
        operations: ['repeat', 'end-early', 'for-person', 'under-way'],
        rules: [
          {
            kind: 'horizon',
            message: 'Desks can be reserved {limit} days ahead',
            because: "Otherwise the window seats become somebody's own again.",
          },
          {
            kind: 'weekdays',
            message: 'The offices are closed at weekends',
            because: "Lone working needs a manager's say, and is arranged with security.",
          },
          {
            kind: 'min-duration',
            message: 'Reserve a desk for at least {limit} minutes',
            because: 'For less, use the benches by the lifts.',
          },
        ],
      },
    ),
    defineLedger(
      'absence strike',
      'Points against a team for rooms that it held and left empty.',
      {
        meeting: text('Weekly sync', 'Sprint review', 'Vendor demo'),
        teamId: ref('team'),
        points: number(1, 5, 'points'),
        missedOn: called('meeting date', date),
      },
      {
        aka: ['noshows', 'ghosting'],
        features: ['trend', 'export'],
        operations: ['top'],
        notes: {
          points: 'More for a large room or a busy hour.',
        },
        rules: [
          {
            kind: 'backdating',
            field: 'missedOn',
            message: 'Strikes can be given for {limit} days afterwards',
            because:
              'Nobody remembers by then whether they were there, so it cannot be disputed fairly.',
          },
          {
            kind: 'not-future',
            field: 'missedOn',
            message: 'That meeting has not happened yet',
            because: 'A team can still cancel or turn up.',
          },
          {
            kind: 'max',
            field: 'points',
            message: 'One missed meeting costs {limit} points at most',
            because: 'A single slip should not be enough to put a team at the bottom of the list.',
          },
        ],
      },
    ),
    defineCatalogue(
      'neighbourhood',
      'A group of desks where one team sits by preference.',
      {
        name: text('Harbour side', 'Third floor east', 'The Greenhouse'),
        teamId: ref('team'),
        deskCount: number(6, 60, 'desks', 'size'),
        anchorDay: choice('tuesday', 'wednesday', 'thursday'),
      },
      {
        aka: ['zones', 'clusters'],
        features: ['export'],
        operations: ['reassign'],
        notes: {
          anchorDay: 'The day when the whole team comes in, and others should sit elsewhere.',
        },
        rules: [
          {
            kind: 'max',
            field: 'deskCount',
            message: 'A neighbourhood has {limit} desks at most',
            because: 'A larger one is a whole wing, and nobody else feels able to sit there.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a neighbourhood with that name',
            because: 'It is on the hanging signs.',
          },
        ],
      },
    ),
    defineWorkflow(
      'team move',
      'Takes a team and its things to another floor.',
      {
        destination: text('Fifth floor west', 'Annex ground floor', 'Old library'),
        teamId: ref('team'),
        crates: number(5, 120, 'crates'),
        moveOn: date,
        removalCost: optional(money(200, 5000)),
      },
      {
        agree: ['proposed', 'agreed'],
        pack: ['agreed', 'packed'],
        settle: ['packed', 'moved-in'],
        shelve: ['proposed', 'agreed', 'shelved'],
      },
      {
        aka: ['relocations', 'churn'],
        features: ['calendar', 'reminders', 'ageing'],
        operations: ['postpone', 'watch'],
        notes: {
          pack: 'Crates are hired by the week, so they come as late as possible.',
        },
        rules: [
          {
            kind: 'lead-time',
            field: 'moveOn',
            message: "A move needs {limit} days' notice",
            because: 'The goods lift has to be booked with the landlord.',
          },
          {
            kind: 'max',
            field: 'crates',
            message: 'One move can take {limit} crates',
            because: 'That is what the porters can shift in an evening.',
          },
          {
            kind: 'max',
            field: 'removalCost',
            message: 'Moves over {limit} need quotes',
            because: 'Purchasing lets us use our usual firm only up to this.',
          },
        ],
      },
    ),
    defineWorkflow(
      'comfort complaint',
      'Someone found a room too hot, cold, loud or stuffy.',
      {
        raisedBy: person,
        roomId: ref('room'),
        nuisance: choice('too-hot', 'noisy', 'too-cold', 'stuffy'),
        details: note(
          'Unbearable after lunch when the sun comes round',
          'We can hear every word from next door',
          'The vent blows straight onto the table',
        ),
      },
      {
        measure: ['raised', 'measured'],
        adjust: ['measured', 'adjusted'],
        dismiss: ['raised', 'measured', 'within-range'],
      },
      {
        aka: ['climate', 'feedback'],
        features: ['trend', 'digest', 'duplicates', 'ageing'],
        operations: ['claim', 'reopen'],
        notes: {
          measure: 'A logger is left in the room for a few days before anything is changed.',
        },
        rules: [
          {
            kind: 'quota',
            field: 'roomId',
            message: 'That room has {limit} complaints waiting to be looked into',
            because: 'More will not get the logger there any sooner.',
          },
          {
            kind: 'max-length',
            field: 'details',
            message: 'Keep the details to {limit} characters',
            because: "They are passed to the landlord's help desk, whose form takes no more.",
          },
        ],
      },
    ),
  ],
};
