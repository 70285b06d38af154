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

export const training: Area = {
  name: 'training',
  about: 'Courses, qualifications and time to learn.',
  entities: [
    defineCatalogue(
      'course',
      'Something that staff can be taught.',
      {
        title: text('First aid at work', 'Giving feedback', 'Spreadsheets in depth'),
        taughtHours: number(1, 40, 'hours', 'size'),
        delivery: choice('classroom', 'online', 'blended'),
        mandatory: flag,
      },
      {
        features: ['search'],
        operations: ['duplicate', 'tags'],
        rules: [
          {
            kind: 'max',
            field: 'taughtHours',
            message: 'Split a course of over {limit} hours',
            because: 'Managers will not release people for longer in one go.',
          },
        ],
      },
    ),
    defineCatalogue('instructor', 'Someone who teaches our courses.', {
      fullName: person,
      contactEmail: email,
      dayRate: optional(money(250, 1200)),
    }),
    defineCatalogue('learner', 'A colleague with a training history.', {
      fullName: person,
      ambition: note(
        'Lead a team within two years',
        'Move from support into data',
        'Qualify as an accountant',
      ),
      studyDays: number(2, 15, 'days'),
    }),
    defineAllocator(
      'taught session',
      'One sitting of a course.',
      {
        venue: text('Training suite', 'Video call', 'Town library'),
        instructorId: ref('instructor'),
        courseId: ref('course'),
        places: number(4, 30, 'places'),
      },
      {
        features: ['calendar', 'reminders', 'utilisation'],
        operations: ['repeat', 'check-in'],
        rules: [
          {
            kind: 'min',
            field: 'places',
            message: 'A session needs at least {limit} places',
            because: 'The instructor costs the same however few come.',
          },
          {
            kind: 'max-duration',
            message: 'A session can last {limit} hours at most',
            because: 'People have to be back for the rest of their shift.',
          },
        ],
      },
    ),
    defineWorkflow(
      'enrolment',
      'A learner has a place on a course.',
      {
        reference: code('ENR'),
        learnerId: ref('learner'),
        courseId: ref('course'),
        finishBy: called('completion deadline', date),
      },
      {
        admit: ['waitlisted', 'enrolled'],
        begin: ['enrolled', 'studying'],
        complete: ['studying', 'completed'],
        drop: ['waitlisted', 'enrolled', 'studying', 'dropped'],
      },
      {
        features: ['reminders', 'ageing'],
        operations: ['postpone', 'bulk-transition'],
        rules: [
          {
            kind: 'date-horizon',
            field: 'finishBy',
            message: 'It has to be finished within {limit} days',
            because: 'With a distant deadline, nobody starts.',
          },
        ],
      },
    ),
    defineWorkflow(
      'exam attempt',
      'One try at the exam for a course.',
      {
        candidate: person,
        courseId: ref('course'),
        score: number(1, 100, 'percent'),
        extraTime: flag,
      },
      {
        sit: ['booked', 'marking'],
        pass: ['marking', 'passed'],
        fail: ['marking', 'failed'],
        remark: ['failed', 'marking'],
      },
    ),
    defineCatalogue(
      'qualification',
      'A certificate that someone holds, until it runs out.',
      {
        name: text('Fire warden', 'Forklift operator', 'Chartered accountant'),
        learnerId: ref('learner'),
        expiresOn: date,
      },
      {
        features: ['reminders', 'export'],
        rules: [
          {
            kind: 'lead-time',
            field: 'expiresOn',
            message: 'It has to be valid for at least {limit} more days',
            because: 'Book the refresher instead.',
          },
        ],
      },
    ),
    defineLedger('learning budget entry', 'Money set aside for a learner, and spent.', {
      item: text('Yearly allowance', 'Conference ticket', 'Textbooks'),
      learnerId: ref('learner'),
      amount: money(15, 1500),
    }),
    defineWorkflow(
      'mentorship',
      'An experienced colleague meets a newer one regularly.',
      {
        mentor: person,
        learnerId: ref('learner'),
        months: number(3, 12, 'months'),
        focus: choice('leadership', 'technical', 'career-change'),
      },
      {
        match: ['proposed', 'matched'],
        rematch: ['matched', 'proposed'],
        conclude: ['matched', 'concluded'],
      },
    ),
    defineCatalogue('quiz question', 'Checks that one point has sunk in.', {
      question: note(
        'Where is the nearest assembly point',
        'Who may approve a refund',
        'When must a gift be declared',
      ),
      courseId: ref('course'),
      marks: number(1, 5, 'marks'),
      difficulty: choice('easy', 'medium', 'hard'),
    }),
  ],
};
