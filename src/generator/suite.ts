import { existsSync } from 'node:fs';
import { appendFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DOMAINS } from './domains/index.js';
import type { Domain } from './domains/types.js';
import {
  getByName,
  InputError,
  assertDefined,
  assertKnownOptions,
  WorkError,
} from '../util/errors.js';
import { generateTestbed } from './generate.js';
import {
  type GenerateOptions,
  type ResolvedGenerateOptions,
  resolveGenerateOptions,
} from './options.js';
import { writeAtomically } from '../testbed/atomic-write.js';
import type { Testbed } from '../testbed/testbed.js';
import type { ProgressOptions } from '../util/progress.js';
import { loadTestbed } from '../testbed/load.js';
import { VERSION } from '../util/version.js';
import type { Trap } from './traps/define.js';
import {
  createSuiteEntry,
  readSuiteManifest,
  SUITE_MANIFEST,
  type SuiteEntry,
} from '../testbed/suite-manifest.js';

const SHARED_OPTIONS = ['traps', 'probes', 'trapOptions', 'git', 'bloatLines'] as const;
const OPTION_NAMES = ['count', 'seeds', 'domains', 'scales', ...SHARED_OPTIONS];
const MAX_TESTBEDS = 100_000;

type OptionValues<Name extends keyof GenerateOptions> = readonly Required<GenerateOptions>[Name][];

/** For `generateSuite`. */
export interface SuiteOptions extends Pick<GenerateOptions, (typeof SHARED_OPTIONS)[number]> {
  /** This many testbeds, with seeds from 1, cycling through the domains and scales. */
  count?: number;
  /** Instead of `count`: one testbed for each of these seeds, in each domain, at each scale. */
  seeds?: OptionValues<'seed'>;
  /** Default: every built-in one. */
  domains?: OptionValues<'domain'>;
  /** Default: `['small']`. */
  scales?: OptionValues<'scale'>;
}

/** For `loadSuite`. */
export interface LoadSuiteOptions {
  /** Names from the manifest. Default: all. */
  only?: readonly string[];
  /** Custom traps and domains, which a manifest refers to by id. */
  traps?: readonly Trap[];
  domains?: readonly Domain[];
}

/** One testbed of a suite. */
export interface SuiteMember {
  testbed: Testbed;
  entry: SuiteEntry;
}

export interface WriteSuiteOptions extends ProgressOptions {
  /** Writes `suite.jsonl` and no testbed. */
  manifestOnly?: boolean;
}

/** A list of testbeds, each generated on demand and not cached. */
export interface Suite extends AsyncIterable<SuiteMember> {
  readonly names: readonly string[];
  get(name: string): Promise<SuiteMember>;
  /** Generates every testbed in memory, and returns the manifest's entries. */
  entries(options?: ProgressOptions): Promise<SuiteEntry[]>;
  /** Writes `suite.jsonl` and a directory for each testbed, atomically. */
  write(dir: string, options?: WriteSuiteOptions): Promise<SuiteEntry[]>;
}

interface MemberSpec {
  name: string;
  options: GenerateOptions;
  expected?: SuiteEntry;
  /** Where the testbed is stored, if the suite was written with its directories. */
  dir?: string;
}

export async function generateSuite(options: SuiteOptions): Promise<Suite> {
  assertKnownOptions(options, OPTION_NAMES);
  const { count, seeds, domains = DOMAINS, scales = ['small'], ...shared } = options;
  if ((count === undefined) === (seeds === undefined)) {
    throw new InputError('Specify exactly one of `count` and `seeds`.');
  }
  await resolveGenerateOptions(shared);
  const allDomains = await resolveValues('domain', domains);
  const allScales = await resolveValues('scale', scales);
  const pairs = allScales.flatMap((scale) => allDomains.map((domain) => ({ domain, scale })));
  const allSeeds = seeds && (await resolveValues('seed', seeds));
  const size = allSeeds ? allSeeds.length * pairs.length : Number(count);
  if (!Number.isInteger(size) || size < 1 || size > MAX_TESTBEDS) {
    throw new InputError(`A suite has 1 to ${MAX_TESTBEDS} testbeds; received ${count ?? size}.`);
  }
  return createSuite(
    Array.from({ length: size }, (_, index) => {
      const { domain, scale } = assertDefined(pairs[index % pairs.length], 'a domain and scale');
      const seed = allSeeds?.[Math.floor(index / pairs.length)] ?? index + 1;
      const name = `${domain.id}-${scale}-${seed}`.replace(/[^\p{L}\p{N}-]+/gu, '_');
      return { name, options: { ...shared, domain, scale, seed } };
    }),
  );
}

