import type { FeatureName } from '../../domains/kind-names.js';
import type { JsonObject } from '../blueprint.js';
import type { Endpoint, Property } from '../contract.js';
import type { AmountColumn } from '../fields.js';
import type { Random } from '../random.js';
import type { FeatureSubject } from './subject.js';

/**
 * A schema's properties. A type is `string`, `integer`, `number`, `boolean`, a format such as
 * `cents`, or another schema's name, optionally followed by `[]`, `|null` and `?` (optional).
 */
export type SchemaFields = Readonly<Record<string, string | Omit<Property, 'name'>>>;

/** Keys are suffixes of the feature's name: `Line` gives `BookingQuoteLine`; `Main` adds none. */
export type SchemaFieldsByName = Readonly<Record<string, SchemaFields>>;

/** An endpoint. `path` is relative to `module.url`; `query`, `body` and `response` name schemas. */
export interface FeatureRoute extends Pick<Endpoint, 'path' | 'summary' | 'label'> {
  /** The operationId's pattern: the feature's name replaces `*`, or else is appended. */
  verb: string;
  method?: Endpoint['method'];
  status?: Endpoint['status'];
  query?: string;
  body?: string;
  /** `Main`, `Line[]`, or a media type. */
  response?: string;
  errors?: Endpoint['errors'];
}

/** A template in `scaffolds/features/`, and what it adds to the contract. */
export interface FeatureStep {
  /** Relative to the feature kind's directory, unless it contains `/`. */
  template: string;
  schemas?: SchemaFieldsByName;
  routes?: readonly FeatureRoute[];
  /** Overrides the feature's `view`, for a template that is rendered once per field. */
  view?: JsonObject;
}

export type Schedule = { everyMinutes: number } | { dailyAt: number } | { mondaysAt: number };

/** Maps each file name to the template sections that the file contains. */
export type FileLayout = Readonly<Record<string, readonly string[]>>;

export interface FeatureDesign {
  change: string;
  /** The schemas and routes of the `base` template, which is rendered before `steps`. */
  schemas?: SchemaFieldsByName;
  route?: FeatureRoute | FeatureRoute[];
  steps: readonly OptionalStep[];
  files: FileLayout;
  view?: JsonObject;
  job?: { symbol: string; schedule: Schedule };
}

export interface FeatureKind {
  name: FeatureName;
  /** Appended to the entity's name in symbols and schemas. */
  topic: string;
  /** The first that is not named after the entity is used. */
  directories: readonly string[];
  /** Whether to plan it for an entity that has no `features` list. */
  isDefault?(subject: FeatureSubject): boolean;
  /** Returns undefined if the kind does not apply to `subject`. */
  design(subject: FeatureSubject, random: Random): FeatureDesign | undefined;
}

/** A step, the name of a template that needs no schemas, or a falsy value to omit it. */
export type OptionalStep = FeatureStep | string | false | undefined;

export const createStep = (
  template: string,
  schemas?: SchemaFieldsByName,
  ...routes: FeatureRoute[]
): FeatureStep => ({ template, schemas, routes });

/** Creates a step that adds properties to the feature's `Main` schema. */
export const createFieldStep = (template: string, Main: SchemaFields): FeatureStep =>
  createStep(template, { Main });

export const toSteps = (candidates: readonly OptionalStep[]): FeatureStep[] =>
  candidates.flatMap((step) => (typeof step === 'string' ? { template: step } : step || []));

/** Samples `min` to `max` of the applicable steps in `pool`, or all of them if there are fewer. */
export const sampleSteps = (
  random: Random,
  min: number,
  max: number,
  pool: OptionalStep[],
): FeatureStep[] => random.sample(toSteps(pool), random.int(min, max));

export const hasStep = (steps: readonly FeatureStep[], ...templates: string[]): boolean =>
  steps.some(({ template }) => templates.includes(template));

export const getAmountType = ({ type }: AmountColumn): string =>
  type === 'money' ? 'cents' : 'integer';

export const toEnumType = (values: readonly string[], optional?: true): Omit<Property, 'name'> => ({
  type: 'string',
  values,
  ...(optional && { optional }),
});

export const toIdType = (module: string, optional?: true): Omit<Property, 'name'> => ({
  type: 'string',
  refersTo: module,
  ...(optional && { optional }),
});
