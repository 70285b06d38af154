import type { FeatureName, OperationName, RuleName } from './kind-names.js';

/**
 * A `quantity` is summed across records (litres of fuel). A `size` is only compared (a room's
 * seats, a day rate). A `setting` is neither (a floor number, a dose).
 */
export type AmountMeaning = 'quantity' | 'size' | 'setting';

/** A `deadline` can be met, missed or postponed. An `expiry` is the end of a validity period. */
export type DateMeaning = 'deadline' | 'expiry' | 'past' | 'birth';

export interface FieldBase {
  /** May be omitted when a record is created. */
  optional?: boolean;
  /** Overrides the label used in generated prose: `delivery date` for `deliverBy`. */
  label?: string;
}

/** One property of an entity. Create it with a `field` builder. */
export type Field = FieldBase &
  (
    | { type: 'text'; /** At least three. */ examples: readonly string[]; long?: boolean }
    | { type: 'person' }
    | { type: 'email' }
    | { type: 'code'; /** Capital letters: `INV` gives `INV-2041`. */ prefix: string }
    | {
        type: 'number';
        /** The typical range, as integers. */ min: number;
        max: number;
        unit: string;
        means?: AmountMeaning;
      }
    | {
        type: 'money';
        /** The typical range, in whole currency units. */ min: number;
        max: number;
        means?: AmountMeaning;
      }
    | { type: 'choice'; values: readonly string[] }
    | { type: 'flag' }
    | { type: 'date'; means?: DateMeaning }
    | { type: 'ref'; /** The name of an entity listed before this one. */ to: string }
  );

/** A business rule. The seed selects which rules a testbed implements, and their limits. */
export interface Policy {
  kind: RuleName;
  /** The constrained field. Omit it for allocator and ledger rules. */
  field?: string;
  /** For `cap-when` and `required-when`: the choice value for which the rule applies. */
  when?: string;
  /** For `fits`: the field of a parent that `field` must not exceed. */
  within?: string;
  /** The rationale. Do not include the limit, which varies by seed. */
  because: string;
  /** The error's code, such as `TOO_HEAVY`. */
  code?: string;
  /** The error message. `{limit}` is replaced by the limit. */
  message?: string;
}

/** Optional domain-specific details. An entity without them gets generic ones. */
export interface EntityHints {
  /** Marks an essential entity, which only the smallest testbeds omit. */
  vital?: boolean;
  /** The reports, jobs and integrations to generate for it. */
  features?: readonly FeatureName[];
  /** Opt-in operations, in addition to the generic ones. */
  operations?: readonly OperationName[];
  rules?: readonly Policy[];
  /** Formulas of computed response fields, by name: `{ costPerLitre: 'cost / litres' }`. */
  derived?: Readonly<Record<string, string>>;
  /** Documentation comments, by field or transition name. */
  notes?: Readonly<Record<string, string>>;
}

export interface EntityBase extends EntityHints {
  /** Lower-case words, singular: `credit note`. */
  name: string;
  /** A one-sentence description. */
  about: string;
  /** Alternative names for its directory: `scheduling` for bookings. */
  aka?: readonly string[];
  /** By camelCase name. The first field identifies a record to users. */
  fields: Readonly<Record<string, Field>>;
}

/** A state transition from any state in `from` to the state `to`. */
export interface Transition {
  from: readonly string[];
  to: string;
}

/** A record type, which becomes one API module. */
export type Entity = EntityBase &
  (
    | { kind: 'catalogue' }
    | {
        kind: 'workflow';
        /** By verb. The initial state is `from[0]` of the first transition. */
        transitions: Readonly<Record<string, Transition>>;
      }
    | { kind: 'allocator'; /** The ref field whose target is reserved. */ resource: string }
    | {
        kind: 'ledger';
        /** The ref field whose target has the balance. */
        account: string;
        /** The number or money field that each entry credits or debits. */
        amount: string;
      }
  );

/** A part of the business, such as billing. */
export interface Area {
  name: string;
  about: string;
  /** In a large repository, its screens are in the admin app. Not for the first area. */
  backOffice?: boolean;
  entities: readonly Entity[];
}

/** A business, described as data. Common areas such as billing are added as a testbed grows. */
export interface Domain {
  id: string;
  /** Product names, of which the seed picks one. */
  products: readonly string[];
  /** Completes the sentence "<Product> …": `books meeting rooms across our offices`. */
  summary: string;
  /** The first area provides the core modules, which every testbed has. */
  areas: readonly Area[];
  /** The common areas to add first, such as `procurement`. */
  sideAreas?: readonly string[];
}
