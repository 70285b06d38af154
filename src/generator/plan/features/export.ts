import { capitalize } from '../../../util/text.js';
import type { Column } from '../fields.js';
import type { Random } from '../random.js';
import { planReportFiles } from './files.js';
import { planFilters } from './filters.js';
import { createStep, hasStep, sampleSteps, type FeatureKind, type FeatureStep } from './kind.js';
import { toSafeLiteral, type FeatureSubject } from './subject.js';

function createColumnStep(
  field: Column,
  { parent, ref, email, person }: FeatureSubject,
  random: Random,
): FeatureStep {
  if (field === ref && parent) return createStep('parent');
  if (field === email && random.chance(0.7)) return createStep('masked-email');
  if (field === person && random.chance(0.5)) return createStep('surname-first');
  const isFormatted = !field.optional && (field.type === 'money' || field.type === 'flag');
  return {
    template: isFormatted ? field.type : 'plain',
    view: { field: field.name, heading: toSafeLiteral(capitalize(field.label)) },
  };
}

export const csvExport: FeatureKind = {
  name: 'export',
  topic: 'export',
  directories: ['export'],
  isDefault: ({ entity, money }) => entity.kind !== 'catalogue' || money !== undefined,
  design(subject, random) {
    const { module, entity, fields, number, money, date } = subject;
    const hasTimeSlot = entity.kind === 'allocator';
    const extras = sampleSteps(random, 1, 3, [money && 'control-total', 'size-limit', 'logged']);
    const builtInFields = [
      ...(entity.kind === 'workflow' ? ['status'] : []),
      ...(entity.kind === 'ledger' ? ['direction'] : []),
    ];
    const columns = [
      // The `plain` template would print an optional money field in cents.
      ...fields
        .filter(({ type, optional }) => !(optional && type === 'money'))
        .map((field) => createColumnStep(field, subject, random)),
      ...builtInFields.map((field) => ({
        template: 'plain',
        view: { field, heading: toSafeLiteral(capitalize(field)) },
      })),
      ...sampleSteps(random, 2, 3, [
        'timestamp',
        money && 'fiscal-quarter',
        hasTimeSlot && 'duration',
        number && 'size-bucket',
        date && 'countdown',
      ]),
    ];
    return {
      change: `export ${module.plural} as CSV`,
      route: {
        verb: 'get',
        path: '/export.csv',
        label: 'Download CSV',
        summary: `${capitalize(module.plural)} as a spreadsheet`,
        query: 'Query',
        response: 'text/csv',
        errors: hasStep(extras, 'size-limit') ? [422] : [],
      },
      steps: [...columns, ...extras, ...planFilters(subject, random, 'dated')],
      files: planReportFiles(module, 'columns', 'csv'),
      view: {
        timestampHeading: hasTimeSlot ? 'Starts' : 'Entered',
        fiscalMonth: random.pick([4, 7, 10]),
        maxLines: random.pick([5000, 10_000, 50_000]),
      },
    };
  },
};
