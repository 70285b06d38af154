import { addArticle } from '../prose.js';
import { planEndpointFiles } from './files.js';
import { sampleSteps, type FeatureKind } from './kind.js';

export const signOff: FeatureKind = {
  name: 'sign-off',
  topic: 'sign off',
  directories: ['sign-off', 'approvals'],
  isDefault: () => true,
  design({ module, entity, money, parent, person }, random) {
    if (!money || entity.kind !== 'workflow') return undefined;
    const route = { path: '/{id}/sign-off', response: 'Step[]' };
    return {
      change: `route ${module.plural} for sign-off by ${money.label}`,
      schemas: {
        Step: { role: 'string', reason: 'string', signedBy: 'string|null' },
        Signer: { name: 'string' },
      },
      route: [
        {
          ...route,
          verb: 'get',
          label: 'Signatures',
          summary: `Who has to sign for ${addArticle(module.name)}, in order`,
        },
        {
          ...route,
          verb: 'add',
          label: 'Sign',
          summary: 'Sign the next step',
          body: 'Signer',
          status: 201,
          errors: [409, 422],
        },
      ],
      steps: [
        'team-lead',
        'limit',
        ...sampleSteps(random, 1, 3, ['audit-sample', 'period-end', parent && 'running-total']),
        ...sampleSteps(random, 1, 3, [
          'distinct-signers',
          'notify-next-signer',
          person && 'no-self-approval',
        ]),
      ],
      files: planEndpointFiles('thresholds', 'chain'),
      view: { samplingInterval: random.pick([8, 10, 20]), closingDay: random.int(24, 28) },
    };
  },
};
