import * as z from 'zod/mini';
import { InputError } from '../../util/errors.js';
import type { ValidationError } from './validation/error.js';
import { validateDomain } from './validation/domain.js';
import { domainSchema } from './validation/schema.js';
import type { Domain } from './types.js';

const MAX_ERRORS_SHOWN = 10;

/** Validates `domain` and returns a copy. Throws an `InputError` that lists each invalid path. */
export function defineDomain(domain: Domain): Domain {
  const parsed = domainSchema.safeParse(domain, { error: z.locales.en().localeError });
  if (!parsed.success) throw createInputError(parsed.error.issues.map(toValidationError));
  const errors = [...validateDomain(parsed.data)];
  if (errors.length > 0) throw createInputError(errors);
  return parsed.data;
}

function toValidationError(issue: z.core.$ZodIssue): ValidationError {
  // zod nests the issue for an invalid record key one level down.
  const [detail = issue] = issue.code === 'invalid_key' ? issue.issues : [];
  return { path: issue.path, message: detail.message };
}

function createInputError(errors: readonly ValidationError[]): InputError {
  const lines = errors
    .slice(0, MAX_ERRORS_SHOWN)
    .map(({ path, message }) => `${z.core.toDotPath(['domain', ...path])}: ${message}.`);
  if (errors.length > MAX_ERRORS_SHOWN) lines.push(`And ${errors.length - MAX_ERRORS_SHOWN} more.`);
  return new InputError(['The domain is not valid.', ...lines].join('\n  '));
}
