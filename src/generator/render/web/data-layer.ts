import type { Endpoint } from '../../plan/contract.js';
import type { AuthorStyle, Screen } from '../../plan/blueprint.js';
import type { Random } from '../../plan/random.js';
import type { RecordNames } from './code.js';

export interface QuerySpec {
  /** The base name of its hook and request function, such as `bookings`. */
  name: string;
  /** The variable that the view reads. Initially `[]` for a list and otherwise undefined. */
  variable: string;
  /** `{id}` is replaced with the id of the component's record. */
  path: string;
  type: string;
  list: boolean;
  /** Query parameters, each with the string variable that holds it. Blank ones are not sent. */
  filters: readonly { name: string; variable: string }[];
  /** A text property that the records could be ordered by. */
  orderBy?: string;
}

export interface MutationSpec {
  name: string;
  method: Endpoint['method'];
  /** `{id}` is replaced with `id`, and `{action}` with `input`. */
  path: string;
  /** The expression for the record's id. */
  id?: string;
  /** A variable that is in scope wherever the request is sent. */
  input?: { name: 'body' | 'action'; type: string };
  type: string;
  /** Whether the view shows the response. */
  showsResult: boolean;
}

/** Expressions for use in a view. `loading` is valid only for lists. */
export interface QueryBindings {
  loading: string;
  error: string;
  banner: string;
}

export interface MutationBindings {
  pending: string;
  error: string;
  result: string;
  /** `async ` if the function that sends the request must be asynchronous. */
  prefix: string;
  /** Statements that send the request and, once it succeeds, run `then`. */
  renderSend(then: string): string;
}

/** The members of a `Component` that a data layer uses. */
export interface HookHost {
  readonly hooks: string[];
  reload?: string;
  getRefreshCallback(): string;
}

/** Generates a screen's data fetching code. The views do not depend on the implementation. */
export interface DataLayer {
  directory: string;
  /** Adds the component's main query, whose loading and error states it shows. */
  addQuery(component: HookHost, query: QuerySpec): QueryBindings;
  /** Adds a query that only supplies display names and select options. */
  addLookup(component: HookHost, query: QuerySpec): void;
  addMutation(component: HookHost, mutation: MutationSpec): MutationBindings;
  /** Returns supporting files by name. Call it after building every component. */
  renderFiles(): Record<string, string>;
}

export interface DataLayerInputs {
  screen: Screen;
  style: AuthorStyle;
  nouns: RecordNames;
  random: Random;
}

export type DataLayerFactory = (inputs: DataLayerInputs) => DataLayer;
