import { toPascalCase } from '../../../util/text.js';
import type { Column } from '../fields.js';
import { planJobFiles } from './files.js';
import { sampleSteps, type FeatureKind, type FeatureStep } from './kind.js';
import { toSafeLiteral } from './subject.js';

const EXPIRED_TIMESTAMP = '2015-03-02T09:00:00.000Z';

function createErasureSteps(field: Column): FeatureStep[] {
  const view = { field: field.name };
  if (field.type === 'text') return field.long ? [{ template: 'redact-text', view }] : [];
  return field.type === 'person' ? [{ template: 'erase-name', view }] : [];
}

export const retention: FeatureKind = {
  name: 'retention',
  topic: 'retention',
  directories: ['retention'],
  isDefault: () => true,
  design(subject, random) {
    const { module, entity, fields, person, email, states, money } = subject;
    // Catalogue records do not expire.
    if (!person || entity.kind === 'catalogue' || (states && !states.done)) return undefined;
    const hasTimeSlot = entity.kind === 'allocator';
    const erasures = fields.flatMap(createErasureSteps);
    const redaction = erasures.find(({ template }) => template === 'redact-text');
    const finished = states?.done ? { status: states.done } : {};
    return {
      change: `erase personal details from old ${module.plural}`,
      steps: [
        ...erasures.filter(({ template }) => template === 'erase-name'),
        redaction,
        email && { template: 'erase-email', view: { field: email.name } },
        states && 'unfinished',
        ...sampleSteps(random, 3, 4, [
          money && 'audit',
          'still-active',
          'batch',
          'abort-threshold',
          'old-mail',
          'certificate',
        ]),
      ],
      files: planJobFiles('safeguards', 'erase'),
      job: {
        symbol: `eraseOld${toPascalCase(module.plural)}`,
        schedule: { dailyAt: random.int(0, 4) },
      },
      view: {
        markerField: person.name,
        endField: hasTimeSlot ? 'endsAt' : 'createdAt',
        expiredFields: toSafeLiteral({
          createdAt: EXPIRED_TIMESTAMP,
          ...(hasTimeSlot && { endsAt: EXPIRED_TIMESTAMP }),
          ...finished,
        }),
        recentFields: toSafeLiteral({
          [person.name]: 'Wren Castellan',
          ...(hasTimeSlot && { endsAt: '2026-09-14T10:00:00.000Z' }),
          ...finished,
        }),
        keepDays: random.pick([365, 400, 540, 730]),
        auditYears: random.pick([6, 7, 10]),
        batchSize: random.pick([100, 200, 500]),
        abortThreshold: random.pick([25, 50, 100]),
      },
    };
  },
};
