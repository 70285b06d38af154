import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, money, note, number, optional, person, ref, text } =
  field;

export const support: Area = {
  name: 'support',
  about: 'Helping customers when something goes wrong.',
  entities: [
    defineCatalogue(
      'support queue',
      'Where one kind of question waits for an answer.',
      {
        name: text('Billing questions', 'Sign-in trouble', 'Key accounts'),
        inbox: email,
        replyWithin: called('reply target', number(1, 48, 'hours')),
      },
      {
        features: ['export'],
        notes: {
          replyWithin: 'For the first answer from a person. The automatic one does not count.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'inbox',
            message: 'Another queue reads that inbox',
            because: 'Each mail would become two tickets.',
          },
          {
            kind: 'max',
            field: 'replyWithin',
            message: 'Promise a reply within {limit} hours',
            because: 'After that customers write again, and we have two tickets.',
          },
        ],
      },
    ),
    defineCatalogue(
      'support agent',
      'A colleague who answers customers.',
      {
        fullName: person,
        supportQueueId: ref('support queue'),
        openLimit: called('ticket limit', number(5, 40, 'tickets')),
        tier: choice('first-line', 'second-line', 'specialist'),
      },
      {
        features: ['import'],
        operations: ['reassign'],
        rules: [
          {
            kind: 'max',
            field: 'openLimit',
            message: 'An agent can hold {limit} tickets at most',
            because:
              'Beyond that they only hide from the queue, where someone else could take them.',
          },
        ],
      },
    ),
    defineWorkflow(
      'support ticket',
      'One question from one customer.',
      {
        subject: text('Charged twice this month', 'Cannot reset my password', 'Download is empty'),
        supportQueueId: ref('support queue'),
        requester: email,
        priority: choice('low', 'normal', 'high', 'urgent'),
        details: note(
          'It worked until Tuesday morning',
          'Happens for everyone in our office',
          'I have tried two different browsers',
        ),
      },
      {
        take: ['unassigned', 'open'],
        ask: ['open', 'waiting-on-customer'],
        resume: ['waiting-on-customer', 'solved', 'open'],
        solve: ['open', 'waiting-on-customer', 'solved'],
        close: ['solved', 'closed'],
      },
      {
        features: ['service-level', 'priority', 'search', 'trend'],
        operations: ['claim', 'escalate', 'watch', 'tags', 'snooze'],
        notes: {
          ask: 'Our clock should not run while we wait for them.',
          close: 'A reply after this opens a new ticket.',
        },
        rules: [
          {
            kind: 'max-length',
            field: 'subject',
            message: 'Keep the subject to {limit} characters',
            because: 'Some people write the whole message there.',
          },
          {
            kind: 'digit-run',
            field: 'details',
            code: 'CARD_NUMBER_IN_TICKET',
            message: 'Leave out numbers of more than {limit} digits',
            because: 'Customers send card numbers, which we are not allowed to store.',
          },
        ],
      },
    ),
    defineCatalogue('saved reply', 'An answer that is needed often enough to keep.', {
      shortcut: text('refund-timing', 'reset-steps', 'feature-noted'),
      wording: note(
        'Refunds reach your card within five working days',
        'Use the link on the sign-in page',
        'I have passed this to the product team',
      ),
      timesUsed: called('use count', number(1, 900, 'uses')),
    }),
    defineWorkflow(
      'escalation',
      'A ticket that needs an engineer or a manager.',
      {
        raisedBy: person,
        supportTicketId: ref('support ticket'),
        customersAffected: called('number of customers affected', number(1, 500, 'customers')),
        revenueAtRisk: optional(money(200, 40000)),
      },
      {
        accept: ['raised', 'accepted'],
        bounce: ['raised', 'sent-back'],
        resolve: ['accepted', 'resolved'],
      },
      {
        features: ['priority', 'ageing'],
        operations: ['claim', 'watch'],
        notes: {
          bounce: 'Say what is missing. Most come back for lack of steps to reproduce.',
        },
        rules: [
          {
            kind: 'quota',
            field: 'supportTicketId',
            message: 'That ticket already has {limit} escalations waiting',
            because: 'Raising it again does not move it up.',
          },
        ],
      },
    ),
    defineAllocator('phone shift', 'When an agent is on the phones.', {
      line: text('Main number', 'Priority line', 'Overflow'),
      supportAgentId: ref('support agent'),
      breakMinutes: number(10, 60, 'minutes'),
    }),
    defineCatalogue('satisfaction rating', 'What a customer thought of our help.', {
      customer: person,
      supportAgentId: ref('support agent'),
      stars: number(1, 5, 'stars'),
      remark: optional(
        note(
          'Sorted in ten minutes',
          'Had to explain it three times',
          'Friendly, but still not fixed',
        ),
      ),
      mayContact: flag,
    }),
    defineLedger(
      'goodwill entry',
      'The allowance that an agent has for saying sorry.',
      {
        gesture: text('Monthly allowance', 'Free month', 'Flowers after a mix-up'),
        supportAgentId: ref('support agent'),
        amount: money(5, 200),
      },
      {
        features: ['statement', 'export'],
        operations: ['runway'],
        rules: [
          {
            kind: 'overdraft',
            code: 'ALLOWANCE_SPENT',
            message: 'An agent can go {limit} over their allowance at most',
            because: 'A bad week should not leave the last customer with nothing.',
          },
          {
            kind: 'max',
            field: 'amount',
            message: 'Over {limit} needs a team lead',
            because: 'A larger gesture is really a refund, and has to be booked as one.',
          },
        ],
      },
    ),
    defineWorkflow(
      'known issue',
      'A fault that several customers have met, with a way round it.',
      {
        title: text('Totals lag by an hour', 'Reminders sent twice', 'Search ignores accents'),
        workaround: note(
          'Reload the page after saving',
          'Switch reminders off and on again',
          'Search by reference instead',
        ),
        firstSeenOn: called('first report date', date),
        linkedTickets: number(2, 120, 'tickets'),
      },
      {
        confirm: ['suspected', 'confirmed'],
        fix: ['confirmed', 'fixed'],
        reopen: ['fixed', 'confirmed'],
      },
      {
        features: ['search', 'digest'],
        operations: ['watch', 'tags'],
        rules: [
          {
            kind: 'not-future',
            field: 'firstSeenOn',
            message: 'The first report cannot be in the future',
            because: 'Engineers line this up against the release dates.',
          },
          {
            kind: 'max-length',
            field: 'workaround',
            message: 'Keep the workaround to {limit} characters',
            because: 'Agents paste it into replies as it is.',
          },
        ],
      },
    ),
    defineWorkflow(
      'return call',
      'A customer has asked us to ring them.',
      {
        caller: person,
        phone: text('020 7946 0018', '0113 496 0721', '0161 496 0155'),
        bestTime: choice('morning', 'afternoon', 'evening'),
      },
      {
        dial: ['waiting', 'no-answer', 'dialling'],
        miss: ['dialling', 'no-answer'],
        complete: ['dialling', 'spoken'],
        abandon: ['no-answer', 'abandoned'],
      },
    ),
  ],
};
