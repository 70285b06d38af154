import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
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

export const billing: Area = {
  name: 'billing',
  about: 'What customers are charged, and what they have paid.',
  entities: [
    defineCatalogue(
      'billing account',
      'The company that we send invoices to.',
      {
        legalName: text(
          'Harrow & Finch LLP',
          'Nordlys Design AS',
          'Tidewater Audit Ltd',
          'Sakura Foods KK',
        ),
        billingEmail: email,
        paymentTerms: number(7, 60, 'days'),
        creditLimit: money(1000, 50000),
        taxExempt: flag,
      },
      {
        features: ['duplicates', 'search', 'import'],
        operations: ['merge', 'review'],
        notes: {
          paymentTerms: 'From the date of the invoice, not from the end of the month.',
          taxExempt: 'Only with a certificate on file.',
        },
        rules: [
          {
            kind: 'max',
            field: 'paymentTerms',
            message: 'Terms can be {limit} days at most',
            because:
              'We pay our own suppliers sooner than that, and would be lending the difference.',
          },
          {
            kind: 'max',
            field: 'creditLimit',
            code: 'NEEDS_CREDIT_CHECK',
            message: 'Limits over {limit} need a credit check',
            because: 'Our credit insurer covers no more without naming the customer.',
          },
          {
            kind: 'unique',
            field: 'legalName',
            message: 'That company already has an account',
            because: 'A second account doubles its credit.',
          },
        ],
      },
    ),
    defineWorkflow(
      'invoice',
      'A demand for payment, which cannot be changed once issued.',
      {
        invoiceNumber: code('INV'),
        billingAccountId: ref('billing account'),
        total: money(40, 12000),
        dueOn: date,
        purchaseOrder: optional(text('PO 88213', 'Framework 2026/04', 'Verbal, per Dana')),
      },
      {
        issue: ['draft', 'issued'],
        pay: ['issued', 'overdue', 'paid'],
        chase: ['issued', 'overdue'],
        annul: ['draft', 'issued', 'voided'],
      },
      {
        features: ['ageing', 'reminders', 'export', 'outbound'],
        operations: ['bulk-transition', 'top'],
        notes: {
          issue: 'The number and the total are fixed from here. A mistake needs a credit note.',
          annul: 'The number stays used, as the tax office expects no gaps.',
          purchaseOrder: 'Larger customers return an invoice that does not quote theirs.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'invoiceNumber',
            message: 'That invoice number has been used',
            because: 'The law wants each to be unique, and payments are matched on it.',
          },
          {
            kind: 'min',
            field: 'total',
            message: 'Amounts under {limit} wait for the next invoice',
            because: 'Collecting them costs more than they bring in.',
          },
          {
            kind: 'date-horizon',
            field: 'dueOn',
            message: 'An invoice has to fall due within {limit} days',
            because: 'Later than any terms that we give, so it is a slip in the year.',
          },
        ],
      },
    ),
    defineCatalogue('price plan', 'A bundle that customers can subscribe to.', {
      name: text('Starter', 'Growth annual', 'Enterprise', 'Charity rate'),
      monthlyPrice: money(19, 900),
      includedSeats: number(3, 250, 'seats'),
      cadence: choice('monthly', 'yearly', 'quarterly'),
      trialDays: optional(number(7, 30, 'days')),
      listed: flag,
    }),
    defineLedger(
      'payment',
      'Money received from a customer, or sent back.',
      {
        reference: code('PAY'),
        billingAccountId: ref('billing account'),
        amount: money(20, 9000),
        method: choice('card', 'bank-transfer', 'direct-debit'),
        clearedOn: called('clearing date', date),
      },
      {
        features: ['import', 'reconciliation', 'statement'],
        operations: ['reconcile'],
        notes: {
          clearedOn:
            'When the bank shows it, which can be days after the customer says that they paid.',
        },
        rules: [
          {
            kind: 'not-future',
            field: 'clearedOn',
            message: 'Enter a payment once it has cleared',
            because: 'A promised payment would stop the reminders.',
          },
          {
            kind: 'backdating',
            field: 'clearedOn',
            code: 'PERIOD_CLOSED',
            message: 'Payments over {limit} days old go through finance',
            because: 'Those months are closed and have been reported.',
          },
          {
            kind: 'cap-when',
            field: 'amount',
            when: 'card',
            message: 'Card payments are limited to {limit}',
            because: 'The fee is a percentage, so we ask for a transfer above this.',
          },
        ],
      },
    ),
    defineWorkflow(
      'credit note',
      'Takes back part of an invoice that was already issued.',
      {
        noteNumber: code('CN'),
        invoiceId: ref('invoice'),
        amount: money(10, 2000),
        reason: note(
          'Charged twice for the March seats',
          'Goodwill after the outage on the 9th',
          'Wrong tax rate on the original',
        ),
      },
      {
        approve: ['proposed', 'approved'],
        apply: ['approved', 'applied'],
        reject: ['proposed', 'rejected'],
      },
      {
        features: ['sign-off', 'export'],
        operations: ['discard'],
        rules: [
          {
            kind: 'fits',
            field: 'amount',
            within: 'total',
            code: 'MORE_THAN_INVOICED',
            message: 'A credit note cannot be for more than its invoice',
            because: 'We would be reclaiming tax that we never charged.',
          },
          {
            kind: 'unique',
            field: 'noteNumber',
            message: 'That number has been used',
            because: 'They are tax documents, numbered like invoices.',
          },
          {
            kind: 'min-length',
            field: 'reason',
            message: 'Give a reason of {limit} characters or more',
            because: 'The auditors sample these every year.',
          },
        ],
      },
    ),
    defineWorkflow(
      'subscription',
      'Ties an account to a plan, and renews until it is ended.',
      {
        reference: code('SUB'),
        billingAccountId: ref('billing account'),
        pricePlanId: ref('price plan'),
        seats: number(3, 400, 'seats'),
        renewsOn: date,
        autoRenew: flag,
      },
      {
        activate: ['trialling', 'active'],
        pause: ['active', 'paused'],
        resume: ['paused', 'active'],
        cancel: ['trialling', 'active', 'paused', 'cancelled'],
      },
    ),
    defineCatalogue(
      'tax rate',
      'The sales tax that applies in one place.',
      {
        jurisdiction: text('United Kingdom', 'Germany', 'Ontario', 'Singapore'),
        percentage: called('rate', number(5, 27, 'percent')),
        effectiveOn: date,
      },
      {
        features: ['export'],
        notes: {
          effectiveOn:
            'Invoices keep the rate of the day that they were issued, so old rates stay on file.',
        },
        rules: [
          {
            kind: 'max',
            field: 'percentage',
            message: 'A rate over {limit}% cannot be right',
            because: 'No country that we trade in charges more.',
          },
          {
            kind: 'date-horizon',
            field: 'effectiveOn',
            message: 'A rate can be entered {limit} days ahead',
            because: 'Announced rises get postponed, so we wait until they are law.',
          },
        ],
      },
    ),
    defineCatalogue('coupon', 'A discount that can be redeemed a limited number of times.', {
      label: text('Spring launch', 'Founders circle', 'Win-back offer'),
      percentOff: called('discount', number(5, 50, 'percent')),
      maxRedemptions: number(10, 2000, 'uses'),
      duration: choice('three-months', 'forever', 'once'),
      expiresOn: optional(date),
    }),
    defineWorkflow(
      'card dispute',
      'A cardholder has asked their bank to reverse a charge.',
      {
        bankReference: code('DSP'),
        cardholder: person,
        amount: money(20, 3000),
        ground: choice('fraud', 'duplicate', 'not-received', 'already-cancelled'),
        respondBy: called('response deadline', date),
      },
      {
        contest: ['opened', 'contested'],
        concede: ['opened', 'lost'],
        win: ['contested', 'won'],
        lose: ['contested', 'lost'],
      },
      {
        features: ['reminders', 'priority'],
        operations: ['claim', 'next-in-queue'],
        notes: {
          respondBy: 'The bank decides against us by default after this.',
          concede: 'Cheaper than the fee for losing, when we have no signature to show.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'bankReference',
            message: 'That dispute is already open',
            because: 'The bank writes again at each stage, under the same reference.',
          },
          {
            kind: 'date-horizon',
            field: 'respondBy',
            message: 'The deadline has to be within {limit} days',
            because: 'No card scheme allows longer, so the date was misread.',
          },
        ],
      },
    ),
    defineLedger('usage charge', 'Metered use that goes onto the next invoice.', {
      meter: text('API calls', 'Extra storage', 'Text messages', 'Guest seats'),
      billingAccountId: ref('billing account'),
      units: number(10, 5000, 'units'),
      periodEnd: date,
    }),
    defineWorkflow(
      'dunning notice',
      'A reminder about an unpaid invoice, firmer each time.',
      {
        recipient: person,
        invoiceId: ref('invoice'),
        daysLate: called('delay', number(3, 90, 'days', 'setting')),
        tone: choice('friendly', 'firm', 'final'),
        lateFee: optional(money(5, 150)),
      },
      {
        send: ['queued', 'sent'],
        escalate: ['sent', 'with-collections'],
        resolve: ['sent', 'with-collections', 'resolved'],
      },
      {
        features: ['digest', 'retention'],
        operations: ['bulk-transition', 'snooze'],
        notes: {
          escalate: 'The agency keeps a share, and the customer rarely comes back.',
        },
        rules: [
          {
            kind: 'min',
            field: 'daysLate',
            code: 'TOO_EARLY_TO_CHASE',
            message: 'Wait until it is {limit} days late',
            because: 'The money may be on its way, or not matched yet.',
          },
          {
            kind: 'max',
            field: 'lateFee',
            message: 'The late fee is {limit} at most',
            because: 'The law fixes what we may add.',
          },
        ],
      },
    ),
  ],
};
