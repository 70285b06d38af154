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

export const loyalty: Area = {
  name: 'loyalty',
  about: 'Rewarding customers who stay and who bring others.',
  entities: [
    defineCatalogue('loyalty level', 'A rung that customers reach by spending.', {
      name: text('Friend', 'Regular', 'Ambassador'),
      threshold: number(100, 20000, 'points'),
      bonusRate: number(5, 100, 'percent'),
    }),
    defineCatalogue('loyalty member', 'A customer who collects points.', {
      fullName: person,
      contactEmail: email,
      loyaltyLevelId: ref('loyalty level'),
      joinedOn: date,
      wantsOffers: flag,
    }),
    defineLedger('points entry', 'Points that are earned, spent or lapsed.', {
      occasion: text('Renewed for a year', 'Birthday bonus', 'Swapped for a voucher'),
      loyaltyMemberId: ref('loyalty member'),
      points: number(10, 3000, 'points'),
      lapsesOn: optional(date),
    }),
    defineCatalogue('reward', 'Something that points can buy.', {
      name: text('A month free', 'Canvas bag', 'Plant ten trees'),
      pointsPrice: number(200, 9000, 'points'),
      costToUs: called('cost', money(2, 90)),
      posted: flag,
    }),
    defineWorkflow(
      'redemption',
      'A member has asked for a reward.',
      { reference: code('RDM'), loyaltyMemberId: ref('loyalty member'), rewardId: ref('reward') },
      {
        reserve: ['asked', 'reserved'],
        fulfil: ['reserved', 'fulfilled'],
        reverse: ['asked', 'reserved', 'reversed'],
      },
    ),
    defineWorkflow(
      'gift card',
      'Credit that one person buys for another.',
      {
        serial: code('GFT'),
        faceValue: money(10, 250),
        greeting: optional(
          note('Happy first day', 'With thanks from all of us', 'For the new office'),
        ),
        expiresOn: date,
      },
      {
        activate: ['printed', 'active'],
        spend: ['active', 'spent'],
        block: ['printed', 'active', 'blocked'],
        expire: ['active', 'expired'],
      },
    ),
    defineWorkflow(
      'friend introduction',
      'A member has told someone about us.',
      {
        friendEmail: email,
        loyaltyMemberId: ref('loyalty member'),
        thankYou: called('bonus', money(5, 50)),
      },
      {
        register: ['invited', 'signed-up'],
        qualify: ['signed-up', 'qualified'],
        reward: ['qualified', 'rewarded'],
        disallow: ['signed-up', 'qualified', 'disallowed'],
      },
    ),
    defineAllocator('bonus period', 'A time when one level earns extra points.', {
      name: text('Double-point weekend', 'Anniversary week', 'Quiet January'),
      loyaltyLevelId: ref('loyalty level'),
      multiplier: number(2, 5, 'times'),
    }),
    defineWorkflow(
      'prize draw',
      'One entrant wins, picked by lot.',
      {
        prize: text('A year free', 'Weekend for two', 'Espresso machine'),
        entrants: number(40, 9000, 'people'),
        drawOn: date,
      },
      {
        close: ['open', 'closed'],
        draw: ['closed', 'drawn'],
        redraw: ['drawn', 'closed'],
        award: ['drawn', 'awarded'],
      },
    ),
    defineCatalogue('retention offer', 'What we may offer to someone who is about to leave.', {
      name: text('Three months half price', 'Pause for the summer', 'Free training hour'),
      objection: choice('price', 'not-using', 'missing-feature'),
      takeUp: number(5, 60, 'percent'),
    }),
  ],
};
