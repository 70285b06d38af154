import { assertDefined } from '../../../util/errors.js';
import type { Endpoint } from '../../plan/contract.js';
import { toPascalCase } from '../../../util/text.js';
import { buildActionButtons } from './actions.js';
import { toJsxAttribute, renderTernary, renderElement, joinLines, renderIf } from './code.js';
import { Component } from './component.js';
import { renderResponse, getResponseType } from './response-view.js';
import { buildForm } from './form.js';
import type { QuerySpec } from './data-layer.js';
import {
  addRecordsQuery,
  selectQueryParameters,
  renderWhenLoaded,
  createPage,
  addQueryControls,
  renderToolbar,
  setPageView,
} from './page.js';
import type { ScreenContext, WidgetPool } from './screen-context.js';
import { renderFactList, getScalarFields } from './values.js';

const PICKERS: WidgetPool = {
  plain: 'any',
  radio: 'any',
  status: 'status',
  amount: 'amount',
  grouped: 'choice',
};

/** Builds a component that queries `endpoint` and renders its response. */
function buildResponseView(
  context: ScreenContext,
  name: string,
  endpoint: Endpoint,
  filters: QuerySpec['filters'],
): Component {
  const view = new Component(context, name, `${endpoint.summary.replace(/\.$/, '')}.`);
  const isPanel = endpoint.path.includes('{id}');
  if (isPanel) {
    view.addProp(context.nouns.item, context.nouns.Type);
    view.hooks.push(`const { id } = ${context.nouns.item};`);
  }
  for (const { variable } of filters) view.addProp(variable, 'string');
  const type = getResponseType(endpoint);
  const variable = type.endsWith('[]') ? 'rows' : type === 'string' ? 'text' : 'result';
  const { banner, error } = context.dataLayer.addQuery(view, {
    name: endpoint.name.replace(/^(get|list|show|read)(?=[A-Z])/, ''),
    variable,
    path: endpoint.path,
    type,
    list: false,
    filters,
  });
  const body = renderResponse(view, endpoint, variable);
  view.statements.push(
    `if (${error}) return ${banner};`,
    `if (${variable} === undefined) return <$LoadingState />;`,
  );
  const title = isPanel ? ` title=${toJsxAttribute(endpoint.label)}` : '';
  return view.setView(renderElement(`$SectionCard${title}`, body));
}

/** Builds a record list beside the panels, which show the record `selected`. */
function buildMasterDetail(
  page: Component,
  subtitle: string,
  renderPanels: () => string,
): Component {
  const { context } = page;
  const { Items, Type, items } = context.nouns;
  const { bindings, visible, toolbar: filters } = addRecordsQuery(page, 1);
  const selectionStyle = context.random.pick(['state', 'stepper']);
  const getBlock = page.includeTemplate(`selection/${selectionStyle}`, { visible });

  const picker = new Component(context, `${Items}Picker`).addRecordsProp();
  picker.addProp('selected', `${Type} | undefined`).addProp('onSelect', '(id: string) => void');
  const widget = assertDefined(context.pickWidgets('pickers', PICKERS, 1)[0], 'a picker');
  picker.setView(picker.includeWidget(widget)('view'));

  const content = renderElement(
    'div className="split"',
    page.addChild(picker, { [items]: visible, onSelect: 'setSelectedId' }),
    renderIf('selected', renderElement('div key={selected.id} className="stack"', renderPanels())),
  );
  const body = renderWhenLoaded(page, bindings, content);
  return setPageView(page, subtitle, getBlock('view'), filters, body);
}

export function buildDetailPage(context: ScreenContext): Component {
  const page = createPage(context);
  const { item, Type, title, aNoun } = context.nouns;
  return buildMasterDetail(page, `Everything that we hold on ${aNoun}.`, () => {
    const cardName = `${toPascalCase(context.screen.module.name)}FactsCard`;
    const card = new Component(context, cardName).addProp(item, Type);
    const fields = getScalarFields(context.getProperties()).filter(({ name }) => name !== title);
    const buttons = buildActionButtons(context);
    const notices = { age: 'any', countdown: 'due', progress: 'status', running: 'slot' } as const;
    const notice = context
      .pickWidgets('notices', notices, 1)
      .map((widget) => card.includeWidget(widget)('view'));
    const body = [...notice, renderFactList(card, fields, item), buttons && card.addChild(buttons)];
    card.setView(renderElement(`$SectionCard title={${item}.${title}}`, ...body));
    const panels = context.endpoints.panels
      .filter((endpoint) => selectQueryParameters(endpoint, 0).length === 0)
      .slice(0, 3)
      .map((endpoint) => {
        const name = `${toPascalCase(endpoint.name).replace(/^(Get|List)/, '')}Section`;
        return buildResponseView(context, name, endpoint, []);
      });
    const selection = { [item]: 'selected' };
    return joinLines(...[card, ...panels].map((child) => page.addChild(child, selection)));
  });
}

export function buildEditPage(context: ScreenContext): Component {
  const page = createPage(context);
  const { item, noun, aNoun } = context.nouns;
  const endpoint = assertDefined(context.endpoints.edits[0], 'an endpoint that edits');
  return buildMasterDetail(page, `Correct ${aNoun} after it was entered.`, () => {
    const captions = { title: `Edit this ${noun}`, submit: 'Save changes' };
    const name = `Edit${toPascalCase(noun)}Form`;
    const options = { name, endpoint, ...captions, frame: 'card', record: 'edited' } as const;
    const form = buildForm(context, options);
    return page.addChild(form, { [item]: 'selected' });
  });
}

export function buildReportPage(context: ScreenContext): Component {
  const page = createPage(context);
  const endpoint = assertDefined(context.endpoints.reports[0], 'an endpoint to report on');
  const { filters, controls, missing } = addQueryControls(page, selectQueryParameters(endpoint, 3));
  const name = context.screen.component.replace(/Page$/, 'View');
  const response = page.addChild(buildResponseView(context, name, endpoint, filters));
  const prompt = '<$EmptyState>Fill in the fields above to see this.</$EmptyState>';
  const content = missing ? renderTernary(missing, prompt, response) : response;
  const tool = context.random.pick(['print', 'link', 'opened-at']);
  const tools = page.includeTemplate(`tools/${tool}`)('view');
  return setPageView(page, endpoint.summary, tools, renderToolbar(...controls), content);
}

export function buildSubmitPage(context: ScreenContext): Component {
  const page = createPage(context);
  const endpoint = assertDefined(context.endpoints.submissions[0], 'an endpoint to send to');
  const name = context.screen.component.replace(/Page$/, 'Form');
  const captions = { title: endpoint.label, submit: 'Send' };
  const form = buildForm(context, { name, endpoint, ...captions, frame: 'card' });
  const { bindings } = addRecordsQuery(page, 0);
  const count = `<p className="muted">{${context.nouns.items}.length} ${context.nouns.nouns} on file.</p>`;
  const sections = [page.addChild(form), renderWhenLoaded(page, bindings, count)];
  return setPageView(page, endpoint.summary, '', ...sections);
}
