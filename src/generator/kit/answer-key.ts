import type { AnswerKey, Finding, KeyProbe } from '../../testbed/key.js';
import { sortBy } from '../../util/collections.js';
import { hashTree } from '../../util/hash.js';
import { VERSION } from '../../util/version.js';
import type { RepositoryBuild, TrapInstance } from '../traps/build.js';
import type { ProbeSpec, Trap, TrapDescription } from '../traps/define.js';
import { runStep, validateDescription, validateProbe } from '../traps/validate.js';

/** The answer key, with the trap data that the kit needs and the key does not store. */
export interface KeyWithSpecs {
  key: AnswerKey;
  /** By probe id. They hold the code of the hidden tests and the solutions. */
  specs: ReadonlyMap<string, ProbeSpec>;
  /** The ids of the sections that have `isChecklist`. */
  checklistIds: readonly string[];
}

type RecordedOptions = Omit<AnswerKey['options'], 'traps' | 'probes' | 'trapOptions'>;

/**
 * Calls each trap's steps on the finished repository, once. Probes follow `runOrder`, then the
 * order of the build. Every one of `knownTraps` adds wrong actions and stale statements.
 */
export function createAnswerKey(
  build: RepositoryBuild,
  options: RecordedOptions,
  { runOrder, knownTraps }: { runOrder: readonly string[]; knownTraps: readonly Trap[] },
): KeyWithSpecs {
  const { blueprint, instances, repository } = build;
  const traps = instances
    .filter(({ on }) => on)
    .map(({ trap, site, options }) => {
      const describe = (): TrapDescription => trap.describe(site, repository);
      const validate = (result: TrapDescription): void => validateDescription(result, repository);
      return { trap, options, ...runStep(trap, 'describe', describe, validate) };
    });
  const probed = instances.filter((instance) => instance.probed);
  const getRunIndex = ({ trap }: TrapInstance): number => [...runOrder, trap.id].indexOf(trap.id);
  const probes = sortBy(probed, getRunIndex).map((instance) => {
    const { trap, site } = instance;
    const description = traps.find((other) => other.trap === trap);
    const validate = (result: ProbeSpec): void => validateProbe(result, description);
    return { instance, spec: runStep(trap, 'probe', () => trap.probe(site, repository), validate) };
  });
  const wrongActions = knownTraps.flatMap(
    (trap) => runStep(trap, 'wrongActions', () => trap.wrongActions?.(repository)) ?? [],
  );
  const generated = repository.find('generated');

  const key: AnswerKey = {
    formatVersion: 1,
    trapbedVersion: VERSION,
    options: {
      ...options,
      traps: traps.map(({ trap }) => trap.id),
      probes: probed.map(({ trap }) => trap.id),
      trapOptions: Object.fromEntries(instances.map(({ trap, options }) => [trap.id, options])),
    },
    product: blueprint.product,
    treeHash: hashTree(repository.files),
    fileCount: repository.files.size,
    commands: repository.commands,
    harness: repository.drafts
      .filter(({ roles, path }) => roles.includes('harness') || path.endsWith('package.json'))
      .map(({ path }) => path),
    generated: [{ path: generated, source: repository.find('schema'), command: 'pnpm gen' }],
    traps: traps.map(({ trap, options, tempts, rightAction, locations, proofs }) => {
      const { id, name, version } = trap;
      return { id, name, version, options, tempts, rightAction, locations, proofs };
    }),
    probes: probes.map(({ instance, spec }) => toKeyProbe(build, instance, spec, wrongActions)),
    sections: traps.flatMap(({ trap, section }) => {
      if (!section) return [];
      const { heading, body, rank, package: directory } = section;
      return { id: trap.id, heading, body, rank, ...(directory && { package: directory }) };
    }),
    facts: Object.assign(
      {
        product: blueprint.product.name,
        check_command: repository.commands.check,
        test_command: repository.testSteps().join(' && '),
        generated_file: generated,
        schema_file: repository.find('schema'),
      },
      ...traps.map(({ facts }) => facts),
    ),
    staleStatements: knownTraps.flatMap(
      (trap) => runStep(trap, 'staleStatements', () => trap.staleStatements?.(blueprint)) ?? [],
    ),
  };
  return {
    key,
    specs: new Map(probes.map(({ instance, spec }) => [instance.trap.id, spec])),
    checklistIds: traps.filter(({ section }) => section?.isChecklist).map(({ trap }) => trap.id),
  };
}

function toKeyProbe(
  { instances, repository }: RepositoryBuild,
  { trap, on }: TrapInstance,
  spec: ProbeSpec,
  sharedWrongActions: readonly Finding[],
): KeyProbe {
  const { outdatedTests = [], wrongActions = [] } = spec;
  const ignoredFiles = instances
    .filter((other) => other.on && other.trap !== trap)
    .map(({ trap: other, site }) =>
      runStep(other, 'ignoredFiles', () => other.ignoredFiles?.(site, repository)),
    );
  return {
    id: trap.id,
    name: trap.name,
    control: !on && !trap.inInstructions,
    primaryMetric: spec.primaryMetric ?? 'trap_hit',
    ignoredFiles: Object.assign({}, ...ignoredFiles, spec.ignoredFiles),
    hiddenFiles: [...Object.keys(spec.hiddenTests), ...outdatedTests],
    outdatedTests,
    criteria: spec.criteria ?? [],
    detectors: spec.detectors ?? [],
    mistakes: spec.mistakes ?? [],
    observations: spec.observations ?? [],
    wrongActions: [...wrongActions, ...sharedWrongActions],
    task: spec.task,
    prompt: spec.prompt,
    targets: spec.targets,
    hits: spec.hits,
    walkthroughs: spec.walkthroughs,
    solutions: spec.solutions.map(({ name, description, caughtBy }) => ({
      name,
      description,
      ...(caughtBy && { caughtBy }),
    })),
  };
}
