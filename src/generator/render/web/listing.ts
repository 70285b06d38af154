import { renderElement } from './code.js';
import { Component } from './component.js';
import type { WidgetPool, ScreenContext } from './screen-context.js';
import { pickMainFields, renderTable } from './values.js';

const SORT_ORDERS: WidgetPool = {
  newest: 'stream',
  alphabetical: 'any',
  selectable: 'amount',
  reversible: 'date',
  'by-start': 'slot',
  'by-status': 'status',
};

const PAGING: WidgetPool = { pages: 'any', 'load-more': 'any', 'page-size': 'any', all: 'any' };

const TABLE_ADD_ONS: WidgetPool = {
  download: 'any',
  'copy-id': 'any',
  'row-selection': 'quantity',
  footer: 'quantity',
  highlight: 'due',
  duration: 'slot',
  focus: 'any',
};

export const getEmptyText = ({ nouns }: ScreenContext): string => `No ${nouns.nouns} to show.`;

/** Adds an early return for an empty list. Call it after adding every hook. */
export function addEmptyState(component: Component, rows: string): void {
  const text = getEmptyText(component.context);
  component.context.usedTemplates.add('empty');
  component.statements.push(
    `if (${rows}.length === 0) {\n  return <$EmptyState>${text}</$EmptyState>;\n}`,
  );
}

/** Sorts and paginates the records into `shown`. Returns the controls around the list. */
export function addSortingAndPaging(component: Component): { above: string; below: string } {
  const { context } = component;
  const [above = '', below = ''] = [
    ...context.pickWidgets('order', SORT_ORDERS, 1),
    ...context.pickWidgets('paging', PAGING, 1),
  ].map((widget) =>
    component.includeWidget(widget, { size: context.random.pick([10, 12, 15, 20, 25]) })('view'),
  );
  return { above, below };
}

export function buildTable(context: ScreenContext): Component {
  const { Items, item, items } = context.nouns;
  const component = new Component(context, `${Items}Table`).addRecordsProp();
  const fields = pickMainFields(component, context.getProperties(), context.random.int(5, 7));
  const { above, below } = addSortingAndPaging(component);
  const hiddenNames = context
    .getProperties()
    .filter((field) => !fields.includes(field) && field.name !== 'id')
    .map(({ name }) => name);
  const [getBlock] = context
    .pickWidgets('table', TABLE_ADD_ONS, 1, hiddenNames)
    .map((widget) => component.includeWidget(widget, { columns: fields.map(({ name }) => name) }));
  const view = renderTable(component, fields, { rows: 'shown', item, getBlock });
  addEmptyState(component, items);
  return component.setView(renderElement('$SectionCard', above, view, getBlock?.('view'), below));
}
