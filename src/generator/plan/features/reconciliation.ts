import { toPascalCase } from '../../../util/text.js';
import { planJobFiles } from './files.js';
import { sampleSteps, type FeatureKind } from './kind.js';

export const reconciliation: FeatureKind = {
  name: 'reconciliation',
  topic: 'reconciliation',
  directories: ['reconciliation'],
  isDefault: ({ amount }) => amount?.type === 'money',
  design({ module, entity, parent, amount }, random) {
    if (entity.kind !== 'ledger' || !parent || amount?.name !== entity.amount) return undefined;
    const checks = [
      'overdrawn',
      'posted-twice',
      'closed-days',
      'split-debits',
      'outlier',
      'dormant-account',
      'round-amounts',
    ];
    return {
      change: `reconcile ${module.plural} every night`,
      steps: [random.pick(['one-mail', 'mail-each']), ...sampleSteps(random, 3, 5, checks)],
      files: planJobFiles('checks', 'nightly'),
      job: {
        symbol: `reconcile${toPascalCase(module.plural)}Nightly`,
        schedule: { dailyAt: random.int(1, 5) },
      },
      view: {
        repeatMinutes: random.pick([2, 5, 10]),
        minSampleSize: random.int(5, 12),
        idleDays: random.pick([90, 120, 180]),
        roundTo: amount.type === 'money' ? 1000 : 10,
      },
    };
  },
};
