/** Invalid input from the caller. The CLI prints only the message and exits 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A testbed's master copy no longer matches its key. */
export class EditedMasterError extends InputError {}

/** An operation failed for the reason in the message. The CLI exits 1. */
export class WorkError extends Error {
  override name = 'WorkError';
}

/** Converts an operating system error, such as a full or read-only disk, into a `WorkError`. */
export function toWorkError(error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  return new WorkError(`The operating system refused an operation. ${error.message}`, {
    cause: error,
  });
}

/** Returns the item named `name`, ignoring case. Throws an `InputError` with the valid names. */
export function getByName<T>(
  label: string,
  name: unknown,
  items: readonly T[],
  getName: (item: T) => string = String,
): T {
  const normalized = String(name).trim().toLowerCase();
  const found = items.find((item) => getName(item).toLowerCase() === normalized);
  if (found !== undefined) return found;
  throw createUnknownNameError(label, name, items.map(getName));
}

export function createUnknownNameError(
  label: string,
  name: unknown,
  valid: readonly string[],
): InputError {
  const names = valid.join(', ') || 'none';
  return new InputError(`Unknown ${label} ${JSON.stringify(name)}. Valid: ${names}.`);
}

/** Without this check, a misspelled option would silently keep its default. */
export function assertKnownOptions(options: object, valid: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !valid.includes(key));
  if (unknown !== undefined) throw createUnknownNameError('option', unknown, valid);
}

/** Returns `value`, or throws if it is nullish. For invariants that the types cannot express. */
export function assertDefined<T>(value: T | undefined | null, label: string): T {
  if (value === undefined || value === null) throw new Error(`Expected ${label}.`);
  return value;
}
