import { planEndpointFiles } from './files.js';
import { toIdType, sampleSteps, type FeatureKind } from './kind.js';

export const duplicates: FeatureKind = {
  name: 'duplicates',
  topic: 'duplicate',
  directories: ['duplicates'],
  isDefault: ({ entity, person, email }) => entity.kind === 'catalogue' && Boolean(person ?? email),
  design(subject, random) {
    const { module, entity, title, email, person, amount, code, choice, date, parent } = subject;
    if (title === 'id') return undefined;
    const id = toIdType(module.name);
    const matchers = sampleSteps(random, 2, 4, [
      'double-submit',
      email && 'same-email',
      person && 'initials',
      amount && 'amount',
      code && 'swapped-digits',
      choice && 'other-choice',
      (entity.kind === 'allocator' || date) && 'same-day',
    ]);
    return {
      change: `suggest ${module.plural} that may be duplicates`,
      schemas: {
        Main: {
          keepId: id,
          duplicateId: id,
          label: 'string',
          score: 'integer',
          reasons: 'string[]',
        },
      },
      route: {
        verb: 'list*s',
        path: '/reports/duplicates',
        label: 'Possible duplicates',
        summary: `Pairs of ${module.plural} that may be one and the same`,
        response: 'Main[]',
      },
      steps: [
        ...sampleSteps(random, 1, 1, ['all-pairs', 'window', parent && 'within-parent']),
        random.pick(['edit-distance', 'word-overlap']),
        ...matchers,
      ],
      files: planEndpointFiles('matchers', 'detect'),
      view: {
        threshold: random.pick([50, 55, 60]),
        windowSize: random.pick([25, 50, 100]),
        doubleSubmitSeconds: random.pick([30, 60, 120]),
        tolerance: random.pick([0.01, 0.02, 0.05]),
      },
    };
  },
};
