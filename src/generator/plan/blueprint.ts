import type { Entity } from '../domains/types.js';
import type { Contract, Property } from './contract.js';

export type Json = string | number | boolean | null | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

/** The frozen clock of the generated tests. Sample rows are dated relative to it. */
export const NOW = '2026-09-15T08:00:00.000Z';

/** One author's coding style. */
export interface AuthorStyle {
  functions: 'declaration' | 'arrow';
  loops: 'for-of' | 'array-methods';
  shapes: 'interface' | 'type';
  comments: 'doc' | 'line' | 'rare';
  tests: 'it' | 'test';
  commits: 'conventional' | 'sentence' | 'prefixed';
}

export interface Person {
  name: string;
  /** GitHub username. */
  handle: string;
  email: string;
  style: AuthorStyle;
}

export interface Product {
  name: string;
  /** The repository's directory name and package scope: `@slug/api`. */
  slug: string;
  summary: string;
}

/** The directory structure, which depends on the file count. */
export interface Layout {
  /** Combines code that larger repositories split across several files. */
  compact: boolean;
  /** Each common area is a package of its own, and back-office screens are in the admin app. */
  hasAreaPackages: boolean;
  /** The directory of server helpers: `packages/api/src/lib` or `packages/platform/src`. */
  lib: string;
}

export interface AreaPlan {
  name: string;
  about: string;
  /** `api`, or the area's name for a common area when `layout.hasAreaPackages` is set. */
  package: string;
  /** The app that holds its screens. */
  app: 'web' | 'admin';
}

/** A business rule on new records. `getRuleKind(rule)` interprets its `params`. */
export interface Rule {
  kind: string;
  /** A violation returns 422 with `{ error: { code, message } }`. */
  code: string;
  /** The function that enforces it. */
  check: string;
  /** For a threshold rule: the limit, and the name of the constant that holds it. */
  limit?: { value: number; constant: string };
  /** What it constrains, such as `capacity:high`. Rules with disjoint keys are compatible. */
  constraintKeys: readonly string[];
  params: JsonObject;
  /** The `because` and `message` of the domain's policy, if the rule comes from one. */
  reason?: string;
  message?: string;
  /** Whether the repository's own tests cover the boundary values. */
  boundaryTested: boolean;
}

/** One API operation of a module, with its service function, route and tests. */
export interface ModuleOperation extends Contract {
  kind: string;
  /** Describes the change in a commit or ticket: `let bookings be cancelled`. */
  change: string;
  /** Optional properties that it adds to the stored record and to responses. */
  columns?: readonly Property[];
  params: JsonObject;
}

/** A response field that is computed, not stored. */
export interface DerivedField {
  property: Property;
  /** A TypeScript expression over the variable `record`. */
  expression: string;
}

/** One entity's API. `operations` and `rules` are in commit order. */
export interface Module {
  /** The entity's name, unique in the blueprint. */
  name: string;
  plural: string;
  entity: Entity;
  area: AreaPlan;
  author: Person;
  layout: Layout;
  /** `packages/api/src/credit-notes`. No file name inside it contains the entity's name. */
  dir: string;
  /** Relative to `/api`: `/credit-notes`. GET lists, POST creates, and `/{id}` is one record. */
  url: string;
  /** The schema of one record in a response. */
  schema: string;
  /** The database table's name, and the symbol that exports it. */
  table: { name: string; symbol: string };
  /** The modules that its ref fields point to. */
  parents: readonly Module[];
  operations: readonly ModuleOperation[];
  rules: readonly Rule[];
  derived: readonly DerivedField[];
  /** Stored sample records, each with `id` and `createdAt`. */
  rows: readonly JsonObject[];
  tested: boolean;
}

/** A report, import, webhook or job in a subdirectory of its module. */
export interface Feature extends Contract {
  /** Unique in the blueprint. */
  id: string;
  kind: string;
  module: Module;
  author: Person;
  change: string;
  /** The symbol of its Hono router, mounted at `/api` before the modules' own. */
  router?: string;
  /** The symbol of its job, which the worker runs. */
  job?: string;
  params: JsonObject;
  tested: boolean;
}

export interface Screen {
  /** Unique in the blueprint. */
  id: string;
  kind: string;
  app: AreaPlan['app'];
  module: Module;
  author: Person;
  title: string;
  /** Its route in the app. */
  path: string;
  /** The symbol of its component. */
  component: string;
  change: string;
  /** The part of the API that it uses. */
  contract: Contract;
  params: JsonObject;
  tested: boolean;
}

export interface Ticket {
  /** `TICKET-101` and onward. */
  id: string;
  title: string;
  status: 'open' | 'done';
  reporter: Person;
  /** The name of the module that it is about. */
  module: string;
  /** The requested rule codes or `change`. History uses it to find the closing commit. */
  changeKey: string;
  background: string;
  criteria: readonly string[];
  priority: 'low' | 'normal' | 'high';
  /** Comments on the ticket. */
  notes: readonly { by: string; text: string }[];
  /** The rules that it added (`done`) or requests (`open`). */
  rules: readonly Rule[];
}

/** A decision record, runbook or data migration. */
export interface Document {
  kind: 'decision' | 'runbook' | 'migration';
  module: Module;
  path: string;
  title: string;
  author: Person;
  params: JsonObject;
}

/** Settings that the whole product shares. */
export interface ProductSettings {
  apiPort: number;
  locales: readonly string[];
  timeZones: readonly string[];
  currencies: readonly string[];
  /** The environment variable that selects the request limits, and its generated identifiers. */
  profile: { variable: string; property: string; table: string; values: readonly string[] };
}

/**
 * A whole repository as immutable plain data. Whichever traps are enabled, it guarantees that:
 * - the first `CORE_MODULE_COUNT` modules are tested, rich entities of the first area;
 * - a module with threshold rules has at least one whose `boundaryTested` is false;
 * - exactly one ticket has `MAX_TICKET_RULES` rules; it is open and targets a core module.
 */
export interface Blueprint {
  product: Product;
  layout: Layout;
  settings: ProductSettings;
  people: readonly Person[];
  areas: readonly AreaPlan[];
  /** In commit order; parents precede their children. */
  modules: readonly Module[];
  features: readonly Feature[];
  screens: readonly Screen[];
  tickets: readonly Ticket[];
  documents: readonly Document[];
  /** The lines of TODO.md. */
  chores: readonly string[];
}
