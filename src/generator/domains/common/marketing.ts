import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const { choice, date, flag, money, note, number, optional, person, ref, text } = field;

export const marketing: Area = {
  name: 'marketing',
  about: 'Reaching people who do not know us yet.',
  entities: [
    defineWorkflow(
      'campaign',
      'A push with one message and one budget.',
      {
        name: text('Back to work', 'Switch and save', 'Spring open days'),
        budget: money(1000, 80000),
        objective: choice('awareness', 'leads', 'win-back'),
        launchOn: date,
      },
      {
        launch: ['planning', 'live'],
        pause: ['live', 'paused'],
        resume: ['paused', 'live'],
        wrap: ['live', 'paused', 'finished'],
      },
    ),
    defineCatalogue(
      'audience segment',
      'People who have something in common that we can speak to.',
      {
        name: text('Lapsed in the last year', 'Small firms, north', 'Opened but never bought'),
        reach: number(200, 90000, 'people'),
        refreshedNightly: flag,
      },
    ),
    defineLedger('advertising spend', 'Money put behind a campaign, and money used.', {
      outlet: text('Search ads', 'Trade weekly', 'Station posters'),
      campaignId: ref('campaign'),
      amount: money(50, 9000),
      clicks: optional(number(10, 20000, 'clicks')),
    }),
    defineWorkflow(
      'newsletter issue',
      'One edition of the letter to subscribers.',
      {
        subjectLine: text(
          'Five things we shipped',
          'A quieter December',
          'What our customers taught us',
        ),
        audienceSegmentId: ref('audience segment'),
        writer: person,
        sendOn: date,
      },
      {
        proofread: ['writing', 'proofed'],
        schedule: ['proofed', 'scheduled'],
        pull: ['scheduled', 'writing'],
        send: ['scheduled', 'sent'],
      },
    ),
    defineCatalogue('advertising slot', 'A place where one advert at a time can run.', {
      name: text('Home page banner', 'Podcast mid-roll', 'Lobby screen'),
      weeklyViews: number(500, 200000, 'views'),
      weeklyPrice: money(50, 4000),
    }),
    defineAllocator('advert placement', 'A campaign has a slot for a while.', {
      creative: text('Blue skyline', 'Customer quote', 'Ten-second teaser'),
      advertisingSlotId: ref('advertising slot'),
      campaignId: ref('campaign'),
    }),
    defineWorkflow(
      'trade show',
      'An exhibition where we might take a stand.',
      {
        name: text('Operations Expo', 'Northern Business Fair', 'Service Leaders Forum'),
        standArea: number(6, 80, 'square metres'),
        standCost: money(1500, 30000),
        staffNeeded: number(2, 10, 'people'),
        opensOn: date,
      },
      {
        book: ['considering', 'booked'],
        attend: ['booked', 'attended'],
        skip: ['considering', 'booked', 'skipped'],
      },
    ),
    defineWorkflow(
      'webinar',
      'A talk that we give online.',
      {
        title: text('Getting started in an hour', 'Year end without tears', 'Ask the product team'),
        presenter: person,
        places: number(25, 1000, 'people'),
        recorded: flag,
      },
      {
        open: ['planned', 'registering'],
        broadcast: ['registering', 'aired'],
        postpone: ['registering', 'planned'],
      },
    ),
    defineWorkflow(
      'testimonial',
      'Kind words that a customer lets us print.',
      {
        customer: person,
        quotation: note(
          'We got our Fridays back',
          'Set up in a single afternoon',
          'The first tool nobody complained about',
        ),
        mayUsePhoto: flag,
      },
      {
        ask: ['noted', 'awaiting-consent'],
        clear: ['awaiting-consent', 'cleared'],
        withdraw: ['awaiting-consent', 'cleared', 'withdrawn'],
      },
    ),
    defineCatalogue('tracked link', 'A short address that tells us where a visitor came from.', {
      slug: text('autumn-poster', 'podcast-offer', 'expo-badge'),
      campaignId: ref('campaign'),
      medium: choice('print', 'social', 'email', 'audio'),
      expiresOn: optional(date),
    }),
  ],
};
