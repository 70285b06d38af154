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

export const research: Area = {
  name: 'research',
  about: 'Talking to the people who use what we make.',
  entities: [
    defineWorkflow(
      'field study',
      'A question that we answer by watching and asking.',
      {
        title: text('Why trials stall', 'A day at the front desk', 'Reading the bill'),
        researcher: person,
        method: choice('interviews', 'diary', 'usability', 'survey'),
        sampleSize: number(5, 60, 'people'),
      },
      {
        recruit: ['planned', 'recruiting'],
        run: ['recruiting', 'in-field'],
        synthesise: ['in-field', 'written-up'],
      },
    ),
    defineCatalogue('panel member', 'Someone who has agreed to be asked.', {
      fullName: person,
      contactEmail: email,
      occupation: text('Office manager', 'Bookkeeper', 'Shift supervisor'),
      usesAssistiveTech: flag,
    }),
    defineAllocator('research session', 'One conversation with one panel member.', {
      moderator: person,
      panelMemberId: ref('panel member'),
      observers: number(1, 4, 'people'),
      recorded: flag,
    }),
    defineLedger('incentive entry', 'Thanks that a panel member has earned and been sent.', {
      voucher: code('VCH'),
      panelMemberId: ref('panel member'),
      amount: money(10, 150),
    }),
    defineCatalogue('insight', 'Something that we now believe, and how firmly.', {
      claim: note(
        'People print the list to tick it off',
        'Nobody reads the second email',
        'Managers set it up, then never return',
      ),
      fieldStudyId: ref('field study'),
      timesSeen: called('frequency', number(2, 30, 'sessions')),
      strength: choice('hunch', 'pattern', 'established'),
    }),
    defineWorkflow(
      'opinion poll',
      'A few questions sent to many people.',
      {
        title: text('How are we doing', 'Why did you leave', 'Naming the new plan'),
        questions: number(1, 20, 'questions'),
        closesOn: date,
      },
      {
        pilot: ['draft', 'piloting'],
        open: ['draft', 'piloting', 'collecting'],
        close: ['collecting', 'closed'],
      },
    ),
    defineCatalogue('poll answer', 'What one person said in a poll.', {
      respondent: email,
      opinionPollId: ref('opinion poll'),
      likelihood: number(1, 10, 'points'),
      why: optional(
        note('It just works', 'Too dear for a small team', 'Support always comes through'),
      ),
    }),
    defineCatalogue('persona', 'A sketch of one kind of user.', {
      name: text('The reluctant admin', 'The numbers person', 'The once-a-month visitor'),
      frustration: note(
        'Has to ask someone for every change',
        'Cannot get the raw figures out',
        'Forgets where everything is',
      ),
      shareOfUsers: number(5, 60, 'percent'),
    }),
    defineWorkflow(
      'usability problem',
      'A place where people got stuck.',
      {
        screen: text('Checkout', 'Invite dialog', 'Date picker'),
        fieldStudyId: ref('field study'),
        peopleStuck: called('number of people stuck', number(1, 12, 'people')),
        blocksTask: flag,
      },
      {
        raise: ['observed', 'with-squad'],
        redesign: ['with-squad', 'redesigned'],
        confirm: ['redesigned', 'gone'],
        recur: ['redesigned', 'observed'],
      },
    ),
    defineWorkflow(
      'screener reply',
      'Answers that show whether someone suits a study.',
      {
        applicant: person,
        fieldStudyId: ref('field study'),
        usage: choice('daily', 'weekly', 'rarely', 'never'),
      },
      {
        select: ['received', 'reserve', 'selected'],
        reserve: ['received', 'reserve'],
        thank: ['received', 'reserve', 'not-needed'],
      },
    ),
  ],
};
