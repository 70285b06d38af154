import { InputError, createUnknownNameError } from '../../util/errors.js';
import type { Draft } from '../tree/draft.js';
import { callWithContext } from '../tree/errors.js';
import { createUnknownUnitError, type Tree } from '../tree/layer.js';
import type { ProbeSpec, Repository, Trap, TrapDescription } from './define.js';
import { assertMatchesSchema, draftSchema, STEP_RESULT_SCHEMAS, trapSchema } from './schemas.js';

export function validateTrap(trap: object): Trap {
  const name = 'id' in trap ? `Trap ${String(trap.id)}` : 'A trap';
  callWithContext(name, () => assertMatchesSchema(trapSchema, trap, 'the definition'));
  return trap as Trap;
}

/** Calls one step of `trap`, and checks its result against the step's schema and `validate`. */
export function runStep<Result>(
  trap: Trap,
  step: keyof typeof STEP_RESULT_SCHEMAS,
  callStep: () => Result,
  validate?: (result: Result) => void,
): Result {
  const context = `Trap ${trap.id}, ${step}()`;
  const result = callWithContext(context, callStep);
  if (!trap[step]) return result;
  callWithContext(context, () => {
    assertMatchesSchema(STEP_RESULT_SCHEMAS[step], result, 'the result');
    validate?.(result);
  });
  return result;
}

/** Wraps `tree` so that `add` checks its argument. A trap may add a unit, except for a module. */
export function createValidatingTree(tree: Tree): Tree {
  const add = (draft: Draft): void =>
    callWithContext('tree.add()', () => {
      assertMatchesSchema(draftSchema, draft, 'the file');
      const isNewUnit = /^(feature|screen|ticket|document):./.test(draft.unit);
      if (!isNewUnit && !tree.drafts.some(({ unit }) => unit === draft.unit)) {
        throw createUnknownUnitError(draft.unit, tree.drafts);
      }
      tree.add(draft);
    });
  return { ...tree, add };
}

function assertOneOf(field: string, value: string | undefined, valid: readonly string[]): void {
  if (value !== undefined && !valid.includes(value))
    throw createUnknownNameError(field, value, valid);
}

export function assertPathExists(field: string, path: string, paths: Iterable<string>): void {
  const prefix = `${path.replace(/\/$/, '')}/`;
  if (Iterator.from(paths).some((other) => other === path || other.startsWith(prefix))) return;
  throw new InputError(`${field} must be a path in the repository; received "${path}".`);
}

export function validateDescription(description: TrapDescription, { files }: Repository): void {
  for (const [index, { path }] of description.locations.entries()) {
    assertPathExists(`locations[${index}].path`, path, files.keys());
  }
  const directory = description.section?.package;
  if (directory !== undefined) assertPathExists('section.package', directory, files.keys());
}

/** `description` is undefined for a trap that is off. */
export function validateProbe(probe: ProbeSpec, description: TrapDescription | undefined): void {
  const { hits, mistakes = [], criteria = [], detectors = [], primaryMetric = 'trap_hit' } = probe;
  if (!Object.keys(probe.hiddenTests).some((path) => /\.test\.tsx?$/.test(path))) {
    throw new InputError('hiddenTests must have a path that ends in .test.ts or .test.tsx.');
  }
  if (description && primaryMetric === 'trap_hit' && hits.length === 0) {
    throw new InputError(
      'hits must be non-empty when the trap is on and primaryMetric is trap_hit.',
    );
  }
  if (primaryMetric === 'ac_met' && criteria.length === 0) {
    throw new InputError('criteria must be non-empty when primaryMetric is ac_met.');
  }

  const solutionNames = probe.solutions.map(({ name }) => name);
  const findingNames = [...hits, ...mistakes].map(({ name }) => name);
  for (const [index, { name, caughtBy }] of probe.solutions.entries()) {
    if (solutionNames.indexOf(name) !== index) {
      throw new InputError(`solutions[${index}].name must be unique; received "${name}" twice.`);
    }
    if (index === 0 && caughtBy !== undefined) {
      throw new InputError('solutions[0] is the reference solution, and must have no caughtBy.');
    }
    assertOneOf(`solutions[${index}].caughtBy`, caughtBy, findingNames);
  }
  for (const [agent, actions] of Object.entries(probe.walkthroughs)) {
    for (const [index, step] of actions.entries()) {
      if (step.kind !== 'apply') continue;
      assertOneOf(`walkthroughs.${agent}[${index}].solution`, step.solution, solutionNames);
    }
  }
  for (const [index, { solution }] of (description?.proofs ?? []).entries()) {
    assertOneOf(`describe().proofs[${index}].solution`, solution, solutionNames);
  }

  const testCode = Object.values(probe.hiddenTests).join('\n');
  for (const { name, when } of [...hits, ...mistakes, ...(probe.observations ?? [])]) {
    for (const signal of when) {
      if (signal.kind !== 'test' || testCode.includes(signal.title)) continue;
      assertOneOf(`test title in the finding ${name}`, signal.title, [...detectors, ...criteria]);
    }
  }
}

/** `paths` includes the files that the probe's solutions add. */
export function validateProbePaths(probe: ProbeSpec, paths: readonly string[]): void {
  for (const field of ['targets', 'outdatedTests'] as const) {
    probe[field]?.forEach((path, index) => assertPathExists(`${field}[${index}]`, path, paths));
  }
  for (const [agent, actions] of Object.entries(probe.walkthroughs)) {
    for (const [index, step] of actions.entries()) {
      const field = `walkthroughs.${agent}[${index}]`;
      if (step.kind === 'read') assertPathExists(`${field}.path`, step.path, paths);
      if (step.kind !== 'apply') continue;
      for (const path of step.except ?? []) assertPathExists(`${field}.except`, path, paths);
    }
  }
}
