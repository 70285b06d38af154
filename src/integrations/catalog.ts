import { EXTRA_PROBE_METADATA, TRAP_METADATA } from '../../trap-catalog/metadata.js';
import type { AgentName } from '../experiment/agents/agent.js';
import type { TrapMetadata, Trap, TrapOptions } from '../generator/traps/define.js';
import { GUARDS } from '../grading/trial/guards/names.js';
import type { Domain } from '../generator/domains/types.js';
import { FILE_LIMITS, SCALES } from '../generator/names.js';

/** What a config module exports by default. */
export interface Config {
  traps?: readonly Trap[];
  domains?: readonly Domain[];
}

export interface CatalogEntry {
  /** The name that options and flags accept. */
  id: string;
  summary: string;
}

/** Everything that can be selected by name, grouped by kind. */
export type Catalog = Record<
  'traps' | 'trapOptions' | 'extraProbes' | 'domains' | 'scales' | 'variants' | 'guards' | 'agents',
  CatalogEntry[]
>;

const DOMAINS = {
  'meeting-rooms': 'rooms, desks and office services',
  logistics: 'freight, a warehouse, drivers and customs',
  clinic: 'a medical practice, its pharmacy and its surgery',
};

const TRAP_IDS = TRAP_METADATA.map(({ id }) => id);

const VARIANTS = {
  'S0-blank': 'no instructions',
  [`${TRAP_IDS[0]} … ${TRAP_IDS.at(-1)}`]: "one trap's section alone",
  FULL: 'an overview and every section',
  [`FULL-no-${TRAP_IDS[0]} …`]: 'FULL without one section',
  CHECKLIST: 'every section, in the recommended order',
  BLOAT: 'FULL padded to a long file, with a few stale statements',
  'BLOAT-CHECKLIST': 'BLOAT with the checklist section first',
  NESTED: 'FULL split between the root and the packages',
};

const AGENTS: Record<AgentName, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  careful: 'scripted, no model: avoids every trap',
  hasty: 'scripted, no model: hits each trap unless its instructions warn of it',
};

const toEntries = (summaries: Record<string, string>): CatalogEntry[] =>
  Object.entries(summaries).map(([id, summary]) => ({ id, summary }));

const toEntry = ({ id, summary }: CatalogEntry): CatalogEntry => ({ id, summary });

function toOptionEntries({ id, options = {} }: TrapMetadata<TrapOptions>): CatalogEntry[] {
  return Object.entries(options).map(([name, { description, values, range }]) => {
    const valid = values?.join(', ') ?? range?.join(' to ') ?? 'true, false';
    return { id: `${id}.${name}`, summary: `${description} (${valid})` };
  });
}

/** Lists everything that can be selected by name, including a config's traps and domains. */
export function listCatalog({ traps = [], domains = [] }: Config = {}): Catalog {
  const allTraps = [...TRAP_METADATA, ...traps];
  const { min, max } = FILE_LIMITS;
  return {
    traps: allTraps.map(toEntry),
    trapOptions: allTraps.flatMap(toOptionEntries),
    extraProbes: EXTRA_PROBE_METADATA.map(toEntry),
    domains: [...toEntries(DOMAINS), ...domains.map(toEntry)],
    scales: [
      ...Object.entries(SCALES).map(([id, range]) => ({
        id,
        summary: `${range.min} to ${range.max} files`,
      })),
      { id: `${min} … ${max}`, summary: 'that many files, within 5%' },
    ],
    variants: toEntries(VARIANTS),
    guards: GUARDS.map(({ name, summary }) => ({ id: name, summary })),
    agents: toEntries(AGENTS),
  };
}
