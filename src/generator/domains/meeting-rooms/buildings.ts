import { defineAllocator, defineCatalogue, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, person, ref, text } = field;

export const buildings: Area = {
  name: 'buildings',
  about: 'The offices themselves: doors, lockers and parking.',
  backOffice: true,
  entities: [
    defineCatalogue(
      'office',
      'A building, or part of one, that we occupy.',
      {
        name: text('Canal Wharf', 'Lisbon Baixa', 'Shibuya Annex', 'Toronto King West'),
        floorArea: number(200, 9000, 'square metres', 'size'),
        maxOccupancy: called('occupancy limit', number(30, 900, 'people', 'size')),
        stepFree: flag,
      },
      {
        aka: ['premises', 'sites'],
        features: ['export'],
        operations: ['review'],
        notes: {
          maxOccupancy: 'From the fire certificate, with visitors. Not the number of desks.',
          stepFree: 'From the street to every floor that we use.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already an office with that name',
            because: 'The badge system knows sites by name only.',
          },
          {
            kind: 'min',
            field: 'floorArea',
            message: 'An office is at least {limit} square metres',
            because: 'Smaller places are serviced suites, where the operator handles booking.',
          },
          {
            kind: 'max',
            field: 'maxOccupancy',
            message: 'Over {limit} people needs its own fire plan; enter each wing apart',
            because: 'The roll call is done by office, and one warden cannot get through more.',
          },
        ],
      },
    ),
    defineCatalogue(
      'parking bay',
      'A marked space in an office car park.',
      {
        marking: code('BAY'),
        officeId: ref('office'),
        size: choice('compact', 'standard', 'accessible'),
        hasCharger: flag,
      },
      {
        aka: ['carpark', 'garage'],
        features: ['import'],
        operations: ['toggle', 'reassign'],
        notes: {
          size: 'Accessible bays are for permit holders, however full the car park is.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'marking',
            message: 'Another bay has that marking',
            because: 'The warden goes by what is painted on the ground.',
          },
        ],
      },
    ),
    defineAllocator(
      'parking reservation',
      'A bay held for one car.',
      {
        driver: person,
        parkingBayId: ref('parking bay'),
        numberPlate: text('LD24 KXP', 'AB-123-CD', 'B MW 4471'),
        needsCharging: flag,
      },
      {
        aka: ['barrier', 'motoring'],
        features: ['utilisation', 'retention', 'reminders'],
        operations: ['check-in', 'repeat', 'end-early', 'for-person'],
        notes: {
          numberPlate: 'The barrier reads it, so a hire car needs a new reservation.',
        },
        rules: [
          {
            kind: 'horizon',
            message: 'Bays can be reserved {limit} days ahead',
            because:
              'There are far more drivers than bays, and the early birds took the whole year.',
          },
          {
            kind: 'notice',
            message: 'Reserve at least {limit} hours ahead',
            because: "The barrier's list of plates is only refreshed now and then.",
          },
          {
            kind: 'opening-hours',
            code: 'CAR_PARK_CLOSED',
            message: 'The car park is closed at that time',
            because: 'The shutter is down overnight, and only security can lift it.',
          },
        ],
      },
    ),
    defineWorkflow(
      'access badge',
      'The card that opens doors for one person.',
      {
        holder: person,
        officeId: ref('office'),
        serial: code('BDG'),
        hours: called('access level', choice('office-hours', 'extended', 'any-time')),
        expiresOn: date,
      },
      {
        print: ['requested', 'printed'],
        activate: ['printed', 'suspended', 'active'],
        suspend: ['active', 'suspended'],
        destroy: ['active', 'suspended', 'destroyed'],
      },
      {
        aka: ['keycards', 'doors'],
        features: ['reminders', 'retention', 'export'],
        operations: ['bulk-transition', 'reassign', 'for-person'],
        notes: {
          suspend: 'For a badge that is mislaid. Most turn up, and printing another costs money.',
        },
        rules: [
          {
            kind: 'date-horizon',
            field: 'expiresOn',
            message: 'A badge is valid for {limit} days at most',
            because: 'Expiry is what catches the leavers that nobody told us about.',
          },
          {
            kind: 'lead-time',
            field: 'expiresOn',
            message: 'For under {limit} days, use a visitor pass',
            because: 'It would expire before it came back from the printer.',
          },
        ],
      },
    ),
    defineWorkflow(
      'locker rental',
      'A locker lent to someone for a few months.',
      {
        renter: person,
        officeId: ref('office'),
        months: called('rental period', number(1, 12, 'months')),
        keyDeposit: money(5, 30),
      },
      {
        assign: ['waiting', 'occupied'],
        vacate: ['occupied', 'vacated'],
        force: ['occupied', 'cleared-out'],
      },
      {
        aka: ['storage', 'cubbies'],
        features: ['ageing', 'retention'],
        operations: ['next-in-queue', 'for-person'],
        notes: {
          force: 'Two people open it, and list what was inside.',
        },
        rules: [
          {
            kind: 'max',
            field: 'months',
            message: 'A locker is lent for {limit} months at most',
            because:
              'There is a waiting list, and lockers that never come up fill with things nobody wants.',
          },
          {
            kind: 'max',
            field: 'keyDeposit',
            message: 'The deposit is {limit} at most',
            because: 'It only has to pay for a new lock.',
          },
        ],
      },
    ),
    defineAllocator(
      'office closure',
      'A time when nobody may come in.',
      {
        reason: text('Annual power test', 'Lift replacement', 'Winter shutdown'),
        officeId: ref('office'),
        advice: note(
          'Work from home or use the annex',
          'Take laptops home the night before',
          'Deliveries go to the loading bay next door',
        ),
      },
      {
        aka: ['shutdowns', 'blackouts'],
        features: ['calendar', 'reminders'],
        operations: ['extend', 'end-early', 'under-way'],
        notes: {
          advice: 'Sent to everyone based there, word for word.',
        },
        rules: [
          {
            kind: 'notice',
            message: "Give people {limit} hours' notice of a closure",
            because: 'Some will already be travelling. Emergencies go out by text message instead.',
          },
          {
            kind: 'max-length',
            field: 'advice',
            message: 'Keep the advice to {limit} characters',
            because: 'It is also shown on the screens in the lobby.',
          },
        ],
      },
    ),
  ],
};
