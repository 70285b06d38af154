import type { ExtraProbeId } from '../../trap-catalog/metadata.js';
import { inspect } from 'node:util';
import { BUILT_IN_TRAPS, EXTRA_PROBES } from '../../trap-catalog/index.js';
import { DOMAINS } from './domains/index.js';
import type { Domain } from './domains/types.js';
import { getByName, InputError, assertKnownOptions } from '../util/errors.js';
import { deduplicate } from '../util/collections.js';
import type { WriteOptions } from '../testbed/testbed.js';
import type { Blueprint } from './plan/blueprint.js';
import type { OptionSpec, OptionValue, Trap, TrapOptions } from './traps/define.js';
import { validateTrap } from './traps/validate.js';
import { callWithContext } from './tree/errors.js';
import { FILE_LIMITS, SCALES, type DomainId, type ScaleName, type TrapId } from './names.js';

/** For `generateTestbed`. The same options give the same testbed. */
export interface GenerateOptions extends WriteOptions {
  /** A named size, or a file count from 50 to 5,000. Default: `'small'`. */
  scale?: ScaleName | number;
  /** Default: every built-in trap. `[]` is the healthy control. */
  traps?: readonly (TrapId | Trap)[];
  /** The tasks to include. One whose trap is off is a control. Default: those of `traps`. */
  probes?: readonly (TrapId | ExtraProbeId | Trap)[];
  /** By trap id: `{ S3: { hint: 'header' } }`. */
  trapOptions?: Readonly<Record<string, TrapOptions>>;
  /** Default: meeting rooms when small, else logistics. */
  domain?: DomainId | Domain;
  /** Default: 1. */
  seed?: number | string;
  /** Also writes the testbed to this directory. */
  outDir?: string;
  /** `false` writes the files with no repository or history. */
  git?: boolean;
  /** The line count of the BLOAT variants, from 200 to 700. Default: 430 when small, 617 when large. */
  bloatLines?: number;
}

export interface ResolvedGenerateOptions {
  scale: ScaleName | number;
  traps: Trap[];
  probes: Trap[];
  trapOptions: Map<Trap, TrapOptions>;
  domain: Domain;
  seed: number | string;
  git: boolean;
  bloatLines?: number;
}

const BLOAT_LINES_RANGE = [200, 700] as const;
const OPTION_NAMES = [
  ...['scale', 'traps', 'probes', 'trapOptions', 'domain', 'seed', 'outDir', 'git'],
  ...['bloatLines', 'force', 'signal', 'onProgress'],
];

/** Validates `options` and fills in the defaults. */
export async function resolveGenerateOptions(
  options: GenerateOptions,
): Promise<ResolvedGenerateOptions> {
  assertKnownOptions(parseObject('options', options), OPTION_NAMES);
  const { outDir, git = true, bloatLines } = options;
  if (typeof git !== 'boolean') throw createOptionError('git', 'true or false', git);
  if (outDir !== undefined && (typeof outDir !== 'string' || outDir === '')) {
    throw createOptionError('outDir', 'a directory path', outDir);
  }
  const scale = parseScale(options.scale ?? 'small');
  const traps = resolveTraps('trap', options.traps ?? BUILT_IN_TRAPS, BUILT_IN_TRAPS);
  const known = deduplicate([...traps, ...BUILT_IN_TRAPS, ...EXTRA_PROBES]);
  const probes = resolveTraps('probe', options.probes ?? traps, known);
  const defaultDomain = scale === 'small' ? 'meeting-rooms' : 'logistics';
  return {
    scale,
    traps,
    probes,
    trapOptions: parseTrapOptions(options.trapOptions ?? {}, deduplicate([...probes, ...known])),
    domain: await resolveDomain(options.domain ?? defaultDomain),
    seed: parseSeed(options.seed ?? 1),
    git,
    bloatLines:
      bloatLines === undefined
        ? undefined
        : Math.round(parseNumber('bloatLines', bloatLines, BLOAT_LINES_RANGE)),
  };
}

