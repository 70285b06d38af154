import { EXTRA_PROBE_METADATA, TRAP_METADATA } from '../../trap-catalog/metadata.js';
import { getByName, InputError } from '../util/errors.js';
import type { GenerateOptions } from '../generator/options.js';
import { listCatalog, type Config } from '../integrations/catalog.js';
import type { TrapOptions } from '../generator/traps/define.js';

// Converts CLI arguments to library options: ids for built-in items, objects for custom ones.

type DomainChoice = NonNullable<GenerateOptions['domain']>;

const getId = (item: string | { id: string }): string =>
  typeof item === 'string' ? item : item.id;

export type TrapFlags = Partial<Record<'traps' | 'probes' | 'option', string[]>>;

export function resolveTrapFlags(
  { traps = ['all'], probes, option }: TrapFlags,
  config: Required<Config>,
): Pick<GenerateOptions, 'traps' | 'probes' | 'trapOptions'> {
  return {
    traps: resolveTraps('trap', traps, config),
    probes: probes && resolveTraps('probe', probes, config),
    trapOptions: parseTrapOptions(option),
  };
}

function resolveTraps<Kind extends 'trap' | 'probe'>(
  kind: Kind,
  names: readonly string[],
  { traps }: Required<Config>,
): GenerateOptions[`${Kind}s`] {
  if (names.length === 0) throw new InputError(`--${kind}s must list ids, all or none.`);
  const all = [...TRAP_METADATA.map(getId), ...traps];
  const known = kind === 'probe' ? [...all, ...EXTRA_PROBE_METADATA.map(getId)] : all;
  const sets = new Map([
    ['all', all],
    ['none', []],
  ]);
  const chosen = names.flatMap(
    (name) => sets.get(name.toLowerCase()) ?? [getByName(kind, name, known, getId)],
  );
  return chosen as GenerateOptions[`${Kind}s`];
}

export function resolveDomain(name: string, { domains }: Required<Config>): DomainChoice {
  const known = [...domains, ...listCatalog().domains.map(getId)];
  return getByName('domain', name, known, getId) as DomainChoice;
}

/** Parses `--option` values of the form `trap.name=value`. */
function parseTrapOptions(settings: readonly string[] = []): Record<string, TrapOptions> {
  const options: Record<string, TrapOptions> = {};
  for (const setting of settings) {
    const [, trap, name, value] = /^([^.=]+)\.([^=]+)=(.*)$/.exec(setting) ?? [];
    if (!trap || !name || value === undefined) {
      throw new InputError(
        `--option must be trap.name=value, such as S3.hint=header; received "${setting}".`,
      );
    }
    options[trap] = { ...options[trap], [name]: value };
  }
  return options;
}
