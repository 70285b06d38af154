import { addArticle } from '../prose.js';
import { planEndpointFiles } from './files.js';
import { toIdType, toSteps, type FeatureKind } from './kind.js';

export const alternatives: FeatureKind = {
  name: 'alternatives',
  topic: 'alternative',
  directories: ['alternatives'],
  design({ module, entity, number, money, choice, parent, flag, person, email }, random) {
    // Entities that represent people are not interchangeable.
    if (entity.kind !== 'catalogue' || person || email || !(number || money)) return undefined;
    const criteria = toSteps([
      number && 'min-size',
      money && 'max-price',
      choice && 'same-choice',
      parent && 'same-parent',
    ]);
    return {
      change: `suggest alternatives to ${addArticle(module.name)}`,
      schemas: {
        Main: {
          id: toIdType(module.name),
          label: 'string',
          matchPercent: 'number',
          differsIn: 'string[]',
        },
      },
      route: {
        verb: 'list*s',
        path: '/{id}/alternatives',
        label: 'Alternatives',
        summary: `The ${module.plural} most like this one`,
        response: 'Main[]',
      },
      steps: [...criteria, flag && 'required-flag'],
      files: planEndpointFiles('criteria', 'suggest'),
      view: {
        minMatchPercent: random.pick([30, 40, 50]),
        maxResults: random.int(3, 6),
        maxPriceIncrease: random.pick([0.25, 0.5]),
      },
    };
  },
};
