import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, money, number, optional, person, ref, text } =
  field;

export const security: Area = {
  name: 'security',
  about: 'Finding weaknesses before someone else does.',
  entities: [
    defineCatalogue('protected system', 'Something that we run and have to defend.', {
      name: text('Customer database', 'Public website', 'Build servers'),
      custodian: person,
      sensitivity: choice('public', 'internal', 'restricted'),
      internetFacing: flag,
    }),
    defineWorkflow(
      'vulnerability',
      'A known weakness in one of our systems.',
      {
        title: text('Outdated image library', 'Session outlives sign-out', 'Verbose error page'),
        protectedSystemId: ref('protected system'),
        severity: number(1, 10, 'points'),
        fixBy: date,
      },
      {
        confirm: ['reported', 'confirmed'],
        patch: ['confirmed', 'patched'],
        retest: ['patched', 'verified'],
        tolerate: ['confirmed', 'tolerated'],
        dismiss: ['reported', 'false-alarm'],
      },
    ),
    defineWorkflow(
      'security incident',
      'Something has happened that may have let someone in.',
      {
        reference: code('SEC'),
        commander: person,
        vector: choice('phishing', 'lost-device', 'malware', 'misconfiguration'),
        accountsAffected: called('number of accounts affected', number(1, 400, 'accounts')),
      },
      {
        contain: ['detected', 'contained'],
        eradicate: ['contained', 'eradicated'],
        recover: ['eradicated', 'recovered'],
      },
    ),
    defineAllocator(
      'security assessment',
      'Outside specialists examine a system, with our leave.',
      {
        firm: text('Redfern Assurance', 'Blackthorn Labs', 'Northlight Cyber'),
        protectedSystemId: ref('protected system'),
        fee: money(3000, 30000),
        sourceShared: flag,
      },
    ),
    defineWorkflow(
      'tls certificate',
      'Proves one of our hostnames to browsers.',
      {
        hostname: text('app.corp.example', 'status.corp.example', 'files.corp.example'),
        lifetime: number(30, 397, 'days'),
        expiresOn: date,
      },
      {
        issue: ['requested', 'issued'],
        deploy: ['issued', 'serving'],
        revoke: ['issued', 'serving', 'revoked'],
      },
    ),
    defineCatalogue('bounty hunter', 'An outside researcher who tells us what they find.', {
      handle: text('nullwren', 'moth-in-relay', 'quietfox'),
      contactEmail: email,
      reputation: number(1, 5000, 'points'),
    }),
    defineLedger('bounty entry', 'Rewards that a researcher has earned and been paid.', {
      submission: code('BB'),
      bountyHunterId: ref('bounty hunter'),
      reward: money(50, 5000),
    }),
    defineCatalogue(
      'awareness drill',
      'A harmless fake email that shows who needs more training.',
      {
        theme: text('Missed parcel', 'Shared spreadsheet', 'Urgent gift cards'),
        recipients: number(20, 800, 'people'),
        clickRate: number(1, 40, 'percent'),
        sentOn: date,
      },
    ),
    defineWorkflow(
      'firewall change',
      'Opens or closes a way into a system.',
      {
        purpose: text('Bank file transfer', 'New monitoring host', 'Retire old VPN'),
        protectedSystemId: ref('protected system'),
        port: number(22, 9443, 'ports'),
        temporary: flag,
      },
      {
        review: ['proposed', 'reviewed'],
        apply: ['reviewed', 'applied'],
        revert: ['applied', 'reverted'],
        refuse: ['proposed', 'refused'],
      },
    ),
    defineWorkflow(
      'security questionnaire',
      'A customer wants to know how we look after their data.',
      {
        customer: text('Ashby Schools Trust', 'County council', 'Alder Mutual'),
        questions: number(15, 350, 'questions'),
        answerBy: date,
        dealValue: optional(money(5000, 200000)),
      },
      {
        answer: ['received', 'answered'],
        check: ['answered', 'checked'],
        send: ['checked', 'sent'],
      },
    ),
  ],
};
