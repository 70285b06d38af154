import { defineAllocator, defineCatalogue, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, note, number, optional, person, ref, text } =
  field;

export const privacy: Area = {
  name: 'privacy',
  about: 'Looking after personal data, and the rights of those it describes.',
  entities: [
    defineCatalogue('processing activity', 'One thing that we do with personal data.', {
      name: text('Sending newsletters', 'Paying staff', 'Door cameras'),
      lawfulBasis: choice('consent', 'contract', 'legal-duty', 'legitimate-interest'),
      peopleAffected: called('number of people affected', number(50, 200000, 'people')),
      sensitive: flag,
    }),
    defineWorkflow(
      'consent grant',
      'Someone has said yes to one use of their data.',
      {
        subjectEmail: email,
        processingActivityId: ref('processing activity'),
        collectedAt: text('Sign-up form', 'Expo stand', 'Phone call'),
      },
      {
        confirm: ['unconfirmed', 'given'],
        withdraw: ['given', 'withdrawn'],
        expire: ['unconfirmed', 'given', 'expired'],
      },
    ),
    defineWorkflow(
      'subject access',
      'Someone wants a copy of all that we hold on them.',
      {
        requester: person,
        replyEmail: email,
        answerBy: called('response deadline', date),
        systemsSearched: called('number of systems searched', number(1, 20, 'systems')),
      },
      {
        identify: ['received', 'identified'],
        gather: ['identified', 'gathered'],
        redact: ['gathered', 'redacted'],
        disclose: ['redacted', 'disclosed'],
        refuse: ['received', 'identified', 'refused'],
      },
      {
        features: ['service-level', 'reminders'],
        operations: ['claim', 'escalate'],
        rules: [
          {
            kind: 'date-horizon',
            field: 'answerBy',
            message: 'It has to be answered within {limit} days',
            because: 'The law allows no longer, even with an extension.',
          },
        ],
      },
    ),
    defineWorkflow(
      'erasure',
      'Someone wants to be forgotten.',
      {
        reference: code('ERA'),
        subjectEmail: email,
        keptBack: optional(
          note(
            'Invoices stay for six years',
            'An open dispute needs the emails',
            'Address stays on the do-not-mail list',
          ),
        ),
      },
      {
        schedule: ['received', 'scheduled'],
        erase: ['scheduled', 'erased'],
        block: ['received', 'scheduled', 'on-legal-hold'],
      },
    ),
    defineCatalogue('retention rule', 'How long one kind of data is kept.', {
      dataKind: text('Call recordings', 'Unsuccessful applications', 'Door entries'),
      processingActivityId: ref('processing activity'),
      keepFor: called('retention period', number(1, 84, 'months')),
      afterwards: choice('delete', 'anonymise', 'review'),
    }),
    defineCatalogue('subprocessor', 'A company that handles personal data for us.', {
      name: text('Fernhill Hosting', 'Postwing Mail', 'Clearline Telephony'),
      country: text('Ireland', 'Canada', 'Japan'),
      privacyEmail: email,
      termsSignedOn: date,
    }),
    defineWorkflow(
      'impact assessment',
      'Weighs the risk to people before we start something new.',
      {
        project: text('Fingerprint sign-in', 'Call transcription', 'Location history'),
        assessor: person,
        residualRisk: number(1, 25, 'points'),
      },
      {
        consult: ['screening', 'with-officer'],
        clear: ['screening', 'with-officer', 'cleared'],
        veto: ['with-officer', 'vetoed'],
      },
    ),
    defineWorkflow(
      'data breach',
      'Personal data went where it should not.',
      {
        whatHappened: note(
          'Statement posted to the wrong address',
          'Copy field used in place of blind copy',
          'Unlocked phone left on a train',
        ),
        peopleAffected: called('number of people affected', number(1, 5000, 'people')),
        discoveredOn: called('discovery date', date),
        encrypted: flag,
      },
      {
        assess: ['discovered', 'assessed'],
        notify: ['assessed', 'regulator-told'],
        close: ['assessed', 'regulator-told', 'closed'],
      },
      {
        features: ['priority'],
        operations: ['claim', 'escalate', 'watch'],
        rules: [
          {
            kind: 'not-future',
            field: 'discoveredOn',
            message: 'The discovery date cannot be in the future',
            because: 'The time for telling the regulator runs from it.',
          },
        ],
      },
    ),
    defineCatalogue('browser cookie', 'Something that our site stores on a device.', {
      name: text('session', 'chosen_language', 'visit_source'),
      lifetime: number(1, 395, 'days'),
      category: choice('essential', 'preferences', 'statistics'),
    }),
    defineAllocator('processor review', 'We look into how a subprocessor keeps its promises.', {
      reviewer: person,
      subprocessorId: ref('subprocessor'),
      method: choice('questionnaire', 'call', 'site-visit'),
    }),
  ],
};
