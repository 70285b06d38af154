import runtime from 'handlebars/runtime.js';
import {
  toCamelCase,
  capitalize,
  toConstantCase,
  indentLines,
  toKebabCase,
  toLiteral,
  toPascalCase,
  toSnakeCase,
  toWords,
} from '../../util/text.js';

export type Template = (view: object) => string;

// The runtime-only entry point ships without types of its own.
const engine = (runtime as typeof Handlebars).create();
// Keep in sync with `HELPERS` in build/handlebars.js.
engine.registerHelper({
  camel: toCamelCase,
  capital: capitalize,
  constant: toConstantCase,
  kebab: toKebabCase,
  pascal: toPascalCase,
  snake: toSnakeCase,
  words: toWords,
});
engine.registerHelper('literal', (value: unknown) => toLiteral(value));
engine.registerHelper('json', (value: unknown) => JSON.stringify(value));
engine.registerHelper('join', (items: string[], separator: string) => items.join(separator));
engine.registerHelper('indent', (text: string, width: number) =>
  indentLines(text.trimEnd(), ' '.repeat(width)),
);

// Handlebars wraps every helper on each call, except when it renders a partial.
const AS_PARTIAL = { partial: true, helpers: engine.helpers, data: {} };

/** @public Called by every precompiled `.hbs` import. Initializes the template on first use. */
export function createTemplate(spec: TemplateSpecification): Template {
  let render: HandlebarsTemplateDelegate | undefined;
  return (view) => (render ??= engine.template(spec))(view, AS_PARTIAL);
}
