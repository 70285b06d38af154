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

export const notifications: Area = {
  name: 'notifications',
  about: 'The emails, texts and alerts that we send.',
  entities: [
    defineCatalogue('message layout', 'The wording of one kind of message.', {
      name: text('Welcome', 'Payment failed', 'Weekly digest', 'Day-before reminder'),
      subjectLine: text(
        'You are all set',
        'We could not take your payment',
        'Your week at a glance',
      ),
      channel: choice('email', 'sms', 'push'),
      transactional: flag,
    }),
    defineCatalogue(
      'recipient',
      'Someone we may write to, and when they would rather we did not.',
      {
        fullName: person,
        address: email,
        quietFrom: called('quiet hour', number(18, 23, 'hours')),
        language: choice('english', 'german', 'japanese'),
      },
    ),
    defineWorkflow(
      'outbound message',
      'One message on its way to one person.',
      {
        reference: code('MSG'),
        recipientId: ref('recipient'),
        messageLayoutId: ref('message layout'),
        attempts: number(1, 5, 'attempts'),
      },
      {
        send: ['queued', 'sent'],
        deliver: ['sent', 'delivered'],
        bounce: ['sent', 'bounced'],
        retry: ['bounced', 'queued'],
        drop: ['queued', 'bounced', 'dropped'],
      },
    ),
    defineCatalogue('suppression', 'An address that must not be written to.', {
      address: email,
      cause: choice('hard-bounce', 'complaint', 'unsubscribed'),
      liftOn: optional(date),
    }),
    defineWorkflow(
      'announcement',
      'News for everyone, or for one kind of user.',
      {
        headline: text(
          'New prices from January',
          'Planned downtime on Sunday',
          'Dark mode is here',
        ),
        wording: note(
          'Nothing changes until your next renewal',
          'Expect about twenty minutes offline',
          'Switch it on from your profile',
        ),
        audience: choice('everyone', 'admins', 'trials'),
        publishOn: date,
      },
      {
        schedule: ['draft', 'scheduled'],
        publish: ['draft', 'scheduled', 'published'],
        retract: ['published', 'retracted'],
      },
    ),
    defineCatalogue('sender profile', 'The name and address that messages come from.', {
      fromName: text('Accounts team', 'Customer care', 'Security alerts'),
      replyTo: email,
      dailyLimit: number(500, 50000, 'messages'),
      warmedUp: flag,
    }),
    defineLedger('sms credit', 'Text messages that are bought in bulk and used one by one.', {
      batch: code('SMS'),
      senderProfileId: ref('sender profile'),
      segments: number(50, 10000, 'segments'),
      cost: money(2, 400),
    }),
    defineAllocator('send window', 'Keeps a sender free for one large mailing.', {
      mailing: text('Annual statements', 'Terms update', 'Renewal reminders'),
      senderProfileId: ref('sender profile'),
      perMinute: called('sending rate', number(50, 3000, 'messages')),
    }),
    defineCatalogue('digest preference', 'How often someone wants small updates rolled into one.', {
      topic: text('Mentions', 'Approvals waiting', 'Team activity'),
      recipientId: ref('recipient'),
      frequency: choice('hourly', 'daily', 'weekly'),
      maxItems: number(5, 50, 'items'),
      skipWhenEmpty: flag,
    }),
    defineWorkflow(
      'push registration',
      'A phone that has agreed to show our alerts.',
      {
        handset: text('Work phone', 'Front desk tablet', 'Personal mobile'),
        recipientId: ref('recipient'),
        lastSeenOn: date,
      },
      {
        confirm: ['pending', 'active'],
        mute: ['active', 'muted'],
        unmute: ['muted', 'active'],
        forget: ['active', 'muted', 'forgotten'],
      },
    ),
  ],
};
