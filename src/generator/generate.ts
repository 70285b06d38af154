import {
  BUILT_IN_TRAPS,
  EXTRA_PROBES,
  partitionModules,
  RUN_ORDER,
} from '../../trap-catalog/index.js';
import { createTestbed } from '../testbed/create.js';
import type { Testbed } from '../testbed/testbed.js';
import { deduplicate } from '../util/collections.js';
import { memoizeOnce } from '../util/memo.js';
import { planHistory } from './history/history.js';
import { createAnswerKey } from './kit/answer-key.js';
import { getDefaultBloatLines } from './kit/bloat.js';
import { renderKit } from './kit/kit.js';
import { SCALES, type ScaleName } from './names.js';
import { applyOptionDefaults, resolveGenerateOptions, type GenerateOptions } from './options.js';
import { planBlueprint } from './plan/plan.js';
import { Random } from './plan/random.js';
import { FILE_COUNTERS } from './render/render.js';
import { buildRepository } from './traps/build.js';
import { runStep } from './traps/validate.js';

/** The file count that a named scale reserves for the files that traps add. */
const MAX_TRAP_FILES = 4;

export async function generateTestbed(options: GenerateOptions = {}): Promise<Testbed> {
  const resolved = await resolveGenerateOptions(options);
  const { scale, traps, probes, domain, seed, git } = resolved;
  options.signal?.throwIfAborted();

  const random = new Random(`${domain.id} ${seed}`);
  const fileCount = pickHealthyFileCount(scale, random);
  const blueprint = planBlueprint(domain, fileCount, random, FILE_COUNTERS);
  const modules = partitionModules(blueprint, random.for('casting'));
  const selected = deduplicate([...traps, ...probes]);
  const instances = selected.map((trap) => {
    const on = traps.includes(trap);
    const options = applyOptionDefaults(trap, resolved.trapOptions.get(trap) ?? {}, blueprint);
    const context = { blueprint, modules, on, options, random: random.for(`trap ${trap.id}`) };
    const site = runStep(trap, 'site', () => trap.site(context));
    return { trap, on, probed: probes.includes(trap), options, site };
  });
  const build = buildRepository(blueprint, instances);
  const { files } = build.repository;
  const bloatLines = resolved.bloatLines ?? getDefaultBloatLines(files.size);
  const builtIn = [...BUILT_IN_TRAPS, ...EXTRA_PROBES];
  const knownTraps = deduplicate([...builtIn, ...selected]);
  const keyWithSpecs = createAnswerKey(
    build,
    { scale, domain: domain.id, seed, git, bloatLines },
    { runOrder: RUN_ORDER, knownTraps },
  );

  // The kit is slow to render, so it is lazy unless it has a custom trap's solutions to validate.
  const kit = memoizeOnce(() => renderKit(build, keyWithSpecs, random.for('kit')));
  if (knownTraps.length > builtIn.length) kit();
  const history = git ? () => planHistory(build, random.for('history')) : undefined;
  const testbed = createTestbed({ files, answerKey: keyWithSpecs.key, kit, history });
  return options.outDir === undefined ? testbed : testbed.write(options.outDir, options);
}

function pickHealthyFileCount(scale: ScaleName | number, random: Random): number {
  if (typeof scale === 'number') return scale - 1;
  const { min, max } = SCALES[scale];
  return random.for('size').int(min + 2, max - MAX_TRAP_FILES);
}
