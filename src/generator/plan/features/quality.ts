import { capitalize, toPascalCase } from '../../../util/text.js';
import { planEndpointFiles } from './files.js';
import { toIdType, createFieldStep, createStep, sampleSteps, type FeatureKind } from './kind.js';
import { toSafeLiteral } from './subject.js';

export const quality: FeatureKind = {
  name: 'quality',
  topic: 'data quality',
  directories: ['data-quality', 'checks'],
  isDefault: ({ email, code }) => Boolean(email ?? code),
  design(subject, random) {
    const { module, entity, title, parent, amount, code, email, person, date, states } = subject;
    const checks = sampleSteps(random, 3, 6, [
      'future',
      title !== 'id' && 'placeholder',
      title !== 'id' && 'garbled',
      parent && 'orphan',
      amount && 'outlier',
      code && 'code-format',
      email && 'email-typo',
      person && 'incomplete-name',
      date && 'wrong-year',
      states && 'never-started',
      entity.kind === 'allocator' && parent && 'overlap',
    ]);
    const scope = sampleSteps(random, 0, 2, [
      'grace-period',
      createStep(
        'waivers',
        { Waiver: { id: toIdType(module.name), reason: 'string' } },
        {
          verb: 'waive',
          path: '/reports/data-quality/waivers',
          label: 'Vouch',
          summary: 'Stop reporting a record that is right after all',
          body: 'Waiver',
          status: 204,
          errors: [404],
        },
      ),
    ]);
    const summaries = sampleSteps(random, 1, 2, [
      createStep('by-check', {
        Main: { byCheck: 'Count[]' },
        Count: { check: 'string', count: 'integer' },
      }),
      createFieldStep('most-findings', { worstId: 'string|null' }),
      createFieldStep('recent', { thisMonth: 'integer' }),
    ]);
    const hasAlert = random.chance(0.4);
    return {
      change: `check ${module.plural} for doubtful data`,
      schemas: {
        Main: { checked: 'integer', affectedPercent: 'number', findings: 'Finding[]' },
        Finding: { id: toIdType(module.name), check: 'string', problem: 'string' },
      },
      route: {
        verb: 'get',
        path: '/reports/data-quality',
        label: 'Data quality',
        summary: `${capitalize(module.plural)} that look wrong`,
        response: 'Main',
      },
      steps: [...checks, ...scope, ...summaries, hasAlert && 'alert'],
      files: planEndpointFiles('checks', 'scan'),
      ...(hasAlert && {
        job: {
          symbol: `watch${toPascalCase(module.name)}Quality`,
          schedule: { dailyAt: random.int(1, 6) },
        },
      }),
      view: {
        prefix: toSafeLiteral(`${code?.prefix ?? ''}-`),
        alertPercent: random.pick([5, 10, 15]),
        maxDaysAhead: random.pick([730, 1095, 1825]),
        staleMonths: random.int(2, 6),
      },
    };
  },
};
