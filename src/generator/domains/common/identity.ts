import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, code, date, email, flag, note, number, optional, person, ref, text } =
  field;

export const identity: Area = {
  name: 'identity',
  about: 'Who has an account, and what each may do.',
  entities: [
    defineCatalogue('user account', 'One person who can sign in.', {
      displayName: person,
      loginEmail: email,
      signInMethod: choice('password', 'single-sign-on', 'passkey'),
      twoStepEnabled: flag,
    }),
    defineCatalogue('access role', 'A named set of things that its holders may do.', {
      name: text('Billing admin', 'Read-only auditor', 'Front desk', 'Regional manager'),
      purpose: note(
        'Can see everything and change nothing',
        'Day-to-day work at one site',
        'Approves refunds and edits plans',
      ),
      privileged: flag,
    }),
    defineWorkflow(
      'invitation',
      'Asks someone to set up an account.',
      {
        inviteeEmail: email,
        accessRoleId: ref('access role'),
        invitedBy: person,
        validDays: called('validity', number(1, 30, 'days')),
      },
      {
        send: ['created', 'sent'],
        accept: ['sent', 'accepted'],
        expire: ['sent', 'expired'],
        revoke: ['created', 'sent', 'revoked'],
      },
    ),
    defineWorkflow(
      'role grant',
      'Gives one account one role, once someone else agrees.',
      {
        requestedBy: person,
        userAccountId: ref('user account'),
        accessRoleId: ref('access role'),
        justification: note(
          'Covering month end for Priya',
          'Moved to the Leeds site',
          'Needed for the annual audit',
        ),
        reviewOn: optional(date),
      },
      {
        approve: ['requested', 'granted'],
        deny: ['requested', 'denied'],
        withdraw: ['granted', 'withdrawn'],
      },
    ),
    defineCatalogue('organisation', 'A customer whose people sign in together.', {
      name: text('Harrow & Finch', 'Nordlys Design', 'Sakura Foods'),
      seatLimit: number(5, 500, 'seats'),
      idleTimeout: number(10, 480, 'minutes'),
      dataRegion: choice('europe', 'americas', 'asia'),
      enforcesTwoStep: flag,
    }),
    defineWorkflow(
      'domain claim',
      'An organisation proves that it owns an email domain.',
      {
        hostname: text('harrowfinch.example', 'nordlys.example', 'mail.sakura.example'),
        organisationId: ref('organisation'),
        proof: choice('dns-entry', 'hosted-file'),
      },
      {
        verify: ['pending', 'verified'],
        fail: ['pending', 'failed'],
        retry: ['failed', 'pending'],
      },
    ),
    defineAllocator('support login', 'A time when one of our staff may act as a user.', {
      agent: person,
      userAccountId: ref('user account'),
      ticketNumber: code('SUP'),
      recordedOnly: flag,
    }),
    defineWorkflow(
      'account recovery',
      'Lets someone back in who has lost their second factor.',
      {
        reference: code('REC'),
        userAccountId: ref('user account'),
        evidence: choice('backup-code', 'video-call', 'manager'),
        coolingOff: called('waiting period', number(1, 72, 'hours')),
      },
      {
        check: ['opened', 'identity-checked'],
        restore: ['identity-checked', 'restored'],
        refuse: ['opened', 'identity-checked', 'refused'],
      },
    ),
    defineCatalogue(
      'service account',
      'An identity for a script, with a person who answers for it.',
      {
        label: text('Nightly backup', 'Payroll sync', 'Lobby screen'),
        owner: person,
        callsPerMinute: called('rate limit', number(10, 1200, 'calls')),
        rotateOn: date,
      },
    ),
    defineLedger('seat change', 'Seats that an organisation buys or gives up.', {
      changedBy: person,
      organisationId: ref('organisation'),
      seats: number(1, 50, 'seats'),
      effectiveOn: date,
    }),
    defineCatalogue('password policy', 'What one organisation demands of passwords.', {
      name: text('Standard', 'Finance staff', 'Shared kiosks'),
      organisationId: ref('organisation'),
      minimumLength: number(8, 24, 'characters'),
      lockoutAfter: called('lockout threshold', number(3, 10, 'attempts')),
      blocksBreached: flag,
    }),
  ],
};