/** Adds the default of each option that `values` lacks. */
export function applyOptionDefaults(
  trap: Trap,
  values: TrapOptions,
  blueprint: Blueprint,
): TrapOptions {
  const getDefault = (name: string, spec: OptionSpec<OptionValue>): OptionValue =>
    callWithContext(`Trap ${trap.id}`, () => {
      const value = typeof spec.default === 'function' ? spec.default(blueprint) : spec.default;
      return parseOptionValue(`options.${name}.default`, value, spec);
    });
  const specs = Object.entries(trap.options ?? {});
  return Object.fromEntries(
    specs.map(([name, spec]) => [name, values[name] ?? getDefault(name, spec)]),
  );
}

function parseScale(scale: unknown): ScaleName | number {
  const { min, max } = FILE_LIMITS;
  const names = Object.keys(SCALES) as ScaleName[];
  const scaleName = names.find((name) => name === String(scale).trim().toLowerCase());
  if (scaleName) return scaleName;
  const count = Number(scale);
  if (Number.isInteger(count) && count >= min && count <= max) return count;
  const valid = `${names.join(', ')}, or an integer file count from ${min} to ${max}`;
  throw new InputError(`Unknown scale ${JSON.stringify(String(scale))}. Valid: ${valid}.`);
}

/** `7` and `'7'` are the same seed, since the CLI cannot distinguish them. */
function parseSeed(seed: unknown): number | string {
  const integer = Number(seed);
  if (Number.isSafeInteger(integer) && String(integer) === String(seed)) return integer;
  if (typeof seed === 'string' && seed !== '') return seed;
  throw createOptionError('seed', 'an integer or a non-empty string', seed);
}

async function resolveDomain(domain: unknown): Promise<Domain> {
  if (typeof domain !== 'object') return getByName('domain', domain, DOMAINS, getId);
  const { defineDomain } = await import('./domains/define.js');
  return defineDomain(domain as Domain);
}

function resolveTraps(label: string, input: unknown, known: readonly Trap[]): Trap[] {
  if (!Array.isArray(input)) {
    throw createOptionError(`${label}s`, 'an array of ids or trap objects', input);
  }
  const resolveTrap = (item: unknown): Trap =>
    typeof item === 'object' && item ? validateTrap(item) : getByName(label, item, known, getId);
  const traps = deduplicate(input.map(resolveTrap));
  const ids = traps.map(({ id }) => id.toLowerCase());
  const duplicate = traps.find(({ id }, index) => ids.indexOf(id.toLowerCase()) !== index);
  if (duplicate) throw new InputError(`Two different ${label}s have the id ${duplicate.id}.`);
  // Sorted, so that the order of the input does not affect the testbed.
  return traps.sort((a, b) => (a.id < b.id ? -1 : 1));
}

function parseTrapOptions(input: unknown, known: readonly Trap[]): Map<Trap, TrapOptions> {
  return new Map(
    Object.entries(parseObject('trapOptions', input)).map(([id, options]) => {
      const trap = getByName('trap in trapOptions', id, known, getId);
      const specs = Object.entries(trap.options ?? {});
      const entries = Object.entries(parseObject(`trapOptions.${id}`, options));
      const values = entries.map(([name, value]) => {
        const [exactName, spec] = getByName(`option of ${trap.id}`, name, specs, ([key]) => key);
        return [exactName, parseOptionValue(`${trap.id}.${exactName}`, value, spec)];
      });
      return [trap, Object.fromEntries(values)];
    }),
  );
}

function parseOptionValue(
  name: string,
  value: unknown,
  spec: OptionSpec<OptionValue>,
): OptionValue {
  const values = typeof spec.default === 'boolean' ? [true, false] : spec.values;
  if (values) return getByName(`value of ${name}`, value, values);
  if (spec.range) return parseNumber(name, value, spec.range);
  if (['string', 'number', 'boolean'].includes(typeof value)) return value as OptionValue;
  throw createOptionError(name, 'a string, number or boolean', value);
}

function parseNumber(name: string, value: unknown, [min, max]: readonly [number, number]): number {
  const number = value === '' || value === null ? NaN : Number(value);
  if (number >= min && number <= max) return number;
  throw createOptionError(name, `a number from ${min} to ${max}`, value);
}

function parseObject(label: string, value: unknown): object {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw createOptionError(label, 'an object', value);
}

const createOptionError = (name: string, expected: string, value: unknown): InputError =>
  new InputError(`${name} must be ${expected}; received ${inspect(value)}.`);

const getId = ({ id }: Trap | Domain): string => id;
