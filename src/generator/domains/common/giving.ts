import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, money, note, number, person, ref, text } = field;

export const giving: Area = {
  name: 'giving',
  about: 'What the company and its staff do for good causes.',
  entities: [
    defineCatalogue('charity', 'A cause that we have checked and support.', {
      name: text('Riverside Food Bank', 'Code Club North', 'Old Wood Trust'),
      registration: code('CH'),
      cause: choice('poverty', 'education', 'nature', 'health'),
      contactEmail: email,
    }),
    defineLedger('donation', 'Money pledged to a charity, and handed over.', {
      occasion: text('Winter appeal', 'Bake sale', 'Share of profits'),
      charityId: ref('charity'),
      amount: money(20, 10000),
    }),
    defineWorkflow(
      'matched gift',
      'The company doubles what a colleague gave.',
      {
        donor: person,
        charityId: ref('charity'),
        given: called('gift amount', money(10, 1000)),
        givenOn: date,
      },
      {
        verify: ['claimed', 'verified'],
        match: ['verified', 'matched'],
        decline: ['claimed', 'declined'],
      },
    ),
    defineCatalogue('volunteer', 'A colleague who gives working time to a cause.', {
      fullName: person,
      offers: text('Bookkeeping', 'Driving a van', 'Teaching children to code'),
      daysLeft: called('remaining allowance', number(1, 5, 'days')),
      backgroundChecked: flag,
    }),
    defineAllocator('volunteer shift', 'A volunteer is out helping.', {
      task: text('Sorting tins', 'Planting hedges', 'Mock interviews'),
      volunteerId: ref('volunteer'),
      charityId: ref('charity'),
    }),
    defineWorkflow(
      'community grant',
      'A local group asks us for money.',
      {
        group: text('Millbrook Juniors', 'Canal Side Choir', 'Repair Cafe'),
        asked: called('requested amount', money(100, 5000)),
        plan: note(
          'New goals for the under-tens',
          'Hall hire for a year',
          'Tools and a safety course',
        ),
        peopleHelped: called('number of people helped', number(10, 800, 'people')),
      },
      {
        shortlist: ['applied', 'shortlisted'],
        award: ['shortlisted', 'awarded'],
        decline: ['applied', 'shortlisted', 'declined'],
        evaluate: ['awarded', 'evaluated'],
      },
    ),
    defineWorkflow(
      'fundraiser',
      'Colleagues do something hard or silly for sponsors.',
      {
        title: text('Three peaks walk', 'Office quiz', 'Row the Channel indoors'),
        organiser: person,
        target: money(200, 15000),
        runsOn: date,
      },
      {
        launch: ['planned', 'collecting'],
        tally: ['collecting', 'counted'],
        remit: ['counted', 'handed-over'],
      },
    ),
    defineWorkflow(
      'equipment gift',
      'Things that we no longer need go to someone who does.',
      {
        goods: text('Wiped laptops', 'Meeting chairs', 'Monitors'),
        charityId: ref('charity'),
        quantity: number(1, 60, 'items'),
      },
      {
        reserve: ['offered', 'reserved'],
        deliver: ['reserved', 'delivered'],
        relist: ['reserved', 'offered'],
      },
    ),
    defineCatalogue('charity licence', 'Our product, free, for a charity.', {
      administrator: person,
      charityId: ref('charity'),
      seats: number(3, 50, 'seats'),
      reviewOn: date,
    }),
    defineWorkflow(
      'work placement',
      'A pupil spends a week or two with us.',
      {
        pupil: person,
        school: text('Ashby High', 'St Agnes College', 'Millbrook Academy'),
        days: number(3, 10, 'days'),
        guardianAgreed: flag,
      },
      {
        offer: ['enquired', 'offered'],
        start: ['offered', 'with-us'],
        finish: ['with-us', 'finished'],
        cancel: ['enquired', 'offered', 'cancelled'],
      },
    ),
  ],
};
