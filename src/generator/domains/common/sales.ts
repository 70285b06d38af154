import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, money, note, number, person, ref, text } = field;

export const sales: Area = {
  name: 'sales',
  about: 'Turning interest into signed business.',
  entities: [
    defineCatalogue('sales territory', 'A patch that one person sells into.', {
      name: text('Nordics', 'South West', 'Public sector'),
      annualQuota: money(100000, 1500000),
      namedAccounts: number(10, 300, 'accounts'),
    }),
    defineCatalogue('sales rep', 'A colleague who carries a quota.', {
      fullName: person,
      salesTerritoryId: ref('sales territory'),
      commissionRate: number(2, 15, 'percent'),
      ramping: flag,
    }),
    defineWorkflow(
      'sales lead',
      'Someone who might buy.',
      {
        contactName: person,
        company: text('Marlow Dental', 'Fjord Outdoor', 'Quill & Ledger'),
        contactEmail: email,
        source: choice('website', 'referral', 'trade-show', 'outbound'),
        fit: number(1, 100, 'points'),
      },
      {
        contact: ['fresh', 'nurturing', 'contacted'],
        qualify: ['contacted', 'qualified'],
        nurture: ['contacted', 'nurturing'],
        discard: ['fresh', 'contacted', 'discarded'],
      },
    ),
    defineWorkflow(
      'opportunity',
      'A deal that we are working on.',
      {
        title: text('Fjord Outdoor, 3 sites', 'Marlow Dental upgrade', 'County council pilot'),
        salesRepId: ref('sales rep'),
        annualValue: money(2000, 200000),
        probability: number(5, 95, 'percent'),
        closeOn: date,
      },
      {
        scope: ['discovery', 'scoping'],
        propose: ['scoping', 'proposed'],
        negotiate: ['proposed', 'negotiating'],
        win: ['proposed', 'negotiating', 'won'],
        lose: ['discovery', 'scoping', 'proposed', 'negotiating', 'lost'],
      },
    ),
    defineAllocator('product demo', 'A rep shows the product to a prospect.', {
      prospect: text('Quill & Ledger', 'Ashby Schools Trust', 'Fjord Outdoor'),
      salesRepId: ref('sales rep'),
      viewers: number(1, 15, 'people'),
      needsEngineer: flag,
    }),
    defineWorkflow(
      'discount approval',
      'A price below what a rep may offer alone.',
      {
        requestedBy: person,
        opportunityId: ref('opportunity'),
        discount: number(11, 45, 'percent'),
        argument: note(
          'They will sign for three years',
          'A rival has offered a free year',
          'First customer in this sector',
        ),
      },
      {
        escalate: ['requested', 'with-director'],
        grant: ['requested', 'with-director', 'granted'],
        refuse: ['requested', 'with-director', 'refused'],
      },
    ),
    defineLedger('commission entry', 'Commission that is earned, paid out or clawed back.', {
      deal: text('Marlow Dental upgrade', 'Quarterly payout', 'Early cancellation'),
      salesRepId: ref('sales rep'),
      amount: money(50, 12000),
      earnedOn: date,
    }),
    defineCatalogue('competitor', 'A company that we meet in deals.', {
      name: text('Oldfield Systems', 'Zipwick', 'In-house spreadsheet'),
      weakSpot: note(
        'Takes six months to set up',
        'No support outside office hours',
        'Charges extra for every site',
      ),
      winRate: number(10, 90, 'percent'),
    }),
    defineCatalogue('sales forecast', 'What a rep expects to close this period.', {
      period: text('October', 'Fourth quarter', 'First half'),
      salesRepId: ref('sales rep'),
      committed: called('committed amount', money(5000, 200000)),
      bestOutcome: money(10000, 400000),
    }),
    defineWorkflow(
      'renewal',
      'A contract that is coming to its end.',
      {
        customer: text('Harrow & Finch', 'Sakura Foods', 'Nordlys Design'),
        currentValue: money(2000, 120000),
        uplift: number(1, 12, 'percent'),
        health: choice('strong', 'wavering', 'poor'),
        expiresOn: date,
      },
      {
        open: ['upcoming', 'in-talks'],
        renew: ['upcoming', 'in-talks', 'renewed'],
        churn: ['in-talks', 'churned'],
      },
    ),
  ],
};
