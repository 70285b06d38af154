import { defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, note, number, person, ref, text } = field;

export const reporting: Area = {
  name: 'reporting',
  about: 'The figures that managers ask for, and how they reach them.',
  entities: [
    defineCatalogue('dashboard', 'A page of charts for one audience.', {
      title: text('Monday trading', 'Support health', 'Cash position'),
      owner: person,
      refreshEvery: called('refresh interval', number(5, 240, 'minutes')),
      visibility: choice('private', 'team', 'company'),
    }),
    defineCatalogue('key figure', 'A number with one agreed meaning.', {
      name: text('Active customers', 'Gross margin', 'First reply time'),
      definition: note(
        'Paid at least once in the last 90 days',
        'Revenue less direct costs, over revenue',
        'Working minutes until a person answers',
      ),
      higherIsBetter: flag,
    }),
    defineCatalogue('chart tile', 'One figure drawn on one dashboard.', {
      caption: text('Last twelve weeks', 'By region', 'Against plan'),
      dashboardId: ref('dashboard'),
      keyFigureId: ref('key figure'),
      shape: choice('line', 'bar', 'single-value'),
      width: number(2, 12, 'columns'),
    }),
    defineWorkflow(
      'data extract',
      'A large download that is prepared in the background.',
      {
        fileName: text('customers-q3.csv', 'refunds-august.csv', 'usage-by-site.csv'),
        requestedBy: person,
        rowLimit: number(1000, 500000, 'rows'),
        includesPersonalData: flag,
      },
      {
        start: ['queued', 'running'],
        finish: ['running', 'ready'],
        fail: ['running', 'failed'],
        purge: ['ready', 'failed', 'purged'],
      },
    ),
    defineCatalogue('scheduled mailing', 'Sends a copy of a dashboard at a regular time.', {
      sendTo: email,
      dashboardId: ref('dashboard'),
      cadence: choice('daily', 'weekly', 'monthly'),
      sendHour: number(5, 20, 'hours'),
    }),
    defineWorkflow(
      'quarterly target',
      'What one figure should reach by a date.',
      {
        sponsor: person,
        keyFigureId: ref('key figure'),
        baseline: number(10, 500, 'points'),
        goal: number(20, 900, 'points'),
        dueOn: date,
      },
      {
        agree: ['proposed', 'on-track'],
        warn: ['on-track', 'at-risk'],
        recover: ['at-risk', 'on-track'],
        meet: ['on-track', 'at-risk', 'met'],
        miss: ['at-risk', 'missed'],
      },
    ),
    defineWorkflow(
      'board pack',
      'The papers that directors read before they meet.',
      {
        title: text('September board', 'Audit committee Q3', 'Budget special'),
        editor: person,
        pageCount: number(12, 140, 'pages'),
        meetingOn: date,
      },
      {
        freeze: ['collecting', 'frozen'],
        reopen: ['frozen', 'collecting'],
        circulate: ['frozen', 'circulated'],
      },
    ),
    defineWorkflow(
      'threshold alert',
      'A figure has moved further than it usually does.',
      {
        headline: text(
          'Refunds doubled overnight',
          'Sign-ups flat since Friday',
          'Margin below plan',
        ),
        keyFigureId: ref('key figure'),
        deviation: number(10, 300, 'percent'),
      },
      {
        acknowledge: ['firing', 'acknowledged'],
        snooze: ['firing', 'acknowledged', 'snoozed'],
        explain: ['acknowledged', 'snoozed', 'explained'],
      },
    ),
    defineLedger('manual adjustment', 'A correction to a figure that the source cannot make.', {
      adjustedBy: person,
      keyFigureId: ref('key figure'),
      units: number(1, 250, 'units'),
      rationale: note(
        'Staff accounts were counted as customers',
        'Late file from the Lisbon office',
        'One order was entered twice',
      ),
    }),
    defineCatalogue('fiscal period', 'A stretch of weeks that figures are grouped by.', {
      label: text('FY26 P7', 'FY26 P8', 'FY27 Q1'),
      opensOn: date,
      weeks: number(4, 13, 'weeks'),
      locked: flag,
    }),
  ],
};
