import type { JsonObject, Module } from '../blueprint.js';
import type { Endpoint, Property, Schema } from '../contract.js';
import type { Random } from '../random.js';
import type { ModuleStyle } from '../style.js';

/** A request property, with optional zod refinements in `check`: `.min(1).default(20)`. */
export type InputProperty = Property & { check?: string };

/** A response schema. Without `properties`, it refers to one that an earlier operation declared. */
type ResponseSchema = Pick<Schema, 'name'> & Partial<Schema> & { list?: boolean };

/** Specifies an operation. Its template is `scaffolds/modules/operations/<kind>.hbs`. */
export interface OperationSpec extends Pick<Endpoint, 'name' | 'summary' | 'label' | 'allowedIn'> {
  /** The method, and the path relative to `module.url`: `post /{id}/cancel`. */
  route: `${Endpoint['method']} /${string}`;
  /** Overrides the template name, for a kind's second operation. */
  kind?: string;
  change: string;
  query?: readonly InputProperty[];
  body?: readonly InputProperty[];
  /** If set, the service takes the query or body as one parameter with this name. */
  objectParameter?: string;
  /** Overrides the name of the body's schema. */
  bodyName?: string;
  returns: 'record' | 'records' | 'nothing' | ResponseSchema;
  /** Schemas that its body or response refers to. */
  nestedSchemas?: readonly Schema[];
  status?: 201;
  /** In addition to 400 for invalid input and 404 for an unknown id. */
  errors?: readonly (404 | 409 | 422)[];
  columns?: readonly Property[];
  /** The action's name in the audit log: `archived`. */
  action?: string;
  /** Values for its template. */
  params?: JsonObject;
}

/** A module before its operations are planned, with the name forms that they use. */
export interface OperationSubject extends Module {
  style: ModuleStyle;
  /** The PascalCase forms: `CreditNote` and `CreditNotes`. */
  Name: string;
  Plural: string;
  /** `a credit note`. */
  aName: string;
}

export interface OperationKind {
  kind: string;
  /** A module has at most one kind per family. */
  family?: string;
  /** Always planned if applicable, before the optional kinds. */
  isRequired?: boolean;
  /** Has priority among the optional kinds. */
  isCommon?: boolean;
  /** Its service function calls the presenter. */
  usesPresenter?: boolean;
  /** Returns a falsy value if the kind does not apply to `subject`. */
  plan(
    subject: OperationSubject,
    random: Random,
  ): OperationSpec | OperationSpec[] | undefined | false;
}

const definePropertyBuilder =
  (type: Property['type'], format?: Property['format']) =>
  (name: string, overrides: Partial<InputProperty> = {}): InputProperty => ({
    name,
    type,
    ...(format && { format }),
    ...overrides,
  });

/** Builders for the properties of requests and responses. */
export const prop = {
  string: definePropertyBuilder('string'),
  integer: definePropertyBuilder('integer'),
  boolean: definePropertyBuilder('boolean'),
  date: definePropertyBuilder('string', 'date'),
  timestamp: definePropertyBuilder('string', 'date-time'),
  array: (name: string, schema: string): InputProperty => ({ name, type: { schema }, list: true }),
  optional: (input: InputProperty): InputProperty => ({ ...input, optional: true }),
  /** An optional integer from 1 to `max`. */
  bounded: (name: string, max: number, defaultValue: number): InputProperty =>
    prop.integer(name, { optional: true, check: `.min(1).max(${max}).default(${defaultValue})` }),
};
