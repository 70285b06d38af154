import type { Agent } from '../agents/agent.js';
import { deduplicate } from '../../util/collections.js';
import { getByName, InputError } from '../../util/errors.js';
import type { KeyProbe } from '../../testbed/key.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import { getTrialId, type MatrixCell } from '../results/identity.js';
import { ablateVariant } from '../../grading/trial/ablate.js';
import { describeCondition } from '../../grading/trial/condition.js';
import { GUARDS, type Delivery } from '../../grading/trial/guards/names.js';
import { getProbe } from '../../testbed/probes.js';
import {
  BLANK_VARIANT,
  findProbeVariant,
  readVariantFile,
  resolveVariant,
  hashVariant,
  type Variant,
} from '../../testbed/variant.js';
import type { ExperimentSettings } from './settings.js';

/** One trial to run. */
export interface TrialJob {
  id: string;
  testbed: StoredTestbed;
  probe: KeyProbe;
  variant: Variant;
  cell: MatrixCell;
}

const OWN_VARIANT = 'own';
const NO_GUARD = 'none';

/** Plans the matrix by probe. The condition order rotates per repetition, to cancel time drift. */
export async function planJobs(
  testbed: StoredTestbed,
  { name: agent, hash: agentHash }: Agent,
  settings: ExperimentSettings,
  delivery: Delivery,
): Promise<TrialJob[]> {
  const { answerKey } = testbed;
  const selected = settings.probes?.map((id) => getProbe(testbed, id));
  const probes = answerKey.probes.filter((probe) => selected?.includes(probe) ?? true);
  if (probes.length === 0) {
    throw new InputError(`${testbed.dir} has no probes. Generate it with --traps or --probes.`);
  }
  const guards = await resolveGuards(testbed, agent, settings.guards);
  const models = deduplicate(settings.models ?? [null]);
  const selectVariants = await createVariantSelector(testbed, settings);

  return probes.flatMap((probe) => {
    const conditions = models.flatMap((model) =>
      selectVariants(probe).flatMap((variant) =>
        guards.map((guard) => ({ model, variant, guard })),
      ),
    );
    return Array.from({ length: settings.repetitions }, (_, round) =>
      rotateItems(conditions, round).map(({ model, variant, guard }) => {
        const cell: MatrixCell = {
          probe: probe.id,
          variant: variant.name,
          variantHash: hashVariant(variant),
          ...{ delivery, guard, agent, agentHash, model },
          repetition: round + 1,
        };
        return { id: getTrialId(answerKey, cell), testbed, probe, variant, cell };
      }),
    ).flat();
  });
}

async function resolveGuards(
  testbed: StoredTestbed,
  agent: string,
  names: string[],
): Promise<(string | null)[]> {
  const valid = [NO_GUARD, ...GUARDS.map(({ name }) => name)];
  const chosen = deduplicate(names.map((name) => getByName('guard', name, valid)));
  const guards = chosen.map((name) => (name === NO_GUARD ? null : name));
  for (const guard of guards) if (guard) await describeCondition(testbed, { guard, agent });
  return guards;
}

async function createVariantSelector(
  testbed: StoredTestbed,
  settings: ExperimentSettings,
): Promise<(probe: KeyProbe) => Variant[]> {
  const { ablate: files = [], variants: names = files.length ? [] : [BLANK_VARIANT, OWN_VARIANT] } =
    settings;
  const named = await Promise.all(
    names.map((name) =>
      name.toLowerCase() === OWN_VARIANT ? OWN_VARIANT : resolveVariant(testbed, name),
    ),
  );
  const originals = await Promise.all(files.map((file) => readVariantFile(testbed, file)));
  const ablations = originals.flatMap((original) => [original, ...ablateVariant(original)]);
  return (probe) =>
    deduplicateVariants(
      [...named, ...ablations].flatMap((entry) =>
        entry === OWN_VARIANT ? (findProbeVariant(testbed, probe.id) ?? []) : entry,
      ),
    );
}

function deduplicateVariants(variants: Variant[]): Variant[] {
  const byName = new Map(variants.map((variant) => [variant.name, variant]));
  const conflict = variants.find(
    (entry) => hashVariant(entry) !== hashVariant(byName.get(entry.name) ?? entry),
  );
  if (!conflict) return [...byName.values()];
  throw new InputError(`Two different variants are named ${conflict.name}. Rename one file.`);
}

function rotateItems<T>(items: T[], offset: number): T[] {
  const start = offset % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
}
