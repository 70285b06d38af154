import { InputError } from '../../util/errors.js';

/** The draft at `path` cannot be linked. */
export class LinkError extends InputError {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

/** Calls a trap's code, and rethrows any error as an `InputError` that starts with `context`. */
export function callWithContext<Result>(context: string, callback: () => Result): Result {
  try {
    const result = callback();
    if (!(result instanceof Promise)) return result;
    result.catch(() => {});
    throw new InputError('The function must be synchronous; it returned a promise.');
  } catch (cause) {
    // The CLI prints no stack for an InputError, so a programming error keeps its top frame.
    const isBug = cause instanceof TypeError || cause instanceof ReferenceError;
    const frame = isBug ? (/\n\s+at .*/.exec(cause.stack ?? '')?.[0] ?? '') : '';
    const message = Error.isError(cause) ? cause.message : String(cause);
    throw new InputError(`${context}: ${message}${frame}`, { cause });
  }
}
