// The HTTP contract as data: the source of the OpenAPI file, the shared types and the screens.

export interface Property {
  name: string;
  /** A JSON type, or the name of another schema. */
  type: 'string' | 'integer' | 'number' | 'boolean' | { schema: string };
  list?: boolean;
  values?: readonly string[];
  /** `cents` is money; `long-text` is rendered as a text area. */
  format?: 'date' | 'date-time' | 'email' | 'cents' | 'long-text';
  /** For an id: the name of the module whose record it points to. */
  refersTo?: string;
  /** The unit of measurement; absent for a count. */
  unit?: string;
  optional?: boolean;
  nullable?: boolean;
  description?: string;
}

export interface Schema {
  /** Unique in the blueprint; code refers to its generated type as `$Name`. */
  name: string;
  description?: string;
  properties: readonly Property[];
}

export interface Endpoint {
  /** The operationId, unique in the blueprint: `cancelBooking`. */
  name: string;
  method: 'get' | 'post' | 'patch' | 'put' | 'delete';
  /** An OpenAPI path relative to `/api`: `/bookings/{id}/cancel`. */
  path: string;
  summary: string;
  /** The text of its button or panel: `Cancel`. */
  label: string;
  query?: readonly Property[];
  /** The schema of its JSON body. */
  body?: string;
  status: 200 | 201 | 202 | 204;
  /** A list is a bare JSON array. Text responses give their media type. */
  response?: { schema: string; list?: boolean } | { media: string };
  /** For an action on one record: the statuses in which it is allowed. */
  allowedIn?: readonly string[];
  errors: readonly (400 | 401 | 404 | 409 | 422)[];
}

export interface Contract {
  endpoints: readonly Endpoint[];
  schemas: readonly Schema[];
}
