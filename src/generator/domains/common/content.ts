import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { called, choice, date, email, flag, money, note, number, optional, person, ref, text } =
  field;

export const content: Area = {
  name: 'content',
  about: 'The help centre, the blog and the pictures in them.',
  entities: [
    defineCatalogue('help topic', 'A shelf in the help centre.', {
      name: text('Getting started', 'Bills and payments', 'Your account'),
      position: called('sort position', number(1, 20, 'places')),
      signedInOnly: flag,
    }),
    defineWorkflow(
      'help article',
      'Explains how to do one thing.',
      {
        title: text('Change your billing address', 'Invite a colleague', 'Download your data'),
        helpTopicId: ref('help topic'),
        author: person,
        readingTime: number(1, 12, 'minutes'),
      },
      {
        submit: ['draft', 'outdated', 'in-review'],
        publish: ['in-review', 'published'],
        question: ['published', 'outdated'],
        archive: ['published', 'outdated', 'archived'],
      },
    ),
    defineCatalogue('article vote', 'Whether a reader found what they came for.', {
      searchedFor: text('vat number', 'add user', 'cancel plan'),
      helpArticleId: ref('help article'),
      helpful: flag,
      suggestion: optional(
        note('The button has moved', 'A picture would help', 'Does not cover annual plans'),
      ),
    }),
    defineCatalogue('freelancer', 'A writer or illustrator whom we hire by the piece.', {
      fullName: person,
      contactEmail: email,
      craft: choice('writing', 'illustration', 'photography', 'video'),
      dayRate: money(180, 700),
    }),
    defineWorkflow(
      'blog post',
      'A piece for the company blog.',
      {
        headline: text(
          'Why we stopped doing demos',
          'A year of four-day weeks',
          'Inside our support rota',
        ),
        wordCount: number(400, 3000, 'words'),
        embargoUntil: optional(date),
      },
      {
        commission: ['pitched', 'writing'],
        edit: ['writing', 'editing'],
        publish: ['editing', 'live'],
        spike: ['pitched', 'writing', 'editing', 'spiked'],
      },
    ),
    defineCatalogue('media asset', 'A picture or clip that we have the right to use.', {
      fileName: text('team-kitchen.jpg', 'tour-30s.mp4', 'logo-mono.svg'),
      altText: note(
        'Three colleagues at a whiteboard',
        'A short tour of the home screen',
        'Our logo in a single colour',
      ),
      size: number(10, 50000, 'kB'),
      rights: choice('owned', 'licensed', 'public-domain'),
    }),
    defineAllocator('studio session', 'A freelancer works with us for a block of time.', {
      brief: text('Staff portraits', 'Explainer voice-over', 'Icon refresh'),
      freelancerId: ref('freelancer'),
      deliverables: number(1, 40, 'files'),
    }),
    defineLedger('royalty entry', 'What a freelancer is owed for reuse, and has been paid.', {
      usage: text('Print brochure', 'Second year online', 'Partner reprint'),
      freelancerId: ref('freelancer'),
      amount: money(20, 1200),
    }),
    defineCatalogue('page redirect', 'Sends readers from an old address to its successor.', {
      oldPath: text('/faq', '/pricing-2024', '/blog/hello'),
      newPath: text('/help', '/pricing', '/blog/welcome'),
      permanent: flag,
    }),
    defineWorkflow(
      'reader reply',
      'What a reader wrote under a post.',
      {
        reader: person,
        blogPostId: ref('blog post'),
        wording: note(
          'We tried this and it stuck',
          'How does it work for part-timers',
          'The second chart has no scale',
        ),
      },
      {
        approve: ['held', 'hidden', 'visible'],
        hide: ['visible', 'hidden'],
        junk: ['held', 'spam'],
      },
    ),
  ],
};
