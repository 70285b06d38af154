import { planEndpointFiles } from './files.js';
import { createFieldStep, getAmountType, sampleSteps, type FeatureKind } from './kind.js';

export const statement: FeatureKind = {
  name: 'statement',
  topic: 'period',
  directories: ['statements'],
  isDefault: () => true,
  design({ module, entity, parent, amount }, random) {
    if (entity.kind !== 'ledger' || !parent || amount?.name !== entity.amount) return undefined;
    const amountType = getAmountType(amount);
    const metrics = sampleSteps(random, 3, 5, [
      createFieldStep('turnover', { added: amountType, taken: amountType }),
      createFieldStep('min-balance', { lowest: amountType }),
      createFieldStep('days-of-cover', { daysOfCover: 'integer|null' }),
      createFieldStep('reversals', { reversals: 'integer' }),
      createFieldStep('oldest-credit', { oldestUnspent: 'date|null' }),
      createFieldStep('dormant', { dormant: 'boolean' }),
      createFieldStep('average', { average: amountType }),
    ]);
    return {
      change: `draw up period figures from ${module.plural}`,
      schemas: {
        Main: { name: 'string', opening: amountType, closing: amountType },
        Query: { from: 'date?' },
      },
      route: {
        verb: 'list*s',
        path: '/reports/period',
        label: 'Period figures',
        summary: `How each ${parent.name}'s balance has moved since a day`,
        query: 'Query',
        response: 'Main[]',
      },
      steps: metrics,
      files: planEndpointFiles('metrics', 'report'),
      view: { periodDays: random.pick([28, 30, 90]), dormantDays: random.pick([60, 90, 180]) },
    };
  },
};
