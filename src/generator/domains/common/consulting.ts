import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, date, flag, money, note, number, optional, person, ref, text } = field;

export const consulting: Area = {
  name: 'consulting',
  about: 'Paid work that helps customers to get going.',
  entities: [
    defineCatalogue('consultant', 'A colleague whose time we sell.', {
      fullName: person,
      dayRate: money(450, 1500),
      seniority: choice('associate', 'senior', 'principal'),
      billableTarget: number(50, 85, 'percent'),
    }),
    defineWorkflow(
      'engagement',
      'A piece of work for one customer.',
      {
        title: text('Sakura Foods roll-out', 'Council data move', 'Harrow & Finch health check'),
        fee: money(2000, 150000),
        pricing: choice('fixed', 'time-and-materials'),
        kickOffOn: date,
      },
      {
        sign: ['scoping', 'active'],
        stall: ['active', 'stalled'],
        restart: ['stalled', 'active'],
        close: ['active', 'stalled', 'closed'],
      },
    ),
    defineAllocator('staffing assignment', 'A consultant is given over to one engagement.', {
      role: text('Project lead', 'Data specialist', 'Trainer'),
      consultantId: ref('consultant'),
      engagementId: ref('engagement'),
      onSite: flag,
    }),
    defineWorkflow(
      'milestone',
      'A point at which we may send a bill.',
      {
        name: text('Design agreed', 'First site live', 'Handover'),
        engagementId: ref('engagement'),
        shareOfFee: number(10, 50, 'percent'),
        dueOn: date,
      },
      {
        deliver: ['pending', 'delivered'],
        dispute: ['delivered', 'pending'],
        accept: ['delivered', 'accepted'],
        bill: ['accepted', 'billed'],
      },
    ),
    defineLedger('prepaid hour', 'Hours that a customer has bought ahead, and used.', {
      activity: text('Block of forty', 'Workshop', 'Fixing the spreadsheet'),
      engagementId: ref('engagement'),
      hours: number(1, 40, 'hours'),
      workedOn: date,
    }),
    defineWorkflow(
      'scope change',
      'The customer wants something that was not agreed.',
      {
        summary: note(
          'Add the two Scottish sites',
          'Bring over five more years of history',
          'Train the night shift as well',
        ),
        engagementId: ref('engagement'),
        extraDays: number(1, 30, 'days'),
        extraFee: optional(money(500, 25000)),
      },
      {
        price: ['raised', 'priced'],
        agree: ['priced', 'agreed'],
        absorb: ['raised', 'priced', 'absorbed'],
        drop: ['raised', 'priced', 'dropped'],
      },
    ),
    defineCatalogue('service offering', 'Work that we sell at a set price.', {
      name: text('Quick start', 'Data migration', 'Yearly health check'),
      listPrice: money(900, 20000),
      usualDays: number(1, 25, 'days'),
    }),
    defineCatalogue('progress update', 'The weekly word to a customer on how it is going.', {
      author: person,
      engagementId: ref('engagement'),
      light: choice('green', 'amber', 'red'),
      news: note(
        'Two of five sites are live',
        'Still waiting for the old data',
        'Training went better than hoped',
      ),
    }),
    defineCatalogue('consultant skill', 'Something that a consultant is good at.', {
      skill: text('Data cleaning', 'Running workshops', 'Single sign-on'),
      consultantId: ref('consultant'),
      level: number(1, 5, 'points'),
    }),
    defineWorkflow(
      'cutover',
      'The day on which a customer leaves their old system.',
      {
        site: text('Head office', 'Northern branches', 'All remaining'),
        engagementId: ref('engagement'),
        users: number(10, 2000, 'people'),
        switchOn: date,
      },
      {
        rehearse: ['planned', 'rehearsed'],
        begin: ['rehearsed', 'switching'],
        confirm: ['switching', 'live'],
        abort: ['switching', 'planned'],
      },
    ),
  ],
};
