import { defineAllocator, defineCatalogue, defineWorkflow } from '../entities.js';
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

export const compliance: Area = {
  name: 'compliance',
  about: 'Showing that we keep the rules that apply to us.',
  entities: [
    defineCatalogue('obligation', 'Something that a law or a standard requires of us.', {
      title: text('Keep accounts for six years', 'Screen new customers', 'Publish pay gap figures'),
      origin: choice('statute', 'regulator', 'contract', 'standard'),
      maximumFine: optional(money(1000, 500000)),
    }),
    defineCatalogue('internal control', 'A routine that keeps an obligation met.', {
      name: text('Two signatures on payments', 'Quarterly access review', 'Locked archive'),
      obligationId: ref('obligation'),
      owner: person,
      checkEvery: called('check interval', number(7, 365, 'days')),
      automated: flag,
    }),
    defineWorkflow(
      'control check',
      'Samples are drawn to see whether a control really works.',
      {
        checker: person,
        internalControlId: ref('internal control'),
        sampleSize: number(5, 60, 'samples'),
      },
      {
        sample: ['planned', 'sampling'],
        pass: ['sampling', 'effective'],
        fail: ['sampling', 'deficient'],
        repeat: ['deficient', 'planned'],
      },
    ),
    defineCatalogue('auditor', 'An outside firm that examines us.', {
      firm: text('Tidewater Audit', 'Penhale & Rao', 'Certus Assurance'),
      partnerEmail: email,
      dayRate: money(600, 2000),
    }),
    defineAllocator('audit visit', 'Days when an auditor is with us.', {
      scope: text('Year-end stock', 'Information security', 'Client money'),
      auditorId: ref('auditor'),
      interviews: number(2, 25, 'interviews'),
      onSite: flag,
    }),
    defineWorkflow(
      'audit finding',
      'A weakness that an auditor wrote up.',
      {
        reference: code('FND'),
        auditorId: ref('auditor'),
        weight: choice('observation', 'minor', 'major'),
        weakness: note(
          'Three leavers still had accounts',
          'No evidence of the June review',
          'Approver and requester were the same',
        ),
        fixBy: date,
      },
      {
        accept: ['raised', 'contested', 'accepted'],
        contest: ['raised', 'contested'],
        remedy: ['accepted', 'remedied'],
        verify: ['remedied', 'closed'],
      },
    ),
    defineWorkflow(
      'company policy',
      'A rule of our own that staff must read.',
      {
        title: text('Gifts and hospitality', 'Remote working', 'Speaking up'),
        author: person,
        edition: number(1, 12, 'editions'),
        reviewOn: date,
      },
      {
        consult: ['draft', 'in-consultation'],
        adopt: ['in-consultation', 'in-force'],
        retire: ['in-force', 'retired'],
      },
    ),
    defineCatalogue('attestation', 'Someone confirms that they have read a policy.', {
      signer: person,
      companyPolicyId: ref('company policy'),
      signedOn: date,
    }),
    defineWorkflow(
      'business risk',
      'Something that could go wrong, and how badly.',
      {
        title: text('One customer is 30% of sales', 'Key engineer leaves', 'Flood at head office'),
        likelihood: number(1, 5, 'points'),
        impact: number(1, 5, 'points'),
        response: optional(
          note(
            'Insure and rehearse the move',
            'Write down what only she knows',
            'Win two more large accounts',
          ),
        ),
      },
      {
        assess: ['identified', 'assessed'],
        mitigate: ['assessed', 'mitigated'],
        tolerate: ['assessed', 'tolerated'],
        reassess: ['mitigated', 'tolerated', 'assessed'],
      },
    ),
    defineWorkflow(
      'gift disclosure',
      'A present or a meal that someone was offered.',
      {
        gift: text('Cup final tickets', 'Case of wine', 'Dinner for two'),
        offeredTo: person,
        worth: called('value', money(20, 900)),
        duringTender: flag,
      },
      {
        allow: ['declared', 'kept'],
        refuse: ['declared', 'handed-back'],
        donate: ['declared', 'donated'],
      },
    ),
  ],
};
