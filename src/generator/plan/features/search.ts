import { capitalize } from '../../../util/text.js';
import { getRequiredFields } from '../fields.js';
import { planEndpointFiles } from './files.js';
import { toIdType, sampleSteps, type FeatureKind } from './kind.js';

export const search: FeatureKind = {
  name: 'search',
  topic: 'search',
  directories: ['search'],
  isDefault: ({ text }) => text !== undefined,
  design(subject, random) {
    const { module, entity, title, parent, states, code } = subject;
    if (title === 'id' || module.operations.some(({ kind }) => kind.endsWith('search')))
      return undefined;
    const searched = getRequiredFields(entity, 'text', 'code', 'person', 'email');
    return {
      change: `find ${module.plural} by relevance`,
      schemas: {
        Main: { id: toIdType(module.name), label: 'string', score: 'number' },
        Query: { q: 'string?' },
      },
      route: {
        verb: 'list*Results',
        path: '/search',
        label: 'Search',
        summary: `${capitalize(module.plural)} that best match what was typed`,
        query: 'Query',
        response: 'Main[]',
      },
      steps: [
        ...searched.map(({ name }) => ({ template: 'field', view: { field: name } })),
        parent && random.chance(0.6) && 'parent-name',
        random.pick(['plain-terms', 'stop-words']),
        random.pick(['top', 'score-threshold', 'distinct']),
        ...sampleSteps(random, 1, 2, ['by-id', 'exclusions', 'log-no-results']),
        'exact',
        // Matchers are ordered from most to least precise.
        random.chance(0.6) && 'stems',
        random.chance(0.7) && 'prefix',
        code && 'digits',
        random.chance(0.6) && 'typos',
        ...sampleSteps(random, 1, 3, [
          'recency',
          'phrase',
          'length-weight',
          states && 'open-first',
        ]),
      ],
      files: planEndpointFiles('scoring', 'query'),
      view: { maxResults: random.pick([8, 10, 20, 25]), halfLifeDays: random.pick([14, 30, 90]) },
    };
  },
};
