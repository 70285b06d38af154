import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const {
  called,
  choice,
  code,
  date,
  email,
  flag,
  money,
  note,
  number,
  optional,
  person,
  ref,
  text,
} = field;

export const hire: Area = {
  name: 'hire',
  about: 'Letting our larger rooms to outside organisations.',
  entities: [
    defineCatalogue(
      'hirer',
      'An outside organisation that rents rooms from us.',
      {
        name: text('Riverside Chess Club', 'Women in Data', 'Okafor Legal'),
        contactEmail: email,
        sector: choice('charity', 'education', 'business'),
        discount: optional(number(5, 40, 'percent')),
      },
      {
        aka: ['clients', 'tenants'],
        features: ['duplicates', 'search', 'import'],
        operations: ['merge', 'tags', 'review'],
        notes: {
          discount: 'Off the room only, never off catering.',
        },
        rules: [
          {
            kind: 'max',
            field: 'discount',
            message: 'The largest discount is {limit}%',
            because: 'Any more and the hire does not cover security and cleaning.',
          },
          {
            kind: 'email-domain',
            field: 'contactEmail',
            message: "Use the organisation's own address",
            because: 'We hand over a floor of the building on the strength of this contact.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'That organisation is already on file',
            because: 'Deposits are held by hirer, and would be split between the two.',
          },
        ],
      },
    ),
    defineWorkflow(
      'hire enquiry',
      'Someone has asked whether we can host them.',
      {
        occasion: text('Product launch', 'Annual general meeting', 'Evening lecture'),
        hirerId: ref('hirer'),
        guests: number(15, 200, 'people'),
        budget: money(300, 8000),
        preferredOn: called('preferred date', date),
      },
      {
        quote: ['received', 'quoted'],
        pencil: ['quoted', 'pencilled'],
        confirm: ['quoted', 'pencilled', 'confirmed'],
        lose: ['received', 'quoted', 'pencilled', 'lost'],
      },
      {
        aka: ['leads', 'lettings'],
        features: ['service-level', 'priority', 'overview', 'forecast'],
        operations: ['claim', 'reopen', 'snooze'],
        derived: { budgetPerGuest: 'budget / guests' },
        notes: {
          pencil:
            'A courtesy, not a contract. They get first refusal if someone else asks for the day.',
        },
        rules: [
          {
            kind: 'max',
            field: 'guests',
            message: 'We can host {limit} guests at most',
            because: 'Our premises licence allows no more members of the public.',
          },
          {
            kind: 'min',
            field: 'budget',
            message: 'Hires start at {limit}',
            because: 'Less does not pay for a guard and a receptionist out of hours.',
          },
          {
            kind: 'lead-time',
            field: 'preferredOn',
            message: 'We need {limit} days to arrange a hire',
            because: 'The landlord has to be told of any outside event.',
          },
          {
            kind: 'date-horizon',
            field: 'preferredOn',
            message: 'We take enquiries up to {limit} days ahead',
            because: 'Our own events get first pick, and are not fixed further out.',
          },
        ],
      },
    ),
    defineAllocator(
      'venue viewing',
      'A hirer is shown a room before deciding.',
      {
        host: person,
        roomId: ref('room'),
        hirerId: ref('hirer'),
        dressed: flag,
      },
      {
        aka: ['tours', 'showrounds'],
        features: ['calendar', 'reminders'],
        operations: ['check-in', 'for-person'],
        notes: {
          dressed: 'Laid out as it would be on the day, which the porters need to know.',
        },
        rules: [
          {
            kind: 'notice',
            message: "A viewing needs {limit} hours' notice",
            because: "The hirer has to be on reception's list.",
          },
          {
            kind: 'weekdays',
            message: 'Viewings are on weekdays',
            because: 'Nobody is in to show them round.',
          },
          {
            kind: 'min-duration',
            message: 'Allow at least {limit} minutes',
            because: 'Signing in and the lift take up half of a shorter one.',
          },
        ],
      },
    ),
    defineLedger(
      'deposit entry',
      'Money held against damage, and given back afterwards.',
      {
        receipt: code('DEP'),
        hirerId: ref('hirer'),
        amount: money(100, 2000),
        deductionReason: optional(
          note('Wine stain on the carpet', 'Overran by two hours', 'Two chairs went missing'),
        ),
      },
      {
        aka: ['bonds', 'escrow'],
        features: ['statement', 'reconciliation', 'export'],
        operations: ['reconcile'],
        notes: {
          amount:
            "The hirer's money until something is deducted, so it is never counted as income.",
        },
        rules: [
          {
            kind: 'max',
            field: 'amount',
            message: 'A deposit is {limit} at most',
            because: 'For a greater risk we ask to see their insurance.',
          },
          {
            kind: 'max-length',
            field: 'deductionReason',
            message: 'Keep the reason to {limit} characters',
            because: "It is printed on the hirer's refund advice.",
          },
        ],
      },
    ),
    defineCatalogue(
      'day rate bundle',
      'Room, food and equipment at one price for each delegate.',
      {
        name: text('Half day classic', 'Full day with lunch', 'Evening reception'),
        perDelegate: called('delegate rate', money(25, 120)),
        minimumDelegates: called('minimum group size', number(8, 40, 'people', 'size')),
        includesVideo: flag,
      },
      {
        aka: ['offers', 'ddr'],
        features: ['pricing', 'alternatives'],
        operations: ['reprice', 'duplicate'],
        notes: {
          minimumDelegates: 'A smaller group may come, but pays for this many.',
        },
        rules: [
          {
            kind: 'min',
            field: 'perDelegate',
            code: 'BELOW_COST',
            message: 'A bundle costs at least {limit} a head',
            because: 'The kitchen charges us nearly that for the food.',
          },
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a bundle with that name',
            because: 'Contracts refer to it by name.',
          },
          {
            kind: 'max',
            field: 'perDelegate',
            message: 'A bundle can cost {limit} a head at most',
            because: 'The hotels nearby charge that, with parking.',
          },
        ],
      },
    ),
    defineWorkflow(
      'seating plan',
      'Where the furniture goes for one occasion.',
      {
        title: text('Cabaret for 48', 'Horseshoe for 16', 'Standing with high tables'),
        roomId: ref('room'),
        chairs: number(8, 120, 'chairs'),
        wheelchairSpaces: number(1, 6, 'spaces'),
      },
      {
        submit: ['sketched', 'with-fire-warden'],
        approve: ['with-fire-warden', 'approved'],
        rework: ['with-fire-warden', 'sketched'],
      },
      {
        aka: ['layouts', 'furniture'],
        features: ['ageing'],
        operations: ['duplicate'],
        notes: {
          submit: 'The warden checks the gangways and that no exit is behind a table.',
        },
        rules: [
          {
            kind: 'max',
            field: 'chairs',
            message: 'We have {limit} chairs',
            because: 'More would have to be hired in, and there is nowhere to stack them.',
          },
          {
            kind: 'quota',
            field: 'roomId',
            message: 'That room has {limit} plans in draft',
            because: 'Porters have set out the wrong draft before.',
          },
        ],
      },
    ),
  ],
};
