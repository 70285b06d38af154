import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, note, number, optional, person, ref, text } =
  field;

export const people: Area = {
  name: 'people',
  about: 'Our own staff, from their first day to their last.',
  entities: [
    defineCatalogue(
      'department',
      'A part of the company with its own head.',
      {
        name: text('Operations', 'Engineering', 'Customer care', 'Finance'),
        head: person,
        approvedPosts: number(3, 120, 'posts', 'size'),
      },
      {
        features: ['export'],
        operations: ['merge'],
        notes: {
          approvedPosts: 'What the budget pays for, filled or not.',
        },
        rules: [
          {
            kind: 'unique',
            field: 'name',
            message: 'There is already a department with that name',
            because: 'Payroll costs are posted by name.',
          },
        ],
      },
    ),
    defineCatalogue(
      'employee',
      'Someone on our payroll.',
      {
        fullName: person,
        workEmail: email,
        departmentId: ref('department'),
        jobTitle: text('Operations analyst', 'Senior engineer', 'Office manager'),
        weeklyHours: number(16, 40, 'hours'),
        joinedOn: called('start date', date),
      },
      {
        features: ['import', 'search', 'duplicates'],
        operations: ['reassign', 'review'],
        notes: {
          weeklyHours: 'By contract. Holiday is worked out in proportion to it.',
        },
        rules: [
          {
            kind: 'max',
            field: 'weeklyHours',
            message: 'A contract is for {limit} hours a week at most',
            because: 'More needs a signed opt-out from the working time rules.',
          },
          {
            kind: 'unique',
            field: 'workEmail',
            message: 'Someone already has that address',
            because: 'Payslips are sent to it.',
          },
        ],
      },
    ),
    defineAllocator(
      'leave period',
      'Time when an employee is away.',
      {
        approver: person,
        employeeId: ref('employee'),
        leaveType: choice('holiday', 'parental', 'unpaid', 'study'),
        handover: optional(
          note(
            'Sam has the supplier calls',
            'Nothing due until I am back',
            'Month end notes are in the team folder',
          ),
        ),
      },
      {
        features: ['calendar', 'export'],
        operations: ['extend', 'under-way'],
        notes: {
          leaveType: 'Only holiday comes off the allowance.',
        },
        rules: [
          {
            kind: 'horizon',
            message: 'Leave can be booked {limit} days ahead',
            because: 'So that the school holidays are not all taken by whoever asks first.',
          },
          {
            kind: 'notice',
            message: 'Ask at least {limit} hours ahead',
            because: 'Anything later is an absence, and is reported by phone.',
          },
        ],
      },
    ),
    defineLedger(
      'holiday entry',
      'Days of holiday earned or taken.',
      {
        memo: text('Yearly allowance', 'Carried over', 'Half term'),
        employeeId: ref('employee'),
        days: number(1, 25, 'days'),
      },
      {
        features: ['statement', 'export'],
        operations: ['reconcile'],
        rules: [
          {
            kind: 'overdraft',
            code: 'NOT_ENOUGH_HOLIDAY',
            message: 'Holiday can be taken {limit} days in advance at most',
            because: 'If they leave, we can only recover so much from their last pay.',
          },
          {
            kind: 'max',
            field: 'days',
            message: 'One entry can be {limit} days at most',
            because: "Nobody's yearly allowance is larger.",
          },
        ],
      },
    ),
    defineWorkflow(
      'performance review',
      'A twice-yearly talk about how the work is going.',
      {
        reviewer: person,
        employeeId: ref('employee'),
        rating: choice('developing', 'solid', 'outstanding'),
        strengths: note(
          'Calm and clear during the outage',
          'Brought two juniors up to speed',
          'Cut month end from six days to four',
        ),
      },
      {
        reflect: ['opened', 'self-assessed'],
        assess: ['self-assessed', 'assessed'],
        calibrate: ['assessed', 'calibrated'],
        share: ['calibrated', 'shared'],
      },
      {
        features: ['ageing', 'retention'],
        operations: ['bulk-transition', 'for-person'],
        notes: {
          calibrate:
            'Managers compare ratings first, so nothing is final or shown until after this.',
        },
        rules: [
          {
            kind: 'min-length',
            field: 'strengths',
            message: 'Write at least {limit} characters',
            because: 'A rating with nothing behind it cannot be defended if it is challenged.',
          },
        ],
      },
    ),
    defineWorkflow(
      'onboarding task',
      'Something to be done before or just after a first day.',
      {
        title: text('Check right to work', 'Order a laptop', 'Book lunch with the team'),
        employeeId: ref('employee'),
        dueOn: date,
        mandatory: flag,
      },
      { start: ['to-do', 'doing'], finish: ['to-do', 'doing', 'done'], skip: ['to-do', 'skipped'] },
      {
        features: ['reminders', 'ageing'],
        operations: ['postpone', 'claim', 'bulk-transition'],
        notes: {
          mandatory: 'Required by law or by our insurer, such as the right-to-work check.',
        },
        rules: [
          {
            kind: 'date-horizon',
            field: 'dueOn',
            message: 'A task has to be due within {limit} days',
            because: 'Anything later is an objective, and belongs in their review.',
          },
          {
            kind: 'max-length',
            field: 'title',
            message: 'Keep the title to {limit} characters',
            because: "It is one line of the new starter's checklist.",
          },
        ],
      },
    ),
    defineCatalogue('emergency contact', 'Whom to ring if something happens at work.', {
      fullName: person,
      employeeId: ref('employee'),
      relationship: choice('partner', 'parent', 'sibling', 'friend'),
      phone: text('07700 900412', '07700 900877', '07700 900035'),
    }),
    defineWorkflow(
      'promotion',
      'A step up, with the pay that goes with it.',
      {
        proposedTitle: text('Team lead', 'Principal engineer', 'Head of support'),
        employeeId: ref('employee'),
        rise: number(3, 25, 'percent'),
        effectiveOn: date,
      },
      {
        endorse: ['nominated', 'endorsed'],
        approve: ['endorsed', 'approved'],
        defer: ['nominated', 'endorsed', 'deferred'],
        announce: ['approved', 'announced'],
      },
    ),
    defineWorkflow(
      'grievance',
      'A formal complaint by a member of staff.',
      {
        reference: code('GRV'),
        matter: choice('pay', 'conduct', 'workload', 'discrimination'),
        investigator: person,
        anonymous: flag,
      },
      {
        hear: ['lodged', 'appealed', 'heard'],
        uphold: ['heard', 'upheld'],
        dismiss: ['heard', 'dismissed'],
        appeal: ['dismissed', 'appealed'],
      },
    ),
    defineWorkflow(
      'resignation',
      'Someone has given notice.',
      {
        leaver: person,
        departmentId: ref('department'),
        noticeWeeks: called('notice period', number(1, 13, 'weeks')),
        leavesOn: called('leaving date', date),
        wouldRehire: flag,
      },
      {
        acknowledge: ['tendered', 'serving-notice'],
        retract: ['tendered', 'serving-notice', 'retracted'],
        complete: ['serving-notice', 'left'],
      },
      {
        features: ['reminders', 'trend'],
        operations: ['postpone'],
        notes: {
          retract: 'Only if we agree. Notice cannot be taken back by right.',
        },
        rules: [
          {
            kind: 'max',
            field: 'noticeWeeks',
            message: 'Notice is {limit} weeks at most',
            because: 'No contract of ours asks for more.',
          },
          {
            kind: 'lead-time',
            field: 'leavesOn',
            message: 'The leaving date has to be at least {limit} days away',
            because: 'Payroll and IT need that long to close things down.',
          },
        ],
      },
    ),
  ],
};
