import { assertDefined } from '../../../util/errors.js';
import type { Property } from '../../plan/contract.js';
import { getField } from '../../plan/fields.js';
import { toPascalCase } from '../../../util/text.js';
import { buildActionButtons } from './actions.js';
import { renderMap, renderElement, joinLines } from './code.js';
import { Component } from './component.js';
import { buildForm } from './form.js';
import { buildCharts, buildTiles } from './charts.js';
import { addSortingAndPaging, buildTable, addEmptyState } from './listing.js';
import { addRecordsQuery, renderWhenLoaded, createPage, setPageView } from './page.js';
import type { ScreenContext } from './screen-context.js';
import { renderFactList, pickMainFields, renderValue } from './values.js';

interface CollectionOptions {
  subtitle: string;
  /** The maximum filter count, and the names of fields that must not be filtered. */
  maxFilters: number;
  skip?: string[];
  /** Views of the records that pass the filters. */
  views: (Component | false)[];
}

function buildPage(context: ScreenContext, options: CollectionOptions): Component {
  const { subtitle, maxFilters, skip, views } = options;
  const page = createPage(context);
  const { bindings, visible, toolbar } = addRecordsQuery(page, maxFilters, skip);
  const mounted = views.map(
    (view) => view && page.addChild(view, { [context.nouns.items]: visible }),
  );
  const content = renderWhenLoaded(page, bindings, joinLines(...mounted));
  return setPageView(page, subtitle, '', toolbar, content);
}

const buildOptionalTiles = (context: ScreenContext): Component | false =>
  context.random.chance(0.4) && buildTiles(context);

/** Renders up to `count` fields of one record, except its title and those in `skip`. */
function renderSummary(component: Component, count: number, skip: string[]): string {
  const { context } = component;
  const { title, item } = context.nouns;
  const rest = context.getProperties().filter(({ name }) => name !== title && !skip.includes(name));
  const fields = pickMainFields(component, rest, count);
  if (context.random.chance(0.5)) return renderFactList(component, fields, item);
  const textFields = fields.filter(({ type, format }) => type === 'string' || format === 'cents');
  if (textFields.length === 0) return renderFactList(component, fields, item);
  const spans = textFields.map((field) =>
    renderElement('span', renderValue(component, field, item)),
  );
  return renderElement('p className="actions muted"', ...spans);
}

/** Builds a component whose view is `template` applied to `field`. */
function buildTemplateView(
  context: ScreenContext,
  suffix: string,
  template: string,
  field: Property,
  getView: (view: Component) => object,
): Component {
  const view = new Component(context, context.nouns.Items + suffix).addRecordsProp();
  return view.setView(view.includeWidget({ template, field }, getView(view))('view'));
}

export function buildListPage(context: ScreenContext): Component {
  const { random, nouns, screen } = context;
  const page = createPage(context);
  const { bindings, visible, toolbar } = addRecordsQuery(page, 3);
  const records = { [nouns.items]: visible };
  const tiles = buildOptionalTiles(context);
  const content = joinLines(
    tiles && page.addChild(tiles, records),
    page.addChild(buildTable(context), records),
  );
  const frame = random.pick(['card', 'dialog', 'dialog', 'collapsed'] as const);
  const name = `Add${toPascalCase(nouns.noun)}Form`;
  const captions = { title: `New ${nouns.noun}`, submit: `Add ${nouns.noun}` };
  const form = joinLines(
    ...context.endpoints.create.map((endpoint) =>
      page.addChild(buildForm(context, { name, endpoint, ...captions, frame })),
    ),
  );
  const getFormIf = (position: typeof frame): string => (frame === position ? form : '');
  const list = renderWhenLoaded(page, bindings, content);
  const sections = [getFormIf('collapsed'), toolbar, list, getFormIf('card')];
  return setPageView(page, screen.module.entity.about, getFormIf('dialog'), ...sections);
}

