export type PropertyPath = readonly PropertyKey[];

export interface ValidationError {
  path: PropertyPath;
  message: string;
}

export const createError = (message: string, ...path: PropertyKey[]): ValidationError => ({
  path,
  message,
});

export function prefixPaths(
  prefix: PropertyPath,
  errors: Iterable<ValidationError>,
): ValidationError[] {
  return [...errors].map(({ path, message }) => ({ path: [...prefix, ...path], message }));
}

/** Returns an error at `path` unless `valid` includes `received`. */
export function validateChoice(
  received: string | undefined,
  valid: readonly string[],
  expected: string,
  ...path: PropertyKey[]
): ValidationError[] {
  if (received !== undefined && valid.includes(received)) return [];
  const cause = received === undefined ? `must be ${expected}` : `"${received}" is not ${expected}`;
  return [createError(`${cause}. Valid: ${valid.join(', ') || 'none'}`, ...path)];
}
