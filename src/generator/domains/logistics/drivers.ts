import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const drivers: Area = {
  name: 'drivers',
  about: 'The people at the wheel, and the law on their hours.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'driver',
      'Someone who is licensed to drive our vehicles.',
      {
        fullName: person,
        depotId: ref('depot'),
        licence: called('licence class', choice('van', 'rigid', 'articulated')),
        medicalDueOn: called('medical due date', date),
        dangerousGoods: flag,
      },
      {
        aka: ['crew', 'personnel'],
        features: ['reminders', 'import', 'duplicates'],
        operations: ['reassign', 'review', 'toggle'],
        notes: {
          licence: 'The highest class held, which covers those below it.',
          dangerousGoods: 'Holds a current ADR card.',
          medicalDueOn: 'The licence lapses on this day unless a doctor has signed the renewal.',
        },
        rules: [
          {
            kind: 'lead-time',
            field: 'medicalDueOn',
            code: 'MEDICAL_DUE',
            message: 'The medical has to be good for at least {limit} more days',
            because:
              'The rota is already out for those days, and we would have to take them straight off it.',
          },
        ],
      },
    ),
    defineAllocator(
      'rest period',
      'Time when a driver may not be given work.',
      {
        place: text('At home', 'In cab, Venlo', 'Hotel, Dijon'),
        driverId: ref('driver'),
        restType: choice('weekly', 'reduced', 'daily'),
        allowance: optional(money(20, 90)),
      },
      {
        aka: ['breaks', 'downtime'],
        features: ['calendar', 'export'],
        operations: ['repeat', 'under-way'],
        notes: {
          restType:
            'A reduced rest has to be made up later. We record it, but do not track the debt.',
          allowance: 'Paid for a night away from home.',
        },
        rules: [
          {
            kind: 'max',
            field: 'allowance',
            code: 'OVER_TAX_FREE_RATE',
            message: 'The overnight allowance is {limit} at most',
            because: 'Anything above the agreed rate is taxable, and has to go through payroll.',
          },
          {
            kind: 'horizon',
            message: 'Rest can be planned {limit} days ahead',
            because: 'The rota goes no further.',
          },
          {
            kind: 'min-duration',
            message: 'A rest has to last at least {limit} minutes',
            because: 'The tachograph counts a shorter stop as other work.',
          },
        ],
      },
    ),
    defineLedger(
      'driving time entry',
      'Minutes allowed to a driver, and minutes spent at the wheel.',
      {
        cardDownload: code('TCH'),
        driverId: ref('driver'),
        minutes: called('driving time', number(30, 540, 'minutes')),
        loggedOn: called('log date', date),
      },
      {
        aka: ['tachograph', 'tacho'],
        features: ['import', 'statement', 'export'],
        operations: ['runway', 'reconcile'],
        notes: {
          cardDownload: "The file from the driver's tachograph card that this was read from.",
        },
        rules: [
          {
            kind: 'max',
            field: 'minutes',
            code: 'OVER_DAILY_DRIVING',
            message: 'One entry can be {limit} minutes at most',
            because:
              "More than a legal day's driving is an infringement, which the transport manager records in person.",
          },
          {
            kind: 'backdating',
            field: 'loggedOn',
            code: 'DOWNLOAD_OVERDUE',
            message: 'Entries over {limit} days old cannot be added',
            because: 'Those weeks have been analysed and signed by the driver.',
          },
          {
            kind: 'not-future',
            field: 'loggedOn',
            message: 'Driving time cannot be logged in advance',
            because: 'It has to come from the card, never from the plan.',
          },
        ],
      },
    ),
    defineWorkflow(
      'walkaround check',
      'The inspection that a driver makes before setting off.',
      {
        checkedBy: person,
        vehicleId: ref('vehicle'),
        odometer: called('odometer reading', number(5000, 600000, 'km', 'setting')),
        defects: optional(
          note(
            'Nearside marker lamp is out',
            'Slow puncture on the second axle',
            'Washer bottle is empty',
          ),
        ),
      },
      { pass: ['started', 'passed'], fail: ['started', 'failed'], rectify: ['failed', 'passed'] },
      {
        aka: ['inspections', 'roadworthiness'],
        features: ['export', 'retention', 'digest'],
        operations: ['for-person', 'discard'],
        notes: {
          fail: 'The vehicle stays in the yard until the defect has been put right.',
          defects: 'Empty means that none was found, which the law also wants recorded.',
        },
        rules: [
          {
            kind: 'max',
            field: 'odometer',
            message: 'A reading over {limit} km cannot be right',
            because:
              'We sell vehicles before this. Drivers tend to copy the tenths as a last digit.',
          },
          {
            kind: 'quota',
            field: 'vehicleId',
            message: 'That vehicle has {limit} unfinished checks',
            because:
              'An inspector takes a check that was started and left as one that was not done.',
          },
          {
            kind: 'max-length',
            field: 'defects',
            message: 'Keep the defects to {limit} characters',
            because: 'The detail belongs on the repair job.',
          },
        ],
      },
    ),
    defineWorkflow(
      'penalty notice',
      'A fine that has come in for one of our vehicles.',
      {
        noticeNumber: code('PCN'),
        vehicleId: ref('vehicle'),
        offence: choice('parking', 'speeding', 'overweight', 'unpaid-toll'),
        fine: money(35, 900),
        payBy: called('payment deadline', date),
      },
      {
        attribute: ['received', 'attributed'],
        appeal: ['attributed', 'appealed'],
        quash: ['appealed', 'quashed'],
        pay: ['attributed', 'appealed', 'paid'],
      },
      {
        aka: ['fines', 'offences'],
        features: ['reminders', 'ageing', 'export'],
        operations: ['claim', 'next-in-queue', 'top'],
        notes: {
          attribute: 'We have to name whoever was driving. Failing to is an offence of its own.',
          payBy: 'The last day of the discount, not the final date.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'noticeNumber',
            message: 'That notice has been entered already',
            because: 'The leasing company forwards its own copy, and we have paid twice before.',
          },
          {
            kind: 'max',
            field: 'fine',
            code: 'REFER_TO_SOLICITOR',
            message: 'Fines over {limit} go to the transport manager',
            because: 'One of that size may have to be reported to the licensing authority.',
          },
          {
            kind: 'cap-when',
            field: 'fine',
            when: 'parking',
            message: 'A parking fine is {limit} at most',
            because:
              'A larger demand is from a private firm or a debt collector, and we contest those.',
          },
        ],
      },
    ),
    defineCatalogue(
      'toll tag',
      'The box in the windscreen that pays for roads and bridges.',
      {
        serial: code('TAG'),
        vehicleId: ref('vehicle'),
        coverage: text('France and Spain', 'Benelux', 'Alpine tunnels'),
      },
      {
        aka: ['transponders', 'roadcharging'],
        features: ['import'],
        operations: ['reassign'],
        notes: {
          vehicleId:
            'Tolls go by axles and emissions class, so a tag must not be swapped between cabs.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'serial',
            message: 'That tag is already in another vehicle',
            because: 'The operator bills by serial, and we could not tell whose tolls they were.',
          },
          {
            kind: 'quota',
            field: 'vehicleId',
            message: 'A vehicle can carry {limit} tags at most',
            because: 'With more on the windscreen the gantries read two, and we pay both.',
          },
        ],
      },
    ),
  ],
};
