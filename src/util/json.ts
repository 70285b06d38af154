/** Serializes `value` with two-space indentation and a trailing newline. */
export const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
