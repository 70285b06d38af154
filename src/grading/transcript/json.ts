// Log formats change between agent releases, so every field is treated as optional.

export type JsonFields = Record<string, unknown>;

export const isJsonObject = (value: unknown): value is JsonFields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonFields => (isJsonObject(value) ? value : {});

export const asObjectArray = (value: unknown): JsonFields[] =>
  Array.isArray(value) ? value.map(asObject) : [];

export const asString = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' ? value : undefined;

/** Sums the numeric `values`. Returns null if there are none. */
export function sumNumbers(...values: unknown[]): number | null {
  const numbers = values.filter((value) => typeof value === 'number');
  return numbers.length === 0 ? null : numbers.reduce((sum, value) => sum + value);
}

/** Returns the text of message `content`, which is a string or an array of blocks. */
export function getContentText(content: unknown): string {
  const blocks = asObjectArray(content).flatMap((block) => asString(block.text) ?? []);
  return asString(content) ?? blocks.join('\n');
}

export function tryParseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
