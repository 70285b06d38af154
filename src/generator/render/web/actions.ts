import type { Endpoint } from '../../plan/contract.js';
import { toCamelCase, toConstantCase, toLiteral, toPascalCase } from '../../../util/text.js';
import { renderBlock, renderElement, joinLines, toJsxText, renderIf } from './code.js';
import { Component } from './component.js';
import { getResponseType } from './response-view.js';
import { buildForm } from './form.js';
import type { ScreenContext } from './screen-context.js';

const DESTRUCTIVE_ACTION = /cancel|reject|declin|delet|remov|void|annul|dismiss|revok|archiv/i;

/** Builds the action buttons for one record. Returns undefined if there are no actions. */
export function buildActionButtons(context: ScreenContext): Component | undefined {
  const { actions } = context.endpoints;
  if (actions.length === 0) return undefined;
  const { item, Type, aNoun } = context.nouns;
  const name = `${toPascalCase(context.screen.module.name)}Buttons`;
  const buttons = new Component(context, name, `What can be done with ${aNoun} as it stands.`);
  buttons.addProp(item, Type);

  const steps = actions.filter(({ method, body }) => method === 'post' && !body);
  const others = actions
    .filter((endpoint) => !steps.includes(endpoint))
    .map((endpoint) =>
      renderIfAllowed(context, endpoint, buttons.addChild(buildActionControl(context, endpoint))),
    );
  const { view = '', banner = '' } = steps.length > 0 ? addStepButtons(buttons, steps) : {};
  return buttons.setView(renderElement('div className="actions"', view, ...others, banner));
}

function renderIfAllowed(context: ScreenContext, { allowedIn }: Endpoint, view: string): string {
  if (!allowedIn || context.getFields('status').length === 0) return view;
  const status = `${context.nouns.item}.status`;
  const [only, second] = allowedIn;
  return renderIf(
    second ? `${toLiteral(allowedIn)}.includes(${status})` : `${status} === ${toLiteral(only)}`,
    view,
  );
}

/** Actions without a request body share one mutation, parameterized by the last path segment. */
function addStepButtons(buttons: Component, steps: Endpoint[]): { view: string; banner: string } {
  const { context } = buttons;
  const { module } = context.screen;
  const { item, Type } = context.nouns;
  const base = `${module.url}/{id}/`;
  const mutation = context.dataLayer.addMutation(buttons, {
    name: toCamelCase(`${module.name} step`),
    method: 'post',
    path: `${base}{action}`,
    id: `${item}.id`,
    input: { name: 'action', type: 'string' },
    type: steps.every((step) => getResponseType(step) === Type) ? Type : 'unknown',
    showsResult: false,
  });
  const signature = `${mutation.prefix}function perform(action: string) {`;
  buttons.statements.push(renderBlock(signature, mutation.renderSend(''), '}'));
  const banner = `<$ErrorBanner error={${mutation.error}} />`;
  const getAction = ({ path }: Endpoint): string => path.slice(base.length);

  const fitsTable = steps.length > 2 && steps.every(({ allowedIn }) => allowedIn);
  if (fitsTable && context.getFields('status').length > 0 && context.random.chance(0.6)) {
    const rows = steps.map(
      (step) =>
        `${toLiteral({ action: getAction(step), label: step.label, from: step.allowedIn })},`,
    );
    const table = `${toConstantCase(module.name)}_STEPS`;
    const view = { table, rows: joinLines(...rows), ...mutation };
    const style = context.random.pick(['available', 'typed']);
    return { view: buttons.includeTemplate(`steps/${style}`, view)('view'), banner };
  }
  const views = steps.map((step) => {
    const className = DESTRUCTIVE_ACTION.test(step.label) ? ' className="danger"' : '';
    const click = `onClick={() => perform(${toLiteral(getAction(step))})}`;
    const opening = `<button${className} disabled={${mutation.pending}} ${click}>`;
    return renderIfAllowed(context, step, renderBlock(opening, toJsxText(step.label), '</button>'));
  });
  return { view: joinLines(...views), banner };
}

function buildActionControl(context: ScreenContext, endpoint: Endpoint): Component {
  const { label, name, method, path } = endpoint;
  if (endpoint.body) {
    const captions = { title: label, submit: 'Confirm' };
    const form = { name: `${toPascalCase(name)}Dialog`, endpoint, ...captions };
    return buildForm(context, { ...form, frame: 'dialog', record: 'subject' });
  }
  const { item, Type } = context.nouns;
  const button = new Component(context, `${toPascalCase(name)}Button`).addProp(item, Type);
  const request = { name: toCamelCase(name), method, path, id: `${item}.id`, type: 'unknown' };
  const mutation = context.dataLayer.addMutation(button, { ...request, showsResult: false });
  const send = mutation.renderSend('');
  const view = { ...mutation, send, caption: toJsxText(label), label: toLiteral(label) };
  const style = context.random.pick(['confirm', 'confirm-inline']);
  return button.setView(button.includeTemplate(`steps/${style}`, view)('view'));
}