/** Validates and normalizes each value of the option `name`. */
async function resolveValues<Name extends 'domain' | 'scale' | 'seed'>(
  name: Name,
  values: OptionValues<Name>,
): Promise<ResolvedGenerateOptions[Name][]> {
  if (!Array.isArray(values) || values.length === 0) {
    throw new InputError(`\`${name}s\` must be an array of at least one ${name}.`);
  }
  return Promise.all(
    values.map(async (value) => (await resolveGenerateOptions({ [name]: value }))[name]),
  );
}

/** `path` is a manifest file, or the directory that contains `suite.jsonl`. */
export async function loadSuite(path: string, options: LoadSuiteOptions = {}): Promise<Suite> {
  const isDirectory = (await stat(path).catch(() => undefined))?.isDirectory();
  const manifest = isDirectory ? join(path, SUITE_MANIFEST) : path;
  const all = await readSuiteManifest(manifest);
  const entries = options.only?.map((name) => getByName('testbed', name, all, getName)) ?? all;
  const findCustom = (id: string, items: readonly { id: string }[] = []): object | string =>
    items.find((item) => item.id === id) ?? id;
  return createSuite(
    entries.map((expected) => {
      const { domain, traps, probes } = expected.options;
      const restored = {
        ...expected.options,
        domain: findCustom(domain, options.domains),
        traps: traps.map((id) => findCustom(id, options.traps)),
        probes: probes.map((id) => findCustom(id, options.traps)),
      };
      const dir = join(dirname(manifest), expected.name);
      return { name: expected.name, options: restored as GenerateOptions, expected, dir };
    }),
  );
}

const getName = ({ name }: { name: string }): string => name;

function createSuite(specs: MemberSpec[]): Suite {
  const names = new Set<string>();
  for (const { name } of specs) {
    if (names.has(name.toLowerCase())) throw new InputError(`The suite has ${name} twice.`);
    names.add(name.toLowerCase());
  }

  async function buildAll(
    { signal, onProgress }: ProgressOptions,
    onMember?: (member: SuiteMember) => Promise<void>,
  ): Promise<SuiteEntry[]> {
    const entries: SuiteEntry[] = [];
    for (const spec of specs) {
      await setImmediate(); // Generation never yields to the event loop, which handles SIGINT.
      signal?.throwIfAborted();
      const member = await buildMember(spec);
      await onMember?.(member);
      entries.push(member.entry);
      onProgress?.({ message: spec.name, done: entries.length, total: specs.length });
    }
    return entries;
  }

  return {
    names: specs.map(getName),
    get: async (name) => buildMember(getByName('testbed', name, specs, getName)),
    entries: (options = {}) => buildAll(options),
    write: (dir, options = {}) =>
      writeAtomically(dir, (stagingDir) =>
        buildAll(options, async ({ testbed, entry }) => {
          const { manifestOnly, signal } = options;
          if (!manifestOnly) await testbed.write(join(stagingDir, entry.name), { signal });
          await appendFile(join(stagingDir, SUITE_MANIFEST), `${JSON.stringify(entry)}\n`);
        }),
      ),
    async *[Symbol.asyncIterator]() {
      for (const spec of specs) yield buildMember(spec);
    },
  };
}

async function buildMember({ name, options, expected, dir }: MemberSpec): Promise<SuiteMember> {
  const isOtherVersion = expected && expected.trapbedVersion !== VERSION;
  if (isOtherVersion && dir && existsSync(dir)) {
    const testbed = await loadTestbed(dir);
    if (testbed.answerKey.treeHash === expected.treeHash) return { testbed, entry: expected };
    throw new WorkError(`${dir} does not have the manifest's treeHash.`);
  }
  const testbed = await generateTestbed(options);
  const entry = createSuiteEntry(name, testbed);
  const mismatch = (['treeHash', 'experimentHash'] as const).find(
    (hash) => expected && expected[hash] !== entry[hash],
  );
  if (!mismatch) return { testbed, entry };
  const cause = isOtherVersion
    ? `trapbed ${expected.trapbedVersion} wrote it, and this is ${VERSION}. Rebuild it with trapbed ${expected.trapbedVersion}, or keep its directory beside the manifest.`
    : 'The line was edited, or a trap or domain has changed.';
  throw new WorkError(`${name} does not rebuild to the manifest's ${mismatch}. ${cause}`);
}
