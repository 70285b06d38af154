import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, code, date, email, flag, money, note, number, person, ref, text } = field;

export const benefits: Area = {
  name: 'benefits',
  about: 'What staff get besides their pay.',
  entities: [
    defineCatalogue('benefit scheme', 'Something that staff can opt into.', {
      name: text('Dental cover', 'Gym membership', 'Life assurance'),
      monthlyCost: money(4, 150),
      employerShare: number(25, 100, 'percent'),
      taxable: flag,
    }),
    defineCatalogue('scheme member', 'A colleague who is eligible for benefits.', {
      fullName: person,
      personalEmail: email,
      eligibleOn: date,
    }),
    defineWorkflow(
      'benefit election',
      'One member has chosen one scheme.',
      {
        reference: code('BEN'),
        schemeMemberId: ref('scheme member'),
        benefitSchemeId: ref('benefit scheme'),
        cover: choice('single', 'couple', 'family'),
      },
      {
        confirm: ['chosen', 'confirmed'],
        start: ['confirmed', 'covered'],
        stop: ['confirmed', 'covered', 'ended'],
      },
    ),
    defineCatalogue('dependant', 'A relative who shares the cover of a member.', {
      fullName: person,
      schemeMemberId: ref('scheme member'),
      age: number(1, 80, 'years'),
      inEducation: flag,
    }),
    defineLedger('pension contribution', 'Money paid towards a pension, or refunded.', {
      period: text('August', 'September', 'Bonus sacrifice'),
      schemeMemberId: ref('scheme member'),
      amount: money(40, 1500),
      paidBy: choice('employer', 'employee'),
    }),
    defineAllocator('election window', 'The weeks in which a scheme can be joined or left.', {
      label: text('Autumn window', 'New provider', 'Mid-year extra'),
      benefitSchemeId: ref('benefit scheme'),
      reminders: number(1, 4, 'emails'),
    }),
    defineWorkflow(
      'wellbeing claim',
      'Money back for something that keeps a colleague well.',
      {
        purchase: text('Running shoes', 'Eye exam', 'Pottery class'),
        schemeMemberId: ref('scheme member'),
        amount: money(10, 300),
        purchasedOn: date,
      },
      {
        approve: ['claimed', 'approved'],
        refuse: ['claimed', 'refused'],
        repay: ['approved', 'repaid'],
      },
    ),
    defineWorkflow(
      'share grant',
      'Options that a colleague earns by staying.',
      {
        grantNumber: code('OPT'),
        holder: person,
        shares: number(100, 20000, 'shares'),
        strikePrice: money(1, 40),
        cliff: number(6, 24, 'months'),
      },
      {
        accept: ['offered', 'vesting'],
        vest: ['vesting', 'vested'],
        exercise: ['vested', 'exercised'],
        forfeit: ['offered', 'vesting', 'vested', 'forfeited'],
      },
    ),
    defineWorkflow(
      'bicycle lease',
      'A bicycle that is paid for out of salary.',
      {
        rider: person,
        price: money(300, 3500),
        instalments: number(12, 36, 'months'),
        electric: flag,
      },
      {
        order: ['quoted', 'ordered'],
        collect: ['ordered', 'repaying'],
        settle: ['repaying', 'owned'],
      },
    ),
    defineCatalogue('staff perk', 'A discount that a local business gives our people.', {
      business: text('Corner Roastery', 'Riverside Climbing', 'Page One Books'),
      discount: number(5, 40, 'percent'),
      howToClaim: note(
        'Show your badge at the till',
        'Book with your work email',
        'Weekdays before noon only',
      ),
    }),
  ],
};
