import { toPascalCase } from '../../../util/text.js';
import { getRequiredFields } from '../fields.js';
import { planEndpointFiles } from './files.js';
import { createStep, sampleSteps, toSteps, type FeatureKind, type FeatureStep } from './kind.js';
import type { FeatureSubject } from './subject.js';

// Webhook payloads exclude the field types that can hold personal data.
const PUBLIC_TYPES = ['code', 'number', 'money', 'choice', 'flag', 'date'];

function planPayloadSteps({ entity, ref, parent }: FeatureSubject): FeatureStep[] {
  const publicFields = getRequiredFields(entity).filter(({ type }) => PUBLIC_TYPES.includes(type));
  const builtInFields = {
    catalogue: [],
    workflow: ['status'],
    allocator: ['startsAt', 'endsAt'],
    ledger: ['direction'],
  }[entity.kind];
  return toSteps([
    ...builtInFields.map((field) => ({ template: 'field', view: { field } })),
    ref && parent && 'parent',
    ...publicFields.map(({ name, type }) => ({
      template: type === 'money' ? 'money' : 'field',
      view: { field: name },
    })),
  ]);
}

const REPLAY_STEP = createStep(
  'replay',
  {},
  {
    verb: 'replay',
    method: 'post',
    path: '/webhooks/{listenerId}/replay',
    label: 'Replay',
    summary: 'Send a subscriber everything again',
    status: 204,
  },
);

export const outbound: FeatureKind = {
  name: 'outbound',
  topic: 'webhook',
  directories: ['webhooks'],
  design(subject, random) {
    const { module } = subject;
    const policies = sampleSteps(random, 2, 4, [
      'circuit-breaker',
      'unsubscribe-on-410',
      'dead-letter',
      'no-backfill',
      'idempotency',
      'delivery-limit',
      'supersede',
    ]);
    return {
      change: `post changes to ${module.plural} to subscribers`,
      schemas: {
        Target: { url: 'string' },
        Secret: { id: 'string', secret: 'string' },
        Listener: { id: 'string', url: 'string', waiting: 'integer' },
      },
      route: [
        {
          verb: 'add',
          path: '/webhooks',
          label: 'Subscribe',
          summary: `Have changes to ${module.plural} posted to an https address`,
          body: 'Target',
          response: 'Secret',
          status: 201,
        },
        {
          verb: 'list*s',
          path: '/webhooks',
          label: 'Subscribers',
          summary: `Who is told of changes to ${module.plural}`,
          response: 'Listener[]',
        },
      ],
      steps: [
        ...planPayloadSteps(subject),
        random.pick(['exponential-backoff', 'fixed-backoff', 'jittered-backoff']),
        ...policies,
        random.chance(0.5) && REPLAY_STEP,
      ],
      files: planEndpointFiles('outbox', 'deliver'),
      job: {
        symbol: `push${toPascalCase(module.name)}Changes`,
        schedule: { everyMinutes: random.pick([1, 2, 5]) },
      },
      view: {
        attempts: random.int(4, 10),
        timeoutMs: random.pick([3000, 5000, 8000]),
        initialDelayMinutes: random.pick([1, 2, 5]),
        backfillDays: random.int(1, 7),
        maxDeliveriesPerRun: random.pick([50, 100, 250]),
      },
    };
  },
};
