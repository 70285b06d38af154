import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const finance: Area = {
  name: 'finance',
  about: 'The books, the budgets and the bank.',
  entities: [
    defineCatalogue('nominal account', 'One heading in the chart of accounts.', {
      name: text('Trade debtors', 'Software costs', 'Deferred income'),
      accountNumber: code('GL'),
      section: choice('asset', 'liability', 'income', 'expense'),
    }),
    defineLedger(
      'journal line',
      'One side of a posting to the books.',
      {
        narrative: text('September rent accrual', 'Reverse August prepayment', 'Bank charges'),
        nominalAccountId: ref('nominal account'),
        amount: money(10, 40000),
        postedOn: called('posting date', date),
        reversing: flag,
      },
      {
        features: ['import', 'export', 'reconciliation'],
        operations: ['reconcile'],
        rules: [
          {
            kind: 'backdating',
            field: 'postedOn',
            code: 'PERIOD_CLOSED',
            message: 'Lines can be posted {limit} days back at most',
            because: 'Earlier months have gone to the board, and must not move.',
          },
          {
            kind: 'not-future',
            field: 'postedOn',
            message: 'A line cannot be posted ahead',
            because: "It would be in the balance but not in any month's report.",
          },
        ],
      },
    ),
    defineCatalogue('cost centre', 'A pot of spending that one person answers for.', {
      name: text('Head office', 'Field sales', 'Cloud hosting'),
      holder: person,
      annualBudget: money(20000, 900000),
    }),
    defineWorkflow(
      'expense claim',
      'A colleague wants back what they spent for the company.',
      {
        claimant: person,
        costCentreId: ref('cost centre'),
        amount: money(5, 900),
        category: choice('meals', 'transport', 'supplies', 'hotel'),
        incurredOn: called('expense date', date),
        hasReceipt: flag,
      },
      {
        approve: ['submitted', 'approved'],
        reject: ['submitted', 'rejected'],
        amend: ['rejected', 'submitted'],
        reimburse: ['approved', 'reimbursed'],
      },
      {
        features: ['sign-off', 'export', 'ageing'],
        operations: ['bulk-transition', 'reopen'],
        rules: [
          {
            kind: 'backdating',
            field: 'incurredOn',
            code: 'CLAIM_TOO_LATE',
            message: 'Claim within {limit} days',
            because: 'After that we cannot get the tax back.',
          },
          {
            kind: 'not-future',
            field: 'incurredOn',
            message: 'Claim after you have paid',
            because: 'Money up front is an advance, which payroll handles.',
          },
          {
            kind: 'max',
            field: 'amount',
            message: 'Over {limit} has to go through purchasing',
            because: 'Staff should not be lending the company that much.',
          },
        ],
      },
    ),
    defineLedger('budget transfer', 'Moves budget into or out of a cost centre.', {
      authorisedBy: person,
      costCentreId: ref('cost centre'),
      amount: money(500, 50000),
      rationale: note(
        'Trade fair moved to next year',
        'Hosting grew faster than planned',
        'Unfilled post in the first half',
      ),
    }),
    defineCatalogue('bank account', 'An account that the company holds.', {
      nickname: text('Main current', 'Euro receipts', 'Tax reserve'),
      overdraft: optional(money(5000, 100000)),
      signatories: number(1, 4, 'people'),
    }),
    defineWorkflow(
      'reconciliation',
      'Shows that the books agree with a bank statement.',
      {
        statement: code('STM'),
        bankAccountId: ref('bank account'),
        closingBalance: money(1000, 800000),
        unmatchedLines: number(1, 40, 'lines'),
      },
      {
        begin: ['waiting', 'matching'],
        balance: ['matching', 'balanced'],
        countersign: ['balanced', 'signed-off'],
      },
    ),
    defineWorkflow(
      'fixed asset',
      'Something costly that is written off over years.',
      {
        description: text('Reception fit-out', 'Forklift', 'Server rack'),
        cost: money(1000, 90000),
        usefulLife: number(2, 15, 'years'),
        method: choice('straight-line', 'reducing-balance'),
        purchasedOn: called('purchase date', date),
      },
      {
        commission: ['purchased', 'in-use'],
        impair: ['in-use', 'impaired'],
        sell: ['in-use', 'impaired', 'sold'],
        scrap: ['in-use', 'impaired', 'scrapped'],
      },
      {
        features: ['export'],
        rules: [
          {
            kind: 'min',
            field: 'cost',
            code: 'BELOW_CAPITALISATION',
            message: 'Under {limit} is an expense, not an asset',
            because: 'It is not worth depreciating, and the auditors agree.',
          },
          {
            kind: 'max',
            field: 'usefulLife',
            message: 'Write it off over {limit} years at most',
            because: 'Only buildings last longer, and we rent ours.',
          },
        ],
      },
    ),
    defineWorkflow(
      'tax filing',
      'A return that is owed to a tax authority.',
      {
        period: text('Quarter to June', 'Quarter to September', 'Year to March'),
        taxType: choice('sales-tax', 'corporation', 'withholding'),
        owed: called('amount owed', money(500, 120000)),
        deadline: date,
      },
      {
        prepare: ['upcoming', 'prepared'],
        file: ['prepared', 'filed'],
        amend: ['filed', 'prepared'],
        pay: ['filed', 'paid'],
      },
      {
        features: ['reminders', 'calendar'],
        operations: ['claim'],
        rules: [
          {
            kind: 'date-horizon',
            field: 'deadline',
            message: 'Filings can be entered {limit} days ahead',
            because: 'The tax office moves its dates from one year to the next.',
          },
        ],
      },
    ),
    defineWorkflow(
      'company card',
      'A payment card in the name of one colleague.',
      { holder: person, monthlyLimit: money(200, 10000), virtual: flag },
      {
        issue: ['requested', 'active'],
        freeze: ['active', 'frozen'],
        thaw: ['frozen', 'active'],
        cancel: ['requested', 'active', 'frozen', 'cancelled'],
      },
    ),
  ],
};
