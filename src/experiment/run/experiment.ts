import type { Agent } from '../agents/agent.js';
import { resolveAgent } from '../agents/resolve.js';
import { InputError } from '../../util/errors.js';
import { resolveRealPath } from '../../util/files.js';
import { loadTestbeds } from '../../testbed/suite-manifest.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import type { MatrixCell } from '../results/identity.js';
import type { TrialRecord } from '../results/record.js';
import { readResults, quarantineTrial, getUngradedDir } from '../results/store.js';
import type { Delivery } from '../../grading/trial/guards/names.js';
import { readConfig } from './config.js';
import { lockResults } from './lock.js';
import { planJobs, type TrialJob } from './plan.js';
import { runPreflight, ensureControls, shouldInject } from './preflight.js';
import { TrialRunner } from './runner.js';
import { parseSettings, type ExperimentOptions, type ExperimentSettings } from './settings.js';
import { CostTracker } from './costs.js';

export interface PlannedTrial extends MatrixCell {
  id: string;
  /** The testbed's directory. */
  dir: string;
  /** It has a result, so it does not run again. */
  stored: boolean;
}

/** What `runExperiment` planned and ran. */
export interface ExperimentResult {
  agent: string;
  scripted: boolean;
  delivery: Delivery;
  /** The whole matrix, in order. */
  plan: PlannedTrial[];
  /** The matrix's stored trials, from this run and earlier ones. */
  records: TrialRecord[];
  /** How many trials this call ran. */
  ran: number;
  /** The total cost of the matrix so far; null if the agent reports none. */
  cost_usd: number | null;
  /** Why the run ended before the matrix was complete. */
  stopped: string | null;
}

interface Experiment {
  testbeds: StoredTestbed[];
  agent: Agent;
  settings: ExperimentSettings;
}

/** Runs the matrix and stores each trial under its testbed. Calling it again resumes. */
export async function runExperiment(
  testbeds: StoredTestbed | string | readonly (StoredTestbed | string)[],
  { config: file, signal, onProgress, ...options }: ExperimentOptions,
): Promise<ExperimentResult> {
  const config = file === undefined ? undefined : await readConfig(file);
  const defined = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings = parseSettings({ ...config?.settings, ...Object.fromEntries(defined) });
  const given = [testbeds].flat();
  const sources = given.length > 0 ? given : (config?.testbeds ?? []);
  try {
    if (!settings.agent)
      throw new InputError('`agent` is required, such as --agent claude or hasty.');
    const agent = resolveAgent(settings.agent);
    const loaded = await loadStoredTestbeds(sources);
    const experiment = { testbeds: loaded, agent, settings };
    // Planned before locking, so that invalid options leave the directory unchanged.
    const jobs = await planResumedMatrix(experiment);
    if (settings.dryRun) return await createResult(experiment, jobs);
    const dirs = loaded.map(({ dir }) => dir);
    await using lock = await lockResults(dirs, { onProgress });
    return await executeMatrix(experiment, jobs, { signal, onProgress });
  } catch (error) {
    throw config?.addLocation(error) ?? error;
  }
}

async function loadStoredTestbeds(sources: (StoredTestbed | string)[]): Promise<StoredTestbed[]> {
  if (sources.length === 0) throw new InputError('At least one testbed directory is required.');
  const testbeds = await loadTestbeds(sources);
  if (testbeds.some(({ dir }) => !dir)) {
    throw new InputError("Results are stored in the testbed's directory. Write the testbed first.");
  }
  return [...new Map(testbeds.map((testbed) => [resolveRealPath(testbed.dir), testbed])).values()];
}

async function planMatrix(experiment: Experiment, delivery: Delivery): Promise<TrialJob[]> {
  const { testbeds, agent, settings } = experiment;
  const plans = testbeds.map((testbed) => planJobs(testbed, agent, settings, delivery));
  return (await Promise.all(plans)).flat();
}

/** Plans with the delivery of the stored trials, if any, so that resuming does not mix two. */
async function planResumedMatrix(experiment: Experiment): Promise<TrialJob[]> {
  const { delivery } = experiment.settings;
  const defaultJobs = await planMatrix(experiment, delivery ?? 'file');
  if (delivery || (await readRecords(defaultJobs)).size > 0) return defaultJobs;
  const injected = await planMatrix(experiment, 'inject');
  return (await readRecords(injected)).size > 0 ? injected : defaultJobs;
}

/** The stored record, graded or ungraded, of each job that has one. */
async function readRecords(jobs: TrialJob[]): Promise<Map<TrialJob, TrialRecord>> {
  const stored = new Map<string, TrialRecord>();
  for (const dir of new Set(jobs.map(({ testbed }) => testbed.dir))) {
    const records = [...(await readResults(getUngradedDir(dir))), ...(await readResults(dir))];
    for (const record of records) stored.set(dir + record.id, record);
  }
  const found = jobs.map((job) => [job, stored.get(job.testbed.dir + job.id)] as const);
  return new Map(found.flatMap(([job, record]) => (record ? [[job, record]] : [])));
}

const hasResult = (record: TrialRecord | undefined): boolean =>
  record !== undefined && record.status !== 'errored';

async function executeMatrix(
  experiment: Experiment,
  planned: TrialJob[],
  progress: ProgressOptions,
): Promise<ExperimentResult> {
  const { testbeds, agent, settings } = experiment;
  const costs = new CostTracker(settings);
  // Ungraded trials are graded first, so that their cost counts against the budget.
  const pending = await Promise.all(
    testbeds.map(async (testbed) =>
      (await readResults(getUngradedDir(testbed.dir))).map((record) => ({ testbed, record })),
    ),
  );
  await new TrialRunner(agent, settings, costs, progress).run([], pending.flat());

  const earlier = await readRecords(planned);
  for (const { grade, status } of earlier.values()) {
    if (grade) costs.add(grade, status === 'finished');
  }
  const isPending = (job: TrialJob): boolean => !hasResult(earlier.get(job));
  if (planned.some(isPending)) await runPreflight(agent, settings, planned);
  await ensureControls(planned.filter(isPending), { ...progress, sandbox: settings.sandbox });
  const hasStarted = [...earlier.values()].some(hasResult);
  const inject =
    !hasStarted && (await shouldInject(agent, settings, planned, { ...progress, costs }));
  const jobs = inject ? await planMatrix(experiment, 'inject') : planned;
  for (const [job, record] of await readRecords(jobs)) {
    if (!hasResult(record)) await quarantineTrial(job.testbed.dir, job.id, 'errored');
  }

  const runner = new TrialRunner(agent, settings, costs, progress);
  await runner.run(jobs.filter(isPending));
  const { ran, stopped } = runner;
  return { ...(await createResult(experiment, jobs)), ran, stopped, cost_usd: costs.dollars.spent };
}

async function createResult({ agent }: Experiment, jobs: TrialJob[]): Promise<ExperimentResult> {
  const records = await readRecords(jobs);
  return {
    agent: agent.name,
    scripted: agent.scripted,
    delivery: jobs[0]?.cell.delivery ?? 'file',
    plan: jobs.map((job) => {
      const { id, testbed, cell } = job;
      return { id, dir: testbed.dir, ...cell, stored: hasResult(records.get(job)) };
    }),
    records: [...records.values()],
    ran: 0,
    cost_usd: null,
    stopped: null,
  };
}
