import type { Screen } from '../../plan/blueprint.js';
import { renderPageFiles } from '../../render/screen.js';
import { renderBlock, renderMap, renderElement, joinLines } from '../../render/web/code.js';
import { Component } from '../../render/web/component.js';
import { addRecordsQuery, renderWhenLoaded, createPage } from '../../render/web/page.js';
import type { DataLayerFactory } from '../../render/web/data-layer.js';
import { ScreenContext } from '../../render/web/screen-context.js';
import type { Draft } from '../../tree/draft.js';

export const getScreenUnit = ({ id }: Screen): string => `screen:${id}`;

/** The code of a list component, whose one prop is named `getModuleNames(module).items`. */
export interface CustomListCode {
  hooks: string;
  /** Statements that declare `shown`, the array of records to list. */
  body: string;
  /** JSX above the list. */
  view: string;
  emptyText: string;
}

/** A screen that loads its module's records with `pattern`, and lists those that `code` selects. */
export function renderCustomList(
  screen: Screen,
  code: CustomListCode,
  pattern: DataLayerFactory,
): Draft[] {
  const context = new ScreenContext(screen, pattern);
  const { item, items, title } = context.nouns;

  const list = new Component(context, `${screen.component}List`).addRecordsProp();
  list.hooks.push(code.hooks);
  list.statements.push(code.body);
  const rows = renderMap('shown', item, `<li key={${item}.id}>{${item}.${title}}</li>`);
  const empty = `{shown.length === 0 && <$EmptyState>${code.emptyText}</$EmptyState>}`;
  const rowList = renderElement('ul className="rows"', rows);
  list.setView(renderElement('div className="card"', code.view, empty, rowList));

  const page = createPage(context);
  const { bindings } = addRecordsQuery(page, 0);
  const content = renderWhenLoaded(page, bindings, page.addChild(list, { [items]: items }));
  const header = `<$PageHeader title="${screen.title}" />`;
  return renderPageFiles(page.setView(renderBlock('<>', joinLines(header, content), '</>')));
}
