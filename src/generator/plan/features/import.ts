import { capitalize, toPascalCase, toWords } from '../../../util/text.js';
import type { JsonObject } from '../blueprint.js';
import type { Column } from '../fields.js';
import type { Random } from '../random.js';
import { getInputProperties } from '../record.js';
import { getFixtures, createValidBody } from '../samples.js';
import { planEndpointFiles } from './files.js';
import { createStep, sampleSteps, type FeatureKind, type FeatureStep } from './kind.js';
import { toSafeLiteral, type FeatureSubject } from './subject.js';

/** The template that parses the field's CSV cell, and the name of its function. */
function pickCellParser(
  field: Column,
  subject: FeatureSubject,
  random: Random,
): [string, string] | undefined {
  const { choice, ref, parent } = subject;
  if (field === choice) return ['choice', `read${toPascalCase(field.name)}`];
  if (field === ref && parent) return ['lookup', `read${toPascalCase(parent.name)}Cell`];
  const typeRandom = random.for(field.type);
  switch (field.type) {
    case 'number':
      return [
        subject.number && typeRandom.chance(0.5) ? 'integer-with-unit' : 'integer',
        'parseInteger',
      ];
    case 'money':
      return ['money', 'parseAmount'];
    case 'flag':
      return ['boolean', 'parseBoolean'];
    case 'date':
      return [typeRandom.pick(['day-first', 'serial-day']), 'parseDate'];
    case 'person':
      return typeRandom.chance(0.5) ? ['name', 'parseFullName'] : undefined;
    default:
      return undefined;
  }
}

function planCellSteps(subject: FeatureSubject, random: Random): FeatureStep[] {
  const parserTemplates = new Set<string>();
  const cells = getInputProperties(subject.entity).map(({ name, format }): FeatureStep => {
    const field = subject.fields.find((candidate) => candidate.name === name);
    const [template, reader] =
      (format === 'date-time'
        ? ['timestamp', 'parseTimestamp']
        : field && pickCellParser(field, subject, random)) ?? [];
    const view = { field: name, heading: field?.label ?? toWords(name) };
    if (!template || !reader) return { template: 'text', view };
    parserTemplates.add(template);
    return { template: 'parsed-cell', view: { ...view, reader } };
  });
  return [...Array.from(parserTemplates, (template) => createStep(template)), ...cells];
}

/** Template variables for a CSV file with one valid record, used by the generated tests. */
function createSampleCsvView({ module, entity, fields, title }: FeatureSubject): JsonObject {
  const body = createValidBody(module, 0);
  const properties = getInputProperties(entity);
  const getHeading = (name: string): string =>
    fields.find((field) => field.name === name)?.label ?? toWords(name);
  const cells = properties.map(({ name, format }) => {
    const text = format === 'cents' ? (Number(body[name]) / 100).toFixed(2) : String(body[name]);
    return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  const checked = properties.filter(({ name, type }) => name === title || type !== 'string');
  const parents = Object.entries(getFixtures(module)).map(([table, rows]) => [
    table,
    rows.slice(0, 1),
  ]);
  return {
    requiredHeadings: toSafeLiteral(
      properties.filter(({ optional }) => !optional).map(({ name }) => getHeading(name)),
    ),
    csvHeadings: toSafeLiteral(
      properties.map(({ name }) => capitalize(getHeading(name))).join(','),
    ),
    csvLine: toSafeLiteral(cells.join(',')),
    expectedRecord: toSafeLiteral(
      Object.fromEntries(checked.map(({ name }) => [name, body[name]])),
    ),
    fixtures: parents.length > 0 ? toSafeLiteral(Object.fromEntries(parents)) : '',
  };
}

export const csvImport: FeatureKind = {
  name: 'import',
  topic: 'import',
  directories: ['import'],
  isDefault: ({ entity }) => entity.kind === 'catalogue' || entity.kind === 'ledger',
  design(subject, random) {
    const { module, fields } = subject;
    if (fields.length < 3) return undefined;
    const safeguards = sampleSteps(random, 2, 4, [
      'line-limit',
      'duplicate-rows',
      'footers',
      'error-limit',
      createStep(
        'blank-csv',
        {},
        {
          verb: 'get*Blank',
          path: '/import/blank.csv',
          label: 'Blank sheet',
          summary: 'The headings that an import needs',
          response: 'text/csv',
        },
      ),
      createStep(
        'history',
        {
          Run: {
            id: 'string',
            createdAt: 'date-time',
            accepted: 'integer',
            refusedLines: 'integer[]',
          },
        },
        {
          verb: 'list*s',
          path: '/import/history',
          label: 'Past imports',
          summary: `Past imports of ${module.plural}, newest first`,
          response: 'Run[]',
        },
      ),
    ]);
    return {
      change: `import ${module.plural} from CSV`,
      schemas: {
        Sheet: { csv: 'long-text', dryRun: 'boolean?' },
        Outcome: { accepted: 'integer', problems: 'Problem[]' },
        Problem: { line: 'integer', message: 'string' },
      },
      route: {
        verb: 'run',
        path: '/import',
        label: 'Import CSV',
        summary: `Create ${module.plural} from a spreadsheet`,
        body: 'Sheet',
        response: 'Outcome',
        errors: [422],
      },
      steps: [...planCellSteps(subject, random), ...safeguards],
      files: planEndpointFiles('parsers', 'csv'),
      view: {
        ...createSampleCsvView(subject),
        createFunction: `create${module.schema}`,
        inputSchema: `$create${module.schema}Input`,
        maxLines: random.pick([200, 500, 1000]),
        maxErrors: random.pick([5, 10, 20]),
      },
    };
  },
};
