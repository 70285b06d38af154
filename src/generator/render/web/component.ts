import type { Module } from '../../plan/blueprint.js';
import type { Property } from '../../plan/contract.js';
import { getFields } from '../../plan/fields.js';
import { toPascalCase } from '../../../util/text.js';
import {
  renderBlock,
  renderComment,
  renderFunction,
  renderObjectType,
  toLabel,
  joinLines,
  joinParagraphs,
  type RecordNames,
} from './code.js';
import type { HookHost } from './data-layer.js';
import { getRecordNames, type ScreenContext, type Widget } from './screen-context.js';
import { parseBlocks, renderWebTemplate, type BlockGetter } from './templates.js';

/** A builder for the source code of one React component. */
export class Component implements HookHost {
  /** Module-level declarations, emitted before the component. */
  readonly declarations: string[] = [];
  /** Hooks, which come first in its body, and the statements after them. */
  readonly hooks: string[] = [];
  readonly statements: string[] = [];
  readonly props = new Map<string, string>();
  readonly children: Component[] = [];
  /** The name of its refetch function. Set by data layers that have no shared cache. */
  reload?: string;
  #view = '';
  readonly #lookups = new Set<string>();

  constructor(
    readonly context: ScreenContext,
    readonly name: string,
    readonly description = '',
  ) {}

  addProp(name: string, type: string): this {
    this.props.set(name, type);
    return this;
  }

  /** Adds a prop for the list of the module's records. */
  addRecordsProp(): this {
    const { items, Type } = this.context.nouns;
    return this.addProp(items, `${Type}[]`);
  }

  setView(view: string): this {
    this.#view = view;
    return this;
  }

  /** Adds the template's `top`, `hooks` and `body` blocks. Returns a getter for the others. */
  includeTemplate(template: string, view: object = {}): BlockGetter {
    this.context.usedTemplates.add(template);
    const variables = Object.assign({}, this.context.nouns, view);
    const getBlock = parseBlocks(renderWebTemplate(`${template}.tsx`, variables));
    this.declarations.push(getBlock('top'));
    this.hooks.push(getBlock('hooks'));
    this.statements.push(getBlock('body'));
    return getBlock;
  }

  includeWidget({ template, field }: Widget, view: object = {}): BlockGetter {
    return this.includeTemplate(template, { ...this.getFieldView(field), ...view });
  }

  /** Returns the template variables that describe `field`. */
  getFieldView(field: Property): object {
    const Label = toLabel(field.name);
    const target = this.context.getParentModule(field);
    const { entity } = this.context.screen.module;
    const column = getFields(entity).find(({ name }) => name === field.name);
    return {
      field: field.name,
      Field: toPascalCase(field.name),
      Label,
      label: column?.label ?? Label.toLowerCase(),
      values: field.values,
      formatter: field.format === 'cents' ? '$formatMoney' : '$formatNumber',
      scale: field.format === 'cents' ? ' * 100' : '',
      parent: target && this.addLookup(target),
    };
  }

  /** Adds a query for the records of `module`, unless the component already has one. */
  addLookup(module: Module): RecordNames {
    const nouns = getRecordNames(module);
    if (!this.#lookups.has(module.name)) {
      this.#lookups.add(module.name);
      this.context.dataLayer.addLookup(this, {
        name: `${module.name} options`,
        variable: nouns.items,
        path: module.url,
        type: `${nouns.Type}[]`,
        list: true,
        filters: [],
        orderBy: nouns.title,
      });
    }
    return nouns;
  }

  /** Renders an expression for the display name of the record that `id` references. */
  renderNameLookup(module: Module, id: string): string {
    const helper = `get${toPascalCase(module.name)}Label`;
    const style = this.context.random.for('names').pick(['find', 'map', 'object']);
    const view = { parent: this.addLookup(module), helper, id };
    const getBlock = parseBlocks(renderWebTemplate(`names/${style}.tsx`, view));
    if (!this.statements.includes(getBlock('body'))) this.statements.unshift(getBlock('body'));
    return getBlock('use');
  }

  /** Returns the function to call after a mutation: `reload`, or else a new `onChanged` prop. */
  getRefreshCallback(): string {
    if (!this.reload) this.addProp('onChanged', '() => void');
    return this.reload ?? 'onChanged';
  }

  /** Returns the JSX for `child`. A prop missing from `values` gets the variable of its name. */
  addChild(child: Component, values: Record<string, string> = {}): string {
    this.children.push(child);
    const names = new Set([...Object.keys(values), ...child.props.keys()]);
    const props = [...names].map(
      (name) =>
        ` ${name}={${values[name] ?? (name === 'onChanged' ? this.getRefreshCallback() : name)}}`,
    );
    return `<$${child.name}${props.join('')} />`;
  }

  toString(): string {
    const { style } = this.context;
    const members = [...this.props].map(([name, type]) => `${name}: ${type}`);
    const hasPropsType = members.length > 1;
    const propsType = hasPropsType ? `${this.name}Props` : `{ ${members.join()} }`;
    const params =
      members.length > 0 ? `{ ${[...this.props.keys()].join(', ')} }: ${propsType}` : '';
    const result = this.#view.includes('\n')
      ? renderBlock('return (', this.#view, ');')
      : `return ${this.#view};`;
    const body = joinParagraphs(...[this.hooks, this.statements].map(joinStatements), result);
    return joinParagraphs(
      ...this.declarations,
      hasPropsType && renderObjectType(propsType, members, style),
      joinLines(
        this.description && renderComment(this.description, style),
        `export ${renderFunction(this.name, params, body, style)}`,
      ),
    );
  }
}

/** Joins `statements`, with blank lines around those that span several lines. */
function joinStatements(statements: string[]): string {
  const padded = statements.map((text) => (text.includes('\n') ? `\n${text}\n` : text));
  return joinLines(...padded).trim();
}
