import { z } from 'zod';
import { InputError } from './errors.js';

const MAX_CAUSE_LENGTH = 500;

/** Parses JSON and validates it. Throws an `InputError` with `message` followed by the cause. */
export function parseJsonAs<T>(schema: z.ZodType<T>, text: string, message: string): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`${message}\n${cause.slice(0, MAX_CAUSE_LENGTH)}`);
  }
}
