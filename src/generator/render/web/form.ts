import type { Endpoint, Property } from '../../plan/contract.js';
import { hasFormControl } from '../../plan/screens/endpoint-groups.js';
import { toCamelCase, toConstantCase, toLiteral, toPascalCase } from '../../../util/text.js';
import {
  toJsxAttribute,
  renderBlock,
  renderElement,
  toLabel,
  joinLines,
  joinParagraphs,
  toJsxText,
  renderIf,
} from './code.js';
import { Component } from './component.js';
import { renderControl, renderRequestValue, renderInitialValue } from './controls.js';
import { renderResponse, getResponseType } from './response-view.js';
import type { ScreenContext } from './screen-context.js';
import type { BlockGetter } from './templates.js';

/** A strategy for storing a form's input values. */
interface FormState {
  renderBinding(field: Property): string;
  renderRawValue(field: Property): string;
  /** Statements for the start of the submit handler (`read`) and after a save (`reset`). */
  read?: string;
  reset: string;
}

type InitialValueRenderer = (field: Property) => string;
type FormStateFactory = (
  form: Component,
  fields: Property[],
  getInitial: InitialValueRenderer,
  resets: boolean,
) => FormState;

const isBoolean = (field: Property): boolean => field.type === 'boolean';
const getValueProp = (field: Property): string => (isBoolean(field) ? 'checked' : 'value');
const renderInitialValues = (fields: Property[], getInitial: InitialValueRenderer): string =>
  `{ ${fields.map((field) => `${field.name}: ${getInitial(field)}`).join(', ')} }`;

const createFieldStates: FormStateFactory = (form, fields, getInitial) => {
  const getName = ({ name }: Property): string => form.context.getFieldVariable(name);
  const getSetter = (field: Property): string => `set${toPascalCase(getName(field))}`;
  for (const field of fields) {
    form.hooks.push(
      `const [${getName(field)}, ${getSetter(field)}] = $useState(${getInitial(field)});`,
    );
  }
  return {
    renderRawValue: getName,
    renderBinding: (field) =>
      `${getValueProp(field)}={${getName(field)}} onChange={(e) => ${getSetter(field)}(e.target.${getValueProp(field)})}`,
    reset: joinLines(...fields.map((field) => `${getSetter(field)}(${getInitial(field)});`)),
  };
};

const createObjectState: FormStateFactory = (form, fields, getInitial, resets) => {
  const values = renderInitialValues(fields, getInitial);
  const initial = resets ? `EMPTY_${toConstantCase(form.name)}` : values;
  if (resets) form.declarations.push(`const ${initial} = ${values};`);
  form.hooks.push(`const [values, setValues] = $useState(${initial});`);
  form.statements.push(
    'const edit = (changes: Partial<typeof values>) => setValues({ ...values, ...changes });',
  );
  return {
    renderRawValue: ({ name }) => `values.${name}`,
    renderBinding: (field) =>
      `${getValueProp(field)}={values.${field.name}} onChange={(e) => edit({ ${field.name}: e.target.${getValueProp(field)} })}`,
    reset: `setValues(${initial});`,
  };
};

const createHookState: FormStateFactory = (form, fields, getInitial) => {
  form.hooks.push(`const form = $useFormValues(${renderInitialValues(fields, getInitial)});`);
  return {
    renderRawValue: ({ name }) => `form.values.${name}`,
    renderBinding: (field) =>
      `{...form.${isBoolean(field) ? 'bindFlag' : 'bind'}(${toLiteral(field.name)})}`,
    reset: 'form.reset();',
  };
};

const createUncontrolledState: FormStateFactory = (_form, fields) => ({
  read: joinLines(
    'const form = event.currentTarget;',
    'const data = new FormData(form);',
    !fields.every(isBoolean) && "const text = (name: string) => String(data.get(name) ?? '');",
  ),
  renderRawValue: (field) => `${isBoolean(field) ? 'data.has' : 'text'}(${toLiteral(field.name)})`,
  renderBinding: ({ name }) => `name="${name}"`,
  reset: 'form.reset();',
});

/** Optional templates in `scaffolds/web/form`, each with a predicate for the field it needs. */
const ADD_ONS: Record<string, (field: Property) => boolean> = {
  'ends-after-start': ({ name, optional }) => name === 'endsAt' && !optional,
  'confirm-past': ({ format, optional }) => format === 'date' && !optional,
  'confirm-large': ({ format, optional }) => format === 'cents' && !optional,
  'not-blank': ({ type, format, values, refersTo, optional }) =>
    type === 'string' && !format && !values && !refersTo && !optional,
  'saved-note': () => true,
  'saved-count': () => true,
  'saved-time': () => true,
  'warn-unsaved': () => true,
  'keyboard-submit': () => true,
};

export interface FormOptions {
  name: string;
  endpoint: Endpoint;
  title: string;
  submit: string;
  frame: 'card' | 'dialog' | 'collapsed';
  /** `subject`: the form acts on one record. `edited`: it also starts with that record's values. */
  record?: 'subject' | 'edited';
}

