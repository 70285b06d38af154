import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const travel: Area = {
  name: 'travel',
  about: 'Getting staff to other places and home again.',
  entities: [
    defineCatalogue('traveller', 'A colleague who travels for work.', {
      fullName: person,
      homeAirport: text('Manchester', 'Lisbon', 'Osaka Kansai'),
      seatPreference: optional(choice('aisle', 'window')),
      passportExpiresOn: date,
    }),
    defineWorkflow(
      'business trip',
      'A journey that needs a manager to agree.',
      {
        destination: text('Berlin', 'Toronto', 'Singapore', 'Glasgow'),
        travellerId: ref('traveller'),
        nights: number(1, 14, 'nights'),
        estimate: money(150, 5000),
        purpose: note(
          'Kick-off with the new customer',
          'Speaking at the operations forum',
          'Training the local team',
        ),
      },
      {
        approve: ['requested', 'approved'],
        depart: ['approved', 'under-way'],
        finish: ['under-way', 'home'],
        cancel: ['requested', 'approved', 'cancelled'],
      },
    ),
    defineWorkflow(
      'flight ticket',
      'A seat on a plane.',
      {
        locator: code('PNR'),
        businessTripId: ref('business trip'),
        fare: money(60, 3200),
        cabin: choice('economy', 'premium', 'business'),
        refundable: flag,
      },
      {
        issue: ['held', 'ticketed'],
        board: ['ticketed', 'flown'],
        refund: ['ticketed', 'refunded'],
        lapse: ['held', 'lapsed'],
      },
    ),
    defineCatalogue('preferred hotel', 'A hotel where we have agreed a rate.', {
      name: text('The Linden, Berlin', 'Harbourfront Suites', 'Station Inn'),
      nightlyRate: money(60, 320),
      walkToOffice: called('walking time', number(2, 30, 'minutes')),
      breakfastIncluded: flag,
    }),
    defineAllocator('hotel stay', 'Nights that a traveller spends in a hotel.', {
      confirmation: code('HTL'),
      travellerId: ref('traveller'),
      preferredHotelId: ref('preferred hotel'),
      lateArrival: flag,
    }),
    defineCatalogue('pool car', 'A car that any insured colleague may borrow.', {
      registration: text('YK73 ODL', 'MA24 TVE', 'LR22 HSN'),
      seats: number(2, 7, 'seats'),
      drivetrain: choice('electric', 'hybrid', 'petrol'),
    }),
    defineAllocator('car checkout', 'Someone has a pool car.', {
      borrower: person,
      poolCarId: ref('pool car'),
      plannedDistance: number(10, 600, 'km'),
    }),
    defineWorkflow(
      'visa application',
      'Permission to enter a country for work.',
      {
        country: text('India', 'United States', 'Vietnam'),
        travellerId: ref('traveller'),
        fee: money(25, 400),
        entries: choice('single', 'multiple'),
      },
      {
        lodge: ['gathering-papers', 'lodged'],
        grant: ['lodged', 'granted'],
        refuse: ['lodged', 'refused'],
      },
    ),
    defineLedger('cash float', 'Money handed to a traveller, and accounted for afterwards.', {
      memo: text('Yen for Osaka', 'Receipts handed in', 'Unspent notes'),
      travellerId: ref('traveller'),
      amount: money(20, 900),
    }),
    defineCatalogue('daily allowance', 'What may be spent on meals in one city.', {
      city: text('Zurich', 'Warsaw', 'New York'),
      perDay: called('daily rate', money(25, 120)),
      reviewedOn: date,
    }),
  ],
};
