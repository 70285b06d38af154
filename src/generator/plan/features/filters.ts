import { toPascalCase } from '../../../util/text.js';
import type { Random } from '../random.js';
import {
  toEnumType,
  toIdType,
  createStep,
  getAmountType,
  sampleSteps,
  type FeatureStep,
  type SchemaFields,
} from './kind.js';
import type { FeatureSubject } from './subject.js';

const createFilterStep = (name: string, Query: SchemaFields): FeatureStep =>
  createStep(`filters/${name}`, { Query });

/**
 * Plans the filter steps, which define the schema `Query`. Pass `'undated'` if the feature selects
 * its own date range.
 */
export function planFilters(
  subject: FeatureSubject,
  random: Random,
  dates: 'dated' | 'undated',
): FeatureStep[] {
  const { choice, ref, flag, states, amount, person } = subject;
  const byDate = random.pick([
    createFilterStep('period', { from: 'date?', to: 'date?' }),
    createFilterStep('recent', { lastDays: 'integer?' }),
    createFilterStep('month', { month: 'string?' }),
  ]);
  const sampled = sampleSteps(random, 2, 4, [
    dates === 'dated' && byDate,
    choice && createFilterStep('choice', { [choice.name]: toEnumType(choice.values, true) }),
    ref && createFilterStep('parent', { [ref.name]: toIdType(ref.to, true) }),
    flag && createFilterStep('flag', { [flag.name]: 'boolean?' }),
    states && createFilterStep('status', { statuses: 'string?' }),
    amount &&
      createFilterStep('minimum', {
        [`min${toPascalCase(amount.name)}`]: `${getAmountType(amount)}?`,
      }),
    person && createFilterStep('person', { [person.name]: 'string?' }),
  ]);
  const base = createStep(random.pick(['filters/guards', 'filters/narrowing']));
  return [base, ...(sampled.length > 0 ? sampled : [byDate])];
}
