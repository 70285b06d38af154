import { addArticle } from '../prose.js';
import { planEndpointFiles } from './files.js';
import { createFieldStep, createStep, hasStep, sampleSteps, type FeatureKind } from './kind.js';
import { toSafeLiteral } from './subject.js';

// Matches prices, and excludes budgets, limits and salaries.
const PRICE_LABEL = /\b(price|rate|fee|cost|charge|fare|rent|tariff)\b/;

// A higher minimum charge is implausible, and would exceed the prices in the generated tests.
const MAX_MINIMUM_CHARGE = 2000;
const MIN_INSTALMENT_TOTAL = 300;

export const pricing: FeatureKind = {
  name: 'pricing',
  topic: 'estimate',
  directories: ['estimates'],
  design({ module, entity, money, choice }, random) {
    if (!money || !PRICE_LABEL.test(money.label) || entity.kind !== 'catalogue') return undefined;
    const surcharges = sampleSteps(random, 1, 2, [
      createStep('rush', { Request: { neededOn: 'date?' } }),
      choice && 'by-choice',
    ]);
    const discounts = sampleSteps(random, 1, 3, [
      'volume',
      createStep('voucher', { Request: { voucher: 'string?' } }),
      createStep('internal', { Request: { internal: 'boolean?' } }),
    ]);
    const finalAdjustments = [
      money.min <= MAX_MINIMUM_CHARGE && 'minimum',
      createStep('tax', { Request: { taxExempt: 'boolean?' } }),
      'rounding',
    ].flatMap((step) => (random.chance(0.5) && step) || []);
    const terms = sampleSteps(random, 1, 2, [
      money.max >= MIN_INSTALMENT_TOTAL && createFieldStep('instalments', { payments: 'Line[]' }),
      createFieldStep('validity', { validUntil: 'date' }),
    ]);
    return {
      change: `give price estimates for ${module.plural}`,
      schemas: {
        Main: { lines: 'Line[]', total: 'cents' },
        Line: { label: 'string', amount: 'cents' },
        Request: { quantity: 'integer' },
      },
      route: {
        verb: 'get',
        path: '/{id}/estimate',
        label: 'Estimate',
        summary: `Work out a price from ${addArticle(module.name)}'s ${money.label}`,
        body: 'Request',
        response: 'Main',
        errors: hasStep(discounts, 'voucher') ? [422] : [],
      },
      steps: [...surcharges, ...discounts, ...finalAdjustments, ...terms],
      files: planEndpointFiles('adjustments', 'calculate'),
      view: {
        surchargePercents: toSafeLiteral(
          Object.fromEntries(
            (choice?.values ?? []).slice(1).map((value) => [value, 5 * random.int(1, 5)]),
          ),
        ),
        maxUnits: random.pick([100, 500, 1000]),
        bulkQuantity: random.pick([12, 20, 50]),
        bulkPercent: random.int(8, 15),
        rushPercent: random.pick([10, 15, 25]),
        rushDays: random.int(2, 5),
        markUp: random.pick([1.2, 1.25, 1.4]),
        taxPercent: random.pick([19, 20, 21]),
        roundTo: random.pick([10, 50, 100]),
        instalmentCount: random.int(2, 4),
        validDays: random.pick([10, 20, 30]),
      },
    };
  },
};
