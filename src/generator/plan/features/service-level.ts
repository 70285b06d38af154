import { toPascalCase } from '../../../util/text.js';
import { toEnumType, toIdType, sampleSteps, type FeatureKind } from './kind.js';
import { toSafeLiteral } from './subject.js';

export const serviceLevel: FeatureKind = {
  name: 'service-level',
  topic: 'deadline',
  directories: ['sla'],
  design(subject, random) {
    const { module, states, priority, amount, parent, date } = subject;
    if (!states?.done) return undefined;
    const adjustments = sampleSteps(random, 2, 3, [
      'holidays',
      'completion-days',
      // `own-date` caps the allowed days, which would mask the effect of `by-size`.
      random.chance(0.5) && date ? 'own-date' : amount && 'by-size',
      parent && 'queue-length',
    ]);
    const escalation =
      random.chance(0.75) &&
      random.pick(['escalation-levels', 'escalation-levels', 'daily-summary']);
    const [lowest = '', ...higher] = priority?.values ?? [];
    return {
      change: `track service levels for ${module.plural}`,
      schemas: {
        Main: {
          id: toIdType(module.name),
          label: 'string',
          dueOn: 'date',
          allowedDays: 'integer',
          usedDays: 'integer',
          state: toEnumType(['on-time', 'at-risk', 'breached']),
        },
      },
      route: {
        verb: 'list*s',
        path: '/reports/deadlines',
        label: 'Deadlines',
        summary: `When each open ${module.name} is due, in office days`,
        response: 'Main[]',
      },
      steps: [
        random.pick(['start-immediately', 'cut-off-hour']),
        random.pick(['warn-on-last-day', 'warn-at-percent']),
        priority && 'by-priority',
        ...adjustments,
        escalation,
      ],
      files: { targets: ['code'], deadlines: ['main', 'job', 'routes'] },
      ...(escalation && {
        job: {
          symbol: `escalateOverdue${toPascalCase(module.plural)}`,
          schedule: { dailyAt: random.int(6, 9) },
        },
      }),
      view: {
        allowedDays: random.int(3, 10),
        cutOffHour: random.int(14, 17),
        warnPercent: random.pick([70, 75, 80]),
        extraDays: toSafeLiteral({ [lowest]: random.int(2, 5), [higher.at(-1) ?? '']: -2 }),
        queueThreshold: random.int(2, 5),
        finishDays: random.int(2, 8),
        finalEscalationDays: random.pick([7, 10, 15]),
      },
    };
  },
};
