import { generateTestbed, gradeChanges, prepareTrial } from '../dist/index.js';
import { applySolution } from './baseline.js';
import { createTempPath, createSeed } from './measure.js';

const testbeds = {};

/** One written testbed for each scale, with trapbed's install and compiler cache already built. */
export const getWarmTestbed = (scale) => (testbeds[scale] ??= createWarmTestbed(scale));

async function createWarmTestbed(scale) {
  const testbed = await generateTestbed({ scale, seed: createSeed(), outDir: createTempPath() });
  const changes = [{ path: 'packages/api/src/warm.ts', content: 'export {};\n' }];
  await gradeChanges(testbed, { probe: listProbeIds(testbed)[0], changes });
  return testbed;
}

/** Sorted, so that an index selects the same probe for every seed. */
export const listProbeIds = ({ answerKey }) => answerKey.probes.map(({ id }) => id).sort();

export const getProbe = ({ answerKey }, id) => answerKey.probes.find((probe) => probe.id === id);

/** Calls `grade` on a trial with the reference solution applied. Throws unless it is solved. */
export async function withSolvedTrial(testbed, id, grade) {
  await using trial = await prepareTrial(testbed, { probe: id });
  await applySolution(testbed, getProbe(testbed, id), 'reference', trial.workspace);
  const graded = await grade(trial.workspace);
  if (!graded.result.solved) throw new Error(`The reference of ${id} was not graded solved.`);
  return graded;
}
