import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, flag, money, note, number, optional, person, ref, text } =
  field;

export const payroll: Area = {
  name: 'payroll',
  about: 'Paying staff the right amount on the right day.',
  entities: [
    defineCatalogue('pay grade', 'A band of salaries for jobs of like weight.', {
      name: text('Associate', 'Senior', 'Principal'),
      salaryFloor: money(24000, 60000),
      salaryCeiling: money(61000, 130000),
      earnsOvertime: flag,
    }),
    defineCatalogue('payee', 'Someone whom payroll pays.', {
      fullName: person,
      payrollNumber: code('EMP'),
      payGradeId: ref('pay grade'),
      salary: money(24000, 120000),
      frequency: choice('weekly', 'monthly'),
    }),
    defineWorkflow(
      'pay run',
      'Works out and sends the pay for one period.',
      {
        period: text('September monthly', 'Week 37', 'December early run'),
        payOn: date,
        headcount: number(10, 900, 'people'),
      },
      {
        calculate: ['open', 'calculated'],
        reopen: ['calculated', 'open'],
        authorise: ['calculated', 'authorised'],
        transmit: ['authorised', 'paid'],
      },
    ),
    defineCatalogue('payslip', 'What one person got from one pay run.', {
      slipNumber: code('PS'),
      payeeId: ref('payee'),
      payRunId: ref('pay run'),
      gross: called('gross pay', money(2000, 10000)),
      withheld: called('withheld amount', money(200, 1900)),
    }),
    defineWorkflow(
      'timesheet',
      'The hours that someone worked in a week.',
      {
        supervisor: person,
        payeeId: ref('payee'),
        basicHours: number(8, 40, 'hours'),
        overtimeHours: optional(number(1, 20, 'hours')),
        weekEnding: date,
      },
      {
        submit: ['filling', 'submitted'],
        query: ['submitted', 'filling'],
        approve: ['submitted', 'approved'],
      },
    ),
    defineLedger('salary advance', 'Pay lent early, and recovered later.', {
      purpose: text('Rental deposit', 'Season ticket', 'Monthly recovery'),
      payeeId: ref('payee'),
      amount: money(50, 3000),
    }),
    defineCatalogue('standing deduction', 'Something taken from every payslip.', {
      label: text('Union dues', 'Charity giving', 'Student loan'),
      payeeId: ref('payee'),
      amount: money(2, 300),
      beforeTax: flag,
      stopsOn: optional(date),
    }),
    defineWorkflow(
      'bonus award',
      'A payment on top of salary.',
      {
        nominator: person,
        payeeId: ref('payee'),
        amount: money(100, 10000),
        citation: note(
          'Carried the migration over the line',
          'Referred our new designer',
          'Covered three weekends in a row',
        ),
      },
      {
        approve: ['nominated', 'approved'],
        decline: ['nominated', 'declined'],
        pay: ['approved', 'paid'],
      },
    ),
    defineWorkflow(
      'bank detail change',
      'A new account for pay, which we confirm by phone first.',
      {
        reference: code('BDC'),
        payeeId: ref('payee'),
        receivedBy: choice('portal', 'email', 'in-person'),
      },
      {
        ring: ['received', 'confirmed'],
        apply: ['confirmed', 'applied'],
        block: ['received', 'confirmed', 'suspected-fraud'],
      },
    ),
    defineAllocator('standby period', 'Hours for which someone is paid to be reachable.', {
      duty: text('Weekend cover', 'Bank holiday', 'Overnight alarms'),
      payeeId: ref('payee'),
      allowance: money(20, 250),
    }),
  ],
};
