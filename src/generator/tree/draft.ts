/**
 * A file before it is linked. TypeScript drafts have no import lines: they write `$name` for
 * anything that another file or a dependency exports, and the linker adds the imports.
 */
export interface Draft {
  readonly path: string;
  readonly text: string;
  /** Its owner: `base`, `module:booking`, `feature:<id>`, `screen:<id>` or `ticket:<id>`. */
  readonly unit: string;
  /** The tags by which `find` looks the file up within its unit: `routes`, `rules`, `test`. */
  readonly roles: readonly string[];
  /** Tree-shakes the file: only the top-level declarations that are used are kept. */
  readonly onDemand?: boolean;
  /** Gives the file its own commit, with this subject: `add the monthly review of bookings`. */
  readonly change?: string;
}