export function buildCardsPage(context: ScreenContext): Component {
  const { item, items, Items, title } = context.nouns;
  const cards = new Component(context, `${Items}Grid`).addRecordsProp();
  const { above, below } = addSortingAndPaging(cards);
  const pool = { meter: 'amount', tag: 'choice', star: 'any', 'new-badge': 'any' } as const;
  const widget = assertDefined(context.pickWidgets('cards', pool, 1)[0], 'a card widget');
  const getBlock = cards.includeWidget(widget);
  const card = renderElement(
    `article key={${item}.id} className="card"`,
    renderElement('div className="spread"', `<h3>{${item}.${title}}</h3>`, getBlock('corner')),
    renderSummary(cards, context.random.int(2, 4), [widget.field.name]),
    getBlock('view'),
  );
  addEmptyState(cards, items);
  const grid = renderElement('div className="grid"', renderMap('shown', item, card));
  cards.setView(renderElement('div className="stack"', above, grid, below));
  const subtitle = context.screen.module.entity.about;
  return buildPage(context, { subtitle, maxFilters: 3, views: [cards] });
}

/** Returns the template variables for one record on a board or in a queue. */
function getWorkItemView(view: Component): object {
  const buttons = buildActionButtons(view.context);
  const summary = renderSummary(view, view.context.random.int(2, 4), ['status']);
  return { details: joinLines(summary, buttons && view.addChild(buttons)) };
}

export function buildBoardPage(context: ScreenContext): Component {
  const template = `boards/${context.random.pick(['columns', 'collapsible', 'non-empty'])}`;
  const field = context.getField('status');
  const board = buildTemplateView(context, 'Columns', template, field, getWorkItemView);
  const subtitle = `Where each ${context.nouns.noun} stands, and what can happen to it next.`;
  return buildPage(context, { subtitle, maxFilters: 2, skip: ['status'], views: [board] });
}

export function buildQueuePage(context: ScreenContext): Component {
  const open = [...new Set(context.endpoints.actions.flatMap(({ allowedIn = [] }) => allowedIn))];
  const template = `queues/${context.random.pick(['oldest', 'one-by-one', 'snooze'])}`;
  const field = { ...context.getField('status'), values: open };
  const views = [
    buildOptionalTiles(context),
    buildTemplateView(context, 'WorkQueue', template, field, getWorkItemView),
  ];
  const subtitle = `${context.nouns.Nouns} that are waiting for someone, longest wait first.`;
  return buildPage(context, { subtitle, maxFilters: 1, skip: ['status'], views });
}

export function buildAgendaPage(context: ScreenContext): Component {
  const { entity } = context.screen.module;
  const resource = context.getField(entity.kind === 'allocator' ? entity.resource : '');
  const template = `agendas/${context.random.pick(['timeline', 'by-resource', 'week'])}`;
  const step = template.endsWith('week') ? 7 : 1;
  const agenda = buildTemplateView(context, 'ByDay', template, resource, (view) => ({
    stepper: view.includeTemplate('agendas/day', { step })('view'),
  }));
  const subtitle = `What is taken and what is free, day by day.`;
  const skip = ['startsAt', 'from', 'to', resource.name];
  const views = [agenda, buildOptionalTiles(context)];
  return buildPage(context, { subtitle, maxFilters: 1, skip, views });
}

export function buildStatementPage(context: ScreenContext): Component {
  const { entity } = context.screen.module;
  const [account, amount] = entity.kind === 'ledger' ? [entity.account, entity.amount] : ['', ''];
  const template = `statements/${context.random.pick(['running', 'balances', 'monthly'])}`;
  const field = context.getField(account);
  const statement = buildTemplateView(context, 'ByAccount', template, field, (view) => ({
    amount: view.getFieldView(context.getField(amount)),
  }));
  const subtitle = 'What has come in, what has gone out, and what is left.';
  const charts = context.random.chance(0.5) && buildCharts(context, 2);
  const views = [buildOptionalTiles(context), statement, charts];
  // A balance is correct only over all entries, so this screen has no filters.
  return buildPage(context, { subtitle, maxFilters: 0, views });
}

export function buildCalendarPage(context: ScreenContext): Component {
  const field = context.random.pick(context.getFields('due'));
  const template = `calendars/${context.random.pick(['months', 'due-ranges'])}`;
  const calendar = buildTemplateView(context, 'ByDate', template, field, (view) => ({
    details: renderSummary(view, 2, [field.name]),
  }));
  const subtitle = `${context.nouns.Nouns} by ${getField(context.screen.module.entity, field.name).label}.`;
  return buildPage(context, { subtitle, maxFilters: 2, skip: [field.name], views: [calendar] });
}

export function buildOverviewPage(context: ScreenContext): Component {
  const views = [buildTiles(context), buildCharts(context, context.random.int(2, 4))];
  const subtitle = `Our ${context.nouns.nouns} at a glance.`;
  return buildPage(context, { subtitle, maxFilters: 1, views });
}
