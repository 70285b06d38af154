import settingsTemplate from '../../../../scaffolds/base/packages/shared/settings.ts.hbs';
import type { Blueprint } from '../../plan/blueprint.js';
import type { Draft } from '../../tree/draft.js';
import { listTemplates, renderTemplate } from '../templates.js';
import { createBaseDraft } from './draft.js';

const SHARED_DIR = 'packages/shared/src';

// Helpers do not depend on the product, so all testbeds share one rendering per `layout.lib`.
const helpersByLib = new Map<string, Draft[]>();

const createHelperDraft = (path: string, text: string, ...roles: string[]): Draft => ({
  ...createBaseDraft(path, text, ...roles),
  onDemand: true,
});

const renderLibHelpers = (lib: string): Draft[] =>
  listTemplates('helpers/lib').map((file) =>
    createHelperDraft(`${lib}/${file}`, renderTemplate(`helpers/lib/${file}`, {})),
  );

/** Renders the shared helpers. The linker removes those that no file uses. */
export function renderHelpers({ layout, settings }: Blueprint): Draft[] {
  const drafts = [
    createHelperDraft(`${SHARED_DIR}/settings.ts`, settingsTemplate({ settings }), 'settings'),
    ...helpersByLib.getOrInsertComputed(layout.lib, renderLibHelpers),
  ];
  if (!layout.compact) return drafts;
  const byOutputPath = Map.groupBy(drafts, ({ path }) =>
    path.startsWith(SHARED_DIR) ? `${SHARED_DIR}/common.ts` : `${layout.lib}/helpers.ts`,
  );
  return Array.from(byOutputPath, ([path, parts]) => {
    const text = parts.map((part) => part.text).join('\n');
    return createHelperDraft(path, text, ...parts.flatMap(({ roles }) => roles));
  });
}
