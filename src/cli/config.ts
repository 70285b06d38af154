import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Config } from '../integrations/catalog.js';
import { InputError } from '../util/errors.js';

export const CONFIG_FLAG = [
  '--config <file>',
  'a module with custom traps and domains (default: trapbed.config.ts, .js or .mjs)',
] as const;

const DEFAULT_FILES = ['ts', 'js', 'mjs'].map((extension) => `trapbed.config.${extension}`);

export async function loadConfig(path?: string): Promise<Required<Config>> {
  const file = path ?? DEFAULT_FILES.find((name) => existsSync(name));
  if (file === undefined) return { traps: [], domains: [] };
  if (!existsSync(file)) throw new InputError(`There is no config module at ${file}.`);

  const { createJiti } = await import('jiti');
  const config = await createJiti(import.meta.url)
    .import<Config | null>(resolve(file), { default: true })
    .catch((error: Error) => {
      throw new InputError(`Cannot load ${file}: ${error.message}`, { cause: error });
    });
  const { traps = [], domains = [], ...others } = config ?? {};
  const isValid = [traps, domains].every(
    (items) => Array.isArray(items) && items.every((item) => typeof item?.id === 'string'),
  );
  if (!config || !isValid || Object.keys(others).length > 0) {
    throw new InputError(
      `${file} must have a default export { traps, domains }, with arrays from defineTrap and defineDomain.`,
    );
  }
  return { traps, domains };
}
