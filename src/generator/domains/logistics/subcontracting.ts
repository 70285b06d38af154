import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, code, date, email, flag, money, note, number, optional, person, ref, text } = field;

export const subcontracting: Area = {
  name: 'subcontracting',
  about: 'Loads that other hauliers carry for us.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'carrier',
      'A haulier whom we have vetted.',
      {
        name: text('Veldt Transport', 'Moreau et Fils', 'Pennine Haulage'),
        trafficEmail: email,
        fleetSize: number(2, 300, 'vehicles', 'size'),
        insuredFor: called('insured amount', money(50000, 500000)),
        insuredUntil: called('insurance expiry date', date),
      },
      {
        aka: ['hauliers', 'subcontractors'],
        features: ['duplicates', 'reminders', 'import', 'search'],
        operations: ['review', 'merge', 'tags'],
        notes: {
          insuredFor: 'Goods-in-transit cover for one load, from the certificate that we hold.',
          trafficEmail: 'The desk that takes bookings, not their accounts.',
        },
        rules: [
          {
            kind: 'min',
            field: 'insuredFor',
            code: 'UNDERINSURED',
            message: 'A carrier needs cover of at least {limit}',
            because:
              'Our customers claim from us whoever was driving, and we can only recover what the carrier is insured for.',
          },
          {
            kind: 'lead-time',
            field: 'insuredUntil',
            code: 'INSURANCE_EXPIRING',
            message: 'Their insurance has to run for at least {limit} more days',
            because: 'It would lapse with our load on board.',
          },
          {
            kind: 'email-domain',
            field: 'trafficEmail',
            message: "Use the carrier's own address",
            because: 'Loads get stolen by people who pose as hauliers from a throwaway inbox.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'That carrier is already on file',
            because: 'A second record would get round a suspension on the first.',
          },
        ],
      },
    ),
    defineCatalogue(
      'contract lane',
      'A route that a carrier runs at a fixed price.',
      {
        route: text('Leeds to Glasgow', 'Lyon to Turin', 'Duisburg to Prague'),
        carrierId: ref('carrier'),
        ratePerLoad: money(300, 2200),
        transitDays: called('transit time', number(1, 5, 'days', 'size')),
      },
      {
        aka: ['corridors', 'ratecards'],
        features: ['import', 'export'],
        operations: ['reprice', 'duplicate'],
        notes: {
          ratePerLoad: 'One way, with tolls and ferries.',
        },
        rules: [
          {
            kind: 'max',
            field: 'ratePerLoad',
            message: 'Rates over {limit} have to be tendered',
            because: 'Purchasing wants competing bids before we commit to that much a load.',
          },
          {
            kind: 'min',
            field: 'ratePerLoad',
            code: 'RATE_NOT_VIABLE',
            message: 'A rate under {limit} is not viable',
            because: 'Nobody can run legally for less, and we share the blame if they do not.',
          },
          {
            kind: 'max',
            field: 'transitDays',
            message: 'A lane can take {limit} days at most',
            because: 'Our slowest service promises no more.',
          },
        ],
      },
    ),
    defineWorkflow(
      'load tender',
      'Offers one shipment to one carrier.',
      {
        reference: code('TND'),
        carrierId: ref('carrier'),
        shipmentId: ref('shipment'),
        offered: called('offered price', money(150, 2500)),
      },
      {
        accept: ['offered', 'countered', 'accepted'],
        counter: ['offered', 'countered'],
        refuse: ['offered', 'countered', 'refused'],
        expire: ['offered', 'expired'],
      },
      {
        aka: ['spot', 'brokerage'],
        features: ['outbound', 'inbound', 'leaderboard', 'ageing'],
        operations: ['reassign', 'discard'],
        notes: {
          counter: 'The carrier has named another price. It is agreed by phone, and not kept here.',
        },
        rules: [
          {
            kind: 'max',
            field: 'offered',
            message: 'Offers over {limit} need the duty manager',
            because:
              'Spot prices run away on a Friday afternoon, and someone should ask whether the load can wait.',
          },
          {
            kind: 'quota',
            field: 'carrierId',
            message: 'That carrier has {limit} offers to answer already',
            because:
              'Carriers sit on offers while they look for better, and we cannot place the load elsewhere meanwhile.',
          },
          {
            kind: 'min',
            field: 'offered',
            message: 'Offer at least {limit}',
            because: 'Carriers who are lowballed stop reading our offers.',
          },
        ],
      },
    ),
    defineWorkflow(
      'delivery proof',
      'The signature that lets us pay a carrier.',
      {
        signedBy: person,
        shipmentId: ref('shipment'),
        deliveredOn: called('delivery date', date),
        remarks: optional(
          note('Two cartons short', 'Left with the gatehouse', 'Signed for, contents unchecked'),
        ),
      },
      {
        upload: ['awaited', 'uploaded'],
        verify: ['uploaded', 'verified'],
        bounce: ['uploaded', 'awaited'],
      },
      {
        aka: ['pod', 'signatures'],
        features: ['ageing', 'inbound', 'retention'],
        operations: ['bulk-transition', 'next-in-queue'],
        notes: {
          remarks:
            'Whatever the consignee wrote beside the signature. A clean one defeats most claims.',
          bounce: 'For a scan that cannot be read, or that belongs to another load.',
        },
        rules: [
          {
            kind: 'not-future',
            field: 'deliveredOn',
            message: 'The delivery date cannot be in the future',
            because: 'Some carriers fill in the paperwork at loading, to be paid sooner.',
          },
          {
            kind: 'backdating',
            field: 'deliveredOn',
            code: 'PROOF_TOO_LATE',
            message: 'Proof has to reach us within {limit} days',
            because:
              "It is in the carriers' terms: after that we can no longer bill our own customer.",
          },
          {
            kind: 'max-length',
            field: 'remarks',
            message: 'Keep the remarks to {limit} characters',
            because: 'The scan is the record. This is only for searching.',
          },
        ],
      },
    ),
    defineLedger(
      'waiting charge',
      'What we owe a carrier for being kept at a dock.',
      {
        site: text('Lyon Corbas', 'Customer yard, Ghent', 'Port of Hull'),
        carrierId: ref('carrier'),
        amount: money(30, 450),
        hoursWaited: called('waiting time', number(2, 10, 'hours', 'quantity')),
        disputed: flag,
      },
      {
        aka: ['demurrage', 'detention'],
        features: ['export', 'reconciliation', 'trend'],
        operations: ['top'],
        derived: { hourlyRate: 'amount / hoursWaited' },
        notes: {
          hoursWaited: 'From the booked time, or from arrival if they were late.',
        },
        rules: [
          {
            kind: 'min',
            field: 'hoursWaited',
            code: 'WITHIN_FREE_TIME',
            message: 'Waiting is paid from {limit} hours',
            because: 'Time to load and unload is already in the rate.',
          },
          {
            kind: 'max',
            field: 'amount',
            message: 'Waiting is capped at {limit}',
            because: "Beyond a day's hire it would have been cheaper to send them away and rebook.",
          },
          {
            kind: 'max',
            field: 'hoursWaited',
            message: 'Over {limit} hours is a night out, not waiting',
            because: 'The driver was on rest by then, which has its own rate.',
          },
        ],
      },
    ),
    defineAllocator(
      'vehicle charter',
      'We take a truck and driver from a carrier for a stretch of time.',
      {
        purpose: text('Peak week cover', 'Trade fair shuttle', 'Harvest collections'),
        carrierId: ref('carrier'),
        dayRate: money(350, 900),
        includedDistance: number(200, 700, 'km', 'size'),
      },
      {
        aka: ['hires', 'traction'],
        features: ['calendar', 'utilisation', 'export'],
        operations: ['extend', 'repeat'],
        notes: {
          includedDistance: 'For each day. The carrier bills the excess afterwards.',
        },
        rules: [
          {
            kind: 'max',
            field: 'dayRate',
            message: 'Day rates over {limit} need a director',
            because: 'At that price a rental truck and an agency driver cost less.',
          },
          {
            kind: 'notice',
            message: "Carriers need {limit} hours' notice",
            because: 'They have to find a driver with enough hours left.',
          },
          {
            kind: 'min',
            field: 'includedDistance',
            message: 'The rate has to include at least {limit} km',
            because: 'A low day rate with few kilometres in it always ends up dearer.',
          },
        ],
      },
    ),
  ],
};
