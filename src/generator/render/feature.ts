import { assertDefined } from '../../util/errors.js';
import type { Feature, JsonObject } from '../plan/blueprint.js';
import { getFeatureParams } from '../plan/features/params.js';
import { toSafeLiteral, ROW_PLACEHOLDER } from '../plan/features/subject.js';
import { getStates } from '../plan/fields.js';
import { getInputProperties } from '../plan/record.js';
import type { Draft } from '../tree/draft.js';
import { TemplateBlocks } from './features/slots.js';
import { nameRecordVariables, ROWS_PLACEHOLDER } from './features/variables.js';
import { applyAuthorStyle } from './module/author-style.js';
import { renderTemplate } from './templates.js';

export function renderFeature(feature: Feature): Draft[] {
  const { module, author } = feature;
  const { directory, files } = getFeatureParams(feature);
  const sections = renderSections(feature);
  const createDraft = (name: string, role: string, text: string): Draft => ({
    path: `${module.dir}/${directory}/${name}.ts`,
    text: applyAuthorStyle(author.style, nameRecordVariables(text, module)),
    unit: `feature:${feature.id}`,
    roles: [role],
  });

  const sources = Object.entries(files).map(([name, parts]) =>
    createDraft(name, 'feature', sections.renderFile(parts)),
  );
  if (!feature.tested) return sources;
  const main = Object.keys(files).find((name) => files[name]?.includes('main'));
  const spec = sections.renderFile(['spec']);
  return [...sources, createDraft(`${assertDefined(main, 'a main file')}.test`, 'test', spec)];
}

function renderSections(feature: Feature): TemplateBlocks {
  const params = getFeatureParams(feature);
  const view = {
    ...params.view,
    ...getTestView(feature),
    row: ROW_PLACEHOLDER,
    rows: ROWS_PLACEHOLDER,
  };
  const sections = new TemplateBlocks();
  const addTemplate = (name: string, stepView: object): void =>
    sections.add(renderTemplate(`features/${name}`, stepView));

  for (const { template, view: overrides } of params.steps) {
    addTemplate(template, Object.keys(overrides).length > 0 ? { ...view, ...overrides } : view);
  }
  if (!feature.tested) return sections;
  // Emits only the setup that the tests use, since ESLint rejects unused declarations.
  const tests = sections.renderFile(['setup', 'test']);
  if (/\bapi\./.test(tests)) addTemplate('shared/api', view);
  if (/\bseedRecords\(/.test(tests)) addTemplate('shared/seed-records', view);
  addTemplate('shared/spec', view);
  return sections;
}

function getTestView({ module }: Feature): JsonObject {
  const { entity, table } = module;
  const row = assertDefined(module.rows[0], `a sample ${module.name}`);
  const idPrefix = String(row.id).replace(/_\d+$/, '');
  const required = getInputProperties(entity).filter(({ optional }) => !optional);
  const [status] = getStates(entity);
  // A record created the day before `NOW` and not modified since.
  const sample = {
    ...Object.fromEntries(required.map(({ name }) => [name, row[name]])),
    ...(status && { status }),
    ...(entity.kind === 'ledger' && { direction: 'credit' }),
    createdAt: '2026-09-14T09:00:00.000Z',
  };
  return {
    sample: toSafeLiteral(sample),
    tableKey: /^\w+$/.test(table.name) ? table.name : toSafeLiteral(table.name),
    idPrefix,
    id1: `${idPrefix}_101`,
    id2: `${idPrefix}_102`,
  };
}
