import { toWorkError } from './errors.js';

/** Defers `load` until the first call, so that `import 'trapbed'` is fast. */
export function lazyLoad<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Promise<Result>>,
): (...args: Args) => Promise<Result> {
  return async (...args) =>
    (await load())(...args).catch((error) => Promise.reject(toWorkError(error)));
}
