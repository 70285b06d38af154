import { posix } from 'node:path';
import decisionTemplate from '../../../scaffolds/docs/decision.md.hbs';
import migrationTemplate from '../../../scaffolds/migrations/migration.ts.hbs';
import runnerTemplate from '../../../scaffolds/migrations/run.ts.hbs';
import type { Blueprint, Document, Product } from '../plan/blueprint.js';
import { getField } from '../plan/fields.js';
import { getParent } from '../plan/record.js';
import type { Draft } from '../tree/draft.js';
import { createBaseDraft } from './base/draft.js';
import { applyAuthorStyle } from './module/author-style.js';
import { renderTemplate } from './templates.js';

type MigrationStep = { field: string; template: string };

export function renderDocument(document: Document, product: Product): Draft {
  const { kind, path, params } = document;
  const view = { ...document, ...params, product };
  const number = Number.parseInt(posix.basename(path));
  const renderers = {
    decision: () => {
      const body = renderTemplate(`docs/decisions/${params.template}.md`, view).trim();
      return decisionTemplate({ ...view, number, body });
    },
    runbook: () => renderTemplate(`docs/runbooks/${params.template}.md`, view),
    migration: () => renderMigration(document),
  };
  return { path, text: renderers[kind](), unit: `document:${path}`, roles: [kind] };
}

function renderMigration({ module, author, params }: Document): string {
  const table = `$${module.table.symbol}`;
  const steps = (params.steps as MigrationStep[]).map(({ field, template }) => {
    const column = getField(module.entity, field);
    const parent = column.type === 'ref' && `$${getParent(module, column).table.symbol}`;
    return renderTemplate(`migrations/steps/${template}`, { ...column, field, parent, table });
  });
  const code = migrationTemplate({ ...params, steps: steps.join('\n').trimEnd() });
  return applyAuthorStyle(author.style, code);
}

export function renderMigrationRunner({ documents }: Blueprint): Draft[] {
  const migrations = documents
    .filter(({ kind }) => kind === 'migration')
    .map(({ path, params }) => ({ name: posix.basename(path, '.ts'), symbol: params.symbol }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (migrations.length === 0) return [];
  return [createBaseDraft('packages/api/migrations/run.ts', runnerTemplate({ migrations }))];
}
