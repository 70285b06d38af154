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

export const partners: Area = {
  name: 'partners',
  about: 'Companies that sell or recommend us.',
  entities: [
    defineCatalogue('partner tier', 'What a partner has to sell, and what it gets for that.', {
      name: text('Registered', 'Silver', 'Gold'),
      minimumSales: money(5000, 250000),
      margin: number(5, 35, 'percent'),
    }),
    defineCatalogue('reseller', 'A company that sells our product as part of its own work.', {
      name: text('Larch Consulting', 'Meridian IT', 'Osaka Office Works'),
      partnerTierId: ref('partner tier'),
      contactEmail: email,
      certifiedStaff: number(1, 30, 'people'),
    }),
    defineWorkflow(
      'partner application',
      'A company asks to join the programme.',
      {
        company: text('Bluebell Advisers', 'Kestrel Networks', 'Porto Digital'),
        applicant: person,
        pitch: note(
          'We look after forty dental practices',
          'Our clients keep asking for this',
          'We want to replace a tool we resell',
        ),
      },
      {
        interview: ['received', 'interviewed'],
        admit: ['interviewed', 'admitted'],
        decline: ['received', 'interviewed', 'declined'],
      },
    ),
    defineWorkflow(
      'deal registration',
      'Reserves a prospect for the partner who found it.',
      {
        prospect: text('Ashby Schools Trust', 'Fjord Outdoor', 'Marlow Dental'),
        resellerId: ref('reseller'),
        expectedValue: money(2000, 90000),
        protectedDays: number(30, 180, 'days'),
      },
      {
        protect: ['filed', 'protected'],
        refuse: ['filed', 'already-known'],
        convert: ['protected', 'converted'],
        expire: ['protected', 'expired'],
      },
    ),
    defineLedger('marketing fund entry', 'Money that a reseller may spend on promoting us.', {
      activity: text('Quarterly accrual', 'Breakfast seminar', 'Local radio'),
      resellerId: ref('reseller'),
      amount: money(100, 8000),
      proofSeen: flag,
    }),
    defineCatalogue('affiliate', 'Someone who is paid for sending us customers.', {
      fullName: person,
      referralCode: code('AFF'),
      cookieDays: called('cookie lifetime', number(7, 90, 'days')),
      outlet: choice('blog', 'podcast', 'newsletter'),
    }),
    defineWorkflow(
      'affiliate payout',
      'Pays an affiliate once refunds can no longer be asked for.',
      {
        reference: code('OUT'),
        affiliateId: ref('affiliate'),
        amount: money(25, 3000),
        signUps: number(1, 120, 'customers'),
      },
      {
        release: ['accruing', 'held', 'payable'],
        hold: ['accruing', 'payable', 'held'],
        pay: ['payable', 'paid'],
      },
    ),
    defineAllocator('partner briefing', 'Time with a reseller to go through the quarter.', {
      host: person,
      resellerId: ref('reseller'),
      inPerson: flag,
    }),
    defineWorkflow(
      'marketplace listing',
      'An add-on that a partner offers to our customers.',
      {
        title: text('Door sign sync', 'Receipt scanner', 'Rota planner'),
        resellerId: ref('reseller'),
        monthlyPrice: optional(money(2, 80)),
        blurb: note(
          'Keeps both calendars in step',
          'Reads totals from a photo',
          'Fills next week in one click',
        ),
      },
      {
        submit: ['draft', 'in-review'],
        approve: ['in-review', 'listed'],
        bounce: ['in-review', 'draft'],
        delist: ['listed', 'delisted'],
      },
    ),
    defineCatalogue('demo tenant', 'A play copy of the product for a partner to show.', {
      subdomain: text('larch-demo', 'meridian-lab', 'osaka-show'),
      resellerId: ref('reseller'),
      resetsOn: date,
    }),
  ],
};
