import { deduplicate } from '../../../util/collections.js';
import type { JsonObject } from '../blueprint.js';
import { addArticle } from '../prose.js';
import { planEndpointFiles } from './files.js';
import {
  toEnumType,
  toIdType,
  createStep,
  hasStep,
  sampleSteps,
  toSteps,
  type FeatureKind,
} from './kind.js';
import { toSafeLiteral, type FeatureSubject } from './subject.js';

const EVENT_TYPES: Readonly<Record<string, string>> = {
  progress: 'progressed',
  reschedule: 'rescheduled',
  toggle: 'toggled',
  reclassify: 'reclassified',
  correct: 'corrected',
  reassign: 'reassigned',
  'change-email': 'readdressed',
};

function createStatusView({ entity, states }: FeatureSubject): JsonObject {
  if (entity.kind !== 'workflow' || !states) return {};
  const transitions = Object.values(entity.transitions);
  const listNextStates = (state: string): string[] =>
    deduplicate(transitions.flatMap(({ from, to }) => (from.includes(state) ? to : [])));
  return {
    nextStatuses: toSafeLiteral(
      Object.fromEntries(states.open.map((state) => [state, listNextStates(state)])),
    ),
    secondStatus: toSafeLiteral(listNextStates(states.first)[0]),
  };
}

export const inbound: FeatureKind = {
  name: 'inbound',
  topic: 'callback',
  directories: ['callbacks'],
  design(subject, random) {
    const { module, entity, states, date, flag, choice, amount, person, email } = subject;
    const changes = sampleSteps(random, 2, 3, [
      date && 'reschedule',
      flag && 'toggle',
      choice && 'reclassify',
      amount && 'correct',
      person && 'reassign',
      email && 'change-email',
    ]);
    const handlers = toSteps([states && 'progress', ...changes]);
    // A ledger's entries are never changed.
    if (entity.kind === 'ledger' || handlers.length < 2) return undefined;
    const types = handlers.flatMap(({ template }) => EVENT_TYPES[template] ?? []);
    const safeguards = sampleSteps(random, 1, 3, [
      'timestamp-check',
      'rate-limit',
      'expire-keys',
      'logged',
    ]);
    const senderSteps = sampleSteps(random, 0, 2, [
      createStep(
        'revoke',
        {},
        {
          verb: 'revoke',
          method: 'delete',
          path: '/callbacks/senders/{senderId}',
          label: 'Revoke sender',
          summary: 'Stop accepting events from a partner',
          status: 204,
        },
      ),
      createStep(
        'activity',
        { Activity: { name: 'string', events: 'integer', lastHeardAt: 'date-time|null' } },
        {
          verb: 'list*s',
          path: '/callbacks/senders',
          label: 'Senders',
          summary: 'When each partner was last heard from',
          response: 'Activity[]',
        },
      ),
    ]);
    return {
      change: `accept signed updates to ${module.plural} from partners`,
      schemas: {
        Event: {
          senderId: 'string',
          eventId: 'string',
          sentAt: 'date-time',
          type: toEnumType(types),
          recordId: toIdType(module.name),
          value: 'string',
          signature: {
            type: 'string',
            description:
              'Hex HMAC-SHA256 of the JSON array [eventId, sentAt, type, recordId, value].',
          },
        },
        Receipt: { outcome: toEnumType(['applied', 'ignored', 'repeated']) },
        Enrolment: { name: 'string' },
        Sender: { id: 'string', secret: 'string' },
      },
      route: [
        {
          verb: 'receive*Event',
          path: '/callbacks',
          label: 'Send event',
          summary: `Take a signed change to ${addArticle(module.name)} from a partner`,
          body: 'Event',
          response: 'Receipt',
          errors: hasStep(safeguards, 'rate-limit') ? [401, 404, 409, 422] : [401, 404, 422],
        },
        {
          verb: 'enrol',
          path: '/callbacks/senders',
          label: 'Enrol sender',
          summary: 'Give a partner a signing secret',
          body: 'Enrolment',
          response: 'Sender',
          status: 201,
        },
      ],
      steps: [...handlers, ...safeguards, ...senderSteps],
      files: planEndpointFiles('handlers', 'receiver'),
      view: {
        ...createStatusView(subject),
        eventTypes: toSafeLiteral(types),
        firstEvent: types[0] ?? '',
        maxCorrection: random.pick([0.05, 0.1, 0.2]),
        toleranceMinutes: random.pick([5, 10, 15]),
        maxEventsPerMinute: random.pick([60, 120, 300]),
        keyRetentionDays: random.pick([3, 7, 30]),
      },
    };
  },
};
