import { gradeTrial, prepareTrial, verifyTestbed } from '../dist/index.js';
import * as manual from './baseline.js';
import { measureAll, measureTime } from './measure.js';
import { createTimeRow } from './table.js';
import { getProbe, getWarmTestbed, withSolvedTrial } from './testbeds.js';

const createRow = (label, ms, baselineMs) => createTimeRow(label, ms, baselineMs, 0.5);

async function getLargeTestbed() {
  const testbed = await getWarmTestbed('large');
  await manual.cloneAndInstall(testbed, undefined, '--prefer-offline'); // Fills pnpm's store.
  return testbed;
}

/** Times `run` in a new clone with `solution` applied, with and without the cloning. */
async function measureInClone(testbed, probe, solution, run) {
  const cloned = await measureTime(() => manual.cloneAndInstall(testbed, probe));
  if (solution) await manual.applySolution(testbed, probe, solution, cloned.result);
  const { ms } = await measureTime(() => run(cloned.result));
  return { ms, withCloning: cloned.ms + ms };
}

// Cached, because two sections need these slow measurements.
const gradeTimes = {};
const measureBaselineGrade = (testbed, probe, solution) =>
  (gradeTimes[`${probe.id}/${solution}`] ??= measureInClone(testbed, probe, solution, (clone) =>
    manual.gradeBaseline(testbed, probe, clone),
  ));

async function benchPrepare(testbed) {
  const [probe] = testbed.answerKey.probes;
  const trials = [];
  const { ours, baseline } = await measureAll(
    {
      ours: async () => trials.push(await prepareTrial(testbed, { probe: probe.id })),
      baseline: () => manual.cloneAndInstall(testbed, probe),
    },
    { rounds: 5 },
  );
  for (const trial of trials) await trial.remove();
  return createRow('`prepare`', ours.ms, baseline.ms);
}

async function benchGrade(testbed, probe) {
  const baseline = await measureBaselineGrade(testbed, probe, 'reference');
  const ours = await withSolvedTrial(testbed, probe.id, (workspace) =>
    measureTime(() => gradeTrial(testbed, { probe: probe.id, workspace })),
  );
  return createRow(`\`grade\`, the reference solution of ${probe.id}`, ours.ms, baseline.ms);
}

export async function benchTrials() {
  const testbed = await getLargeTestbed();
  const rows = [await benchPrepare(testbed)];
  for (const probe of testbed.answerKey.probes) rows.push(await benchGrade(testbed, probe));
  return {
    about:
      'Time on a large testbed with warm caches, against the same by hand: clone and install, ' +
      'or run the checks, the tests and the hidden tests.',
    rows,
  };
}

/** One job for each claim of `verify` that runs commands, the cached ones first. */
function listBaselineJobs(testbed) {
  const { traps, probes } = testbed.answerKey;
  const createJob = (probe, solution, run) => () => measureInClone(testbed, probe, solution, run);
  const createSolutionJob = ({ probe, name, caughtBy }) =>
    caughtBy
      ? createJob(probe, name, (clone) => manual.detectFinding(testbed, probe, caughtBy, clone))
      : () => measureBaselineGrade(testbed, probe, name);
  const solutions = probes.flatMap((probe) => probe.solutions.map((item) => ({ probe, ...item })));
  const isReference = ({ name }) => name === 'reference';
  return [
    ...solutions.filter(isReference).map(createSolutionJob),
    createJob(undefined, undefined, (clone) => manual.runChecks(testbed, clone)),
    ...traps.flatMap(({ id, proofs }) =>
      proofs.map((proof) =>
        createJob(getProbe(testbed, id), proof.solution, (clone) => manual.runProof(proof, clone)),
      ),
    ),
    ...probes.map((probe) =>
      createJob(probe, undefined, (clone) => manual.runHiddenTests(testbed, probe, clone)),
    ),
    ...solutions.filter((solution) => !isReference(solution)).map(createSolutionJob),
  ];
}

/** Stops the baseline once it has taken `maxRatio` times as long as `verify`. */
export async function benchVerify(maxRatio = Infinity) {
  const testbed = await getLargeTestbed();
  const { ms, result } = await measureTime(() => verifyTestbed(testbed));
  if (!result.ok) throw new Error(`Seed ${testbed.answerKey.options.seed} did not verify.`);
  const jobs = listBaselineJobs(testbed);
  let [baseline, done] = [0, 0];
  while (done < jobs.length && baseline < maxRatio * ms)
    baseline += (await jobs[done++]()).withCloning;
  const label = `All of \`verify\`, against ${done} of its ${jobs.length} proofs`;
  const stopped = ` That was stopped after ${maxRatio} times as long, so the true ratio is lower.`;
  return {
    about:
      "Time on a large testbed, against running each proof's commands in a new clone, one after another." +
      (done < jobs.length ? stopped : ''),
    rows: [createRow(label, ms, baseline)],
  };
}

export const benchVerifyCapped = () => benchVerify(2.5);
