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

export const recruiting: Area = {
  name: 'recruiting',
  about: 'Finding and hiring new colleagues.',
  entities: [
    defineWorkflow(
      'vacancy',
      'A post that we want to fill.',
      {
        jobTitle: text('Support specialist', 'Backend engineer', 'Management accountant'),
        hiringManager: person,
        salaryUpTo: called('top salary', money(26000, 110000)),
        arrangement: choice('on-site', 'hybrid', 'remote'),
      },
      {
        advertise: ['proposed', 'frozen', 'advertised'],
        freeze: ['advertised', 'frozen'],
        fill: ['advertised', 'filled'],
      },
    ),
    defineCatalogue('candidate', 'Someone who might come to work here.', {
      fullName: person,
      contactEmail: email,
      experience: number(1, 30, 'years'),
      needsVisa: flag,
    }),
    defineWorkflow(
      'job application',
      'One candidate for one vacancy.',
      {
        reference: code('APP'),
        candidateId: ref('candidate'),
        vacancyId: ref('vacancy'),
        coverNote: optional(
          note(
            'I ran a similar desk for four years',
            'Moving to the city in November',
            'A friend on your team suggested I write',
          ),
        ),
      },
      {
        screen: ['applied', 'screened'],
        shortlist: ['screened', 'shortlisted'],
        hire: ['shortlisted', 'hired'],
        reject: ['applied', 'screened', 'shortlisted', 'rejected'],
        withdraw: ['applied', 'screened', 'shortlisted', 'withdrawn'],
      },
    ),
    defineCatalogue('interviewer', 'A colleague who is trained to interview.', {
      fullName: person,
      weeklyLimit: number(1, 6, 'interviews'),
      strength: choice('technical', 'values', 'leadership'),
    }),
    defineAllocator('interview', 'A conversation with a candidate.', {
      stage: text('First call', 'Work sample', 'Meet the team'),
      interviewerId: ref('interviewer'),
      candidateId: ref('candidate'),
      byVideo: flag,
    }),
    defineCatalogue(
      'interview verdict',
      'What one interviewer thought, written before hearing the others.',
      {
        writtenBy: person,
        candidateId: ref('candidate'),
        score: number(1, 4, 'points'),
        evidence: note(
          'Asked sharp questions about the edge cases',
          'Could not name a mistake of their own',
          'Explained a hard idea very simply',
        ),
      },
    ),
    defineWorkflow(
      'job offer',
      'The terms that we put to a candidate.',
      {
        offerNumber: code('OFR'),
        candidateId: ref('candidate'),
        salary: money(26000, 110000),
        signingBonus: optional(money(500, 8000)),
        answerBy: date,
      },
      {
        extend: ['drafted', 'countered', 'extended'],
        counter: ['extended', 'countered'],
        accept: ['extended', 'accepted'],
        decline: ['extended', 'countered', 'declined'],
        rescind: ['extended', 'accepted', 'rescinded'],
      },
    ),
    defineCatalogue('staffing agency', 'A firm that finds candidates for a fee.', {
      name: text('Hartley Search', 'Northern Talent', 'Cobalt People'),
      fee: number(10, 30, 'percent'),
      guaranteeWeeks: number(4, 26, 'weeks'),
    }),
    defineLedger(
      'agency fee',
      'What we owe an agency, and what it refunds when a hire leaves early.',
      {
        placement: person,
        staffingAgencyId: ref('staffing agency'),
        amount: money(2000, 25000),
        startedOn: date,
      },
    ),
    defineWorkflow(
      'reference check',
      'We ask a past employer about a candidate.',
      { referee: person, refereeEmail: email, candidateId: ref('candidate') },
      {
        ask: ['listed', 'asked'],
        chase: ['asked', 'chased'],
        receive: ['asked', 'chased', 'received'],
        waive: ['listed', 'chased', 'waived'],
      },
    ),
  ],
};