/** Builds a form that collects and sends the request body of `options.endpoint`. */
export function buildForm(context: ScreenContext, options: FormOptions): Component {
  const { name, endpoint, record, frame } = options;
  const { nouns, style } = context;
  // All dialogs on a page share a seed, so that they have the same style.
  const random = record === 'subject' ? context.random.for('dialogs') : context.random;
  const form = new Component(context, name, `${endpoint.summary.replace(/\.$/, '')}.`);
  if (record) form.addProp(nouns.item, nouns.Type);
  const bodyType = `$${endpoint.body}`;
  const resets = record !== 'edited';
  const bodyFields = context.getProperties(endpoint.body).filter(hasFormControl);
  const fields = bodyFields.map((field) =>
    resets ? field : applyStoredOptionality(context, field),
  );

  const stateFactories = [createObjectState, createHookState];
  if (fields.length < 7) stateFactories.push(createFieldStates);
  if (resets) stateFactories.push(createUncontrolledState);
  const getInitial: InitialValueRenderer = (field) =>
    resets ? renderInitialValue(field) : renderStoredValue(context, field);
  const state = random.pick(stateFactories)(form, fields, getInitial, resets);

  const type = getResponseType(endpoint);
  const showsResult = frame === 'card' && type !== nouns.Type && type !== 'void';
  const mutation = context.dataLayer.addMutation(form, {
    name: toCamelCase(endpoint.name),
    method: endpoint.method,
    path: endpoint.path,
    id: record && `${nouns.item}.id`,
    input: { name: 'body', type: bodyType },
    type,
    showsResult,
  });

  const addOns =
    record === 'subject' ? [] : pickAddOns(form, bodyFields, state, frame === 'dialog' ? 1 : 3);
  const joinBlocks = (block: string): string =>
    joinLines(...addOns.map((getBlock) => getBlock(block)));
  const entries = fields.map((field) => {
    const value = renderRequestValue(field, state.renderRawValue(field), bodyType);
    return value === field.name ? `${value},` : `${field.name}: ${value},`;
  });
  const body = renderBlock(`const body: ${bodyType} = {`, joinLines(...entries), '};');
  const close = frame === 'dialog' && 'setOpen(false);';
  const handler = joinParagraphs(
    joinLines('event.preventDefault();', state.read),
    joinLines(body, joinBlocks('check')),
    mutation.renderSend(joinLines(resets && state.reset, joinBlocks('saved'), close)),
  );
  const params = 'event: $FormEvent<HTMLFormElement>';
  const submitHandler =
    style.functions === 'arrow'
      ? renderBlock(`const handleSubmit = ${mutation.prefix}(${params}) => {`, handler, '};')
      : renderBlock(`${mutation.prefix}function handleSubmit(${params}) {`, handler, '}');

  const controls = fields.map((field) => {
    const required = field.optional || isBoolean(field) ? '' : ' required';
    const emptyLabel = field.optional ? 'None' : 'Choose…';
    return renderControl(form, field, state.renderBinding(field) + required, emptyLabel);
  });
  const caption = random.chance(0.5)
    ? `{${mutation.pending} ? 'Saving…' : ${toLiteral(options.submit)}}`
    : toJsxText(options.submit);
  const buttonTag = `<button className="primary" disabled={${mutation.pending}}>`;
  const submitButton = renderBlock(buttonTag, caption, '</button>');
  const attributes = addOns.map((getBlock) => getBlock('attributes')).filter(Boolean);
  const view = renderElement(
    ['form className="stack" onSubmit={handleSubmit}', ...attributes].join(' '),
    renderElement('div className="fields"', ...controls),
    `<$ErrorBanner error={${mutation.error}} />`,
    joinBlocks('view'),
    renderElement('div className="actions"', submitButton, joinBlocks('beside')),
    showsResult &&
      renderIf(
        mutation.result,
        renderElement('div className="stack"', renderResponse(form, endpoint, mutation.result)),
      ),
  );
  form.statements.push(submitHandler);
  const frameView = {
    heading: toJsxAttribute(options.title),
    caption: toJsxText(options.title),
    form: view,
    className: record ? '' : ' className="primary"',
  };
  return form.setView(form.includeTemplate(`form/frames/${frame}`, frameView)('view'));
}

/** Every field of an update is optional, but the form must not clear a required stored field. */
function applyStoredOptionality(context: ScreenContext, field: Property): Property {
  const stored = context.getProperties().find(({ name }) => name === field.name);
  return stored && !stored.optional && !stored.nullable ? { ...field, optional: false } : field;
}

function renderStoredValue(context: ScreenContext, field: Property): string {
  const stored = context.getProperties().find(({ name }) => name === field.name);
  if (stored?.type !== field.type) return renderInitialValue(field);
  const value = `${context.nouns.item}.${field.name}`;
  const initial = renderInitialValue(field, value);
  if (isBoolean(field) || !(stored.optional || stored.nullable)) return initial;
  return initial === value ? `${value} ?? ''` : `${value} == null ? '' : ${initial}`;
}

function pickAddOns(
  form: Component,
  fields: Property[],
  state: FormState,
  maxCount: number,
): BlockGetter[] {
  const { random } = form.context;
  const candidates = Object.entries(ADD_ONS).flatMap(([name, isApplicable]) => {
    const field = fields.find((candidate) => !candidate.list && isApplicable(candidate));
    return field ? { name, field } : [];
  });
  // Keeps one add-on per prefix, such as `saved-`.
  const sampled = random.sample(candidates, random.int(1, maxCount));
  const byPrefix = Map.groupBy(sampled, ({ name }) => name.split('-')[0]);
  const chosen = [...byPrefix.values()].flatMap((group) => group.slice(0, 1));
  return chosen.map(({ name, field }) =>
    form.includeTemplate(`form/${name}`, {
      field: field.name,
      label: toLabel(field.name).toLowerCase(),
      raw: state.renderRawValue(field),
    }),
  );
}
