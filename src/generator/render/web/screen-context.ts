import { assertDefined } from '../../../util/errors.js';
import type { Entity } from '../../domains/types.js';
import type { AuthorStyle, Module, Screen } from '../../plan/blueprint.js';
import type { Property } from '../../plan/contract.js';
import { getAmountFields, getDateFields, getFields } from '../../plan/fields.js';
import { Random } from '../../plan/random.js';
import { groupEndpoints, type EndpointGroups } from '../../plan/screens/endpoint-groups.js';
import { capitalize, toPascalCase } from '../../../util/text.js';
import { getArticle, toVariableName, type RecordNames } from './code.js';
import type { DataLayer, DataLayerFactory } from './data-layer.js';

export function getRecordNames({ name, plural, schema, entity }: Module): RecordNames {
  const item = toVariableName(name, 'Record');
  const items = toVariableName(plural, 'List');
  const title = getFields(entity).find(
    ({ type, optional }) => !optional && ['text', 'person', 'email', 'code'].includes(type),
  );
  return {
    noun: name,
    nouns: plural,
    aNoun: `${getArticle(name)} ${name}`,
    Nouns: capitalize(plural),
    item,
    items: items === item ? `${item}List` : items,
    Items: toPascalCase(name === plural ? `${name} list` : plural),
    Type: `$${schema}`,
    title: title?.name ?? 'id',
  };
}

export const isNumeric = ({ type, list }: Property): boolean =>
  !list && (type === 'integer' || type === 'number');

const matchColumns =
  (getColumns: (entity: Entity) => { name: string }[]) =>
  ({ name }: Property, entity: Entity): boolean =>
    getColumns(entity).some((column) => column.name === name);

const FIELD_GROUPS = {
  any: ({ name }: Property) => name === 'id',
  status: ({ name, values }: Property) => name === 'status' && values !== undefined,
  choice: ({ name, values }: Property) =>
    name !== 'status' && name !== 'direction' && values !== undefined,
  flag: ({ type }: Property) => type === 'boolean',
  amount: matchColumns((entity) => getAmountFields(entity, 'quantity', 'size')),
  quantity: matchColumns((entity) => getAmountFields(entity, 'quantity')),
  due: matchColumns((entity) => getDateFields(entity, 'deadline', 'expiry')),
  date: ({ format }: Property) => format === 'date',
  slot: ({ name }: Property) => name === 'startsAt',
  /** Matches entities whose records accumulate over time, unlike a catalogue's. */
  stream: ({ name }: Property, { kind }: Entity) => name === 'id' && kind !== 'catalogue',
  ref: ({ refersTo }: Property) => refersTo !== undefined,
};

/** Template names, each with the field group that it applies to. */
export type WidgetPool = Record<string, keyof typeof FIELD_GROUPS>;

export interface Widget {
  template: string;
  field: Property;
}

/** The state shared by all components of one screen during rendering. */
export class ScreenContext {
  readonly random: Random;
  readonly style: AuthorStyle;
  readonly nouns: RecordNames;
  readonly endpoints: EndpointGroups;
  readonly dataLayer: DataLayer;
  /** Determines which test cases apply to the screen. */
  readonly usedTemplates = new Set<string>();

  constructor(
    readonly screen: Screen,
    createDataLayer: DataLayerFactory,
  ) {
    this.random = new Random(String(screen.params.design));
    this.style = screen.author.style;
    this.nouns = getRecordNames(screen.module);
    this.endpoints = groupEndpoints(screen.module, screen.contract);
    const random = this.random.for('data');
    this.dataLayer = createDataLayer({ screen, style: this.style, nouns: this.nouns, random });
  }

  getProperties(schema = this.screen.module.schema): readonly Property[] {
    return this.screen.contract.schemas.find(({ name }) => name === schema)?.properties ?? [];
  }

  getField(name: string): Property {
    const found = this.getProperties().find((property) => property.name === name);
    return assertDefined(found, `a property ${name} in the module ${this.screen.module.name}`);
  }

  /** Returns the required, stored, non-list fields in `group`. */
  getFields(group: keyof typeof FIELD_GROUPS): Property[] {
    const { module } = this.screen;
    const derived = new Set(module.derived.map(({ property }) => property.name));
    return this.getProperties()
      .filter(({ optional, nullable, list }) => !optional && !nullable && !list)
      .filter((field) => !derived.has(field.name) && FIELD_GROUPS[group](field, module.entity));
  }

  /** Picks up to `count` templates of `scaffolds/web/<directory>` that have a matching field. */
  pickWidgets(
    directory: string,
    pool: WidgetPool,
    count: number,
    skip: readonly string[] = [],
  ): Widget[] {
    const candidates = Object.entries(pool).flatMap(([name, group]) => {
      const fields = this.getFields(group).filter((field) => !skip.includes(field.name));
      return fields.length === 0 ? [] : { template: `${directory}/${name}`, fields };
    });
    return this.random
      .sample(candidates, count)
      .map(({ template, fields }) => ({ template, field: this.random.pick(fields) }));
  }

  /** Returns the parent module that the property references, if any. */
  getParentModule({ refersTo, list }: Property): Module | undefined {
    return list ? undefined : this.screen.module.parents.find(({ name }) => name === refersTo);
  }

  /** Returns a variable name for the field that does not shadow a record variable. */
  getFieldVariable(name: string): string {
    const { module } = this.screen;
    const clashes = [module, ...module.parents]
      .map(getRecordNames)
      .some(({ item, items }) => name === item || name === items);
    return clashes ? `${name}Value` : toVariableName(name, 'Value');
  }
}
