import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Agent } from '../agents/agent.js';
import { InputError, WorkError } from '../../util/errors.js';
import type { StoredTestbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import type { TrialRecord } from '../results/record.js';
import {
  promoteTrial,
  DamagedTrialError,
  getTrialDir,
  quarantineTrial,
  storeTrial,
  getUngradedDir,
} from '../results/store.js';
import { createTrial } from '../../grading/trial/prepare.js';
import { ensureInstall } from '../../runtime/install.js';
import { captureTrial } from './capture.js';
import { getLeaseOwner } from './lock.js';
import type { TrialJob } from './plan.js';
import { runAgent, type AgentRunResult, type RunnableTrial } from './run-agent.js';
import { describeTrial, formatDuration } from './progress.js';
import { gradeStoredTrial } from './grade-stored.js';
import type { ExperimentSettings } from './settings.js';
import type { CostTracker } from './costs.js';

// In addition to the running trials, one is being prepared and one is being stored.
const EXTRA_WORKSPACES = 2;
const MAX_CONSECUTIVE_ERRORS = 3;

type UngradedTrial = { testbed: StoredTestbed; record: TrialRecord };

/**
 * A three-stage pipeline: prepare the workspace, run the agent, grade.
 * A trial is stored before it is graded, so a crash during grading does not rerun the agent.
 */
export class TrialRunner {
  /** Why the runner stopped early, or null. */
  stopped: string | null = null;
  ran = 0;

  readonly #workspaceLimit: LimitFunction;
  readonly #agentLimit: LimitFunction;
  readonly #graderLimit: LimitFunction;
  readonly #failure = new AbortController();
  readonly #signal: AbortSignal;
  readonly #startMs = Date.now();
  #total = 0;
  #done = 0;
  #consecutiveErrors = 0;
  #retryAtMs = 0;

  constructor(
    readonly agent: Agent,
    readonly settings: ExperimentSettings,
    readonly costs: CostTracker,
    readonly progress: ProgressOptions,
  ) {
    const { concurrency, sandbox } = settings;
    this.#workspaceLimit = pLimit(sandbox ? concurrency + EXTRA_WORKSPACES : 1);
    this.#agentLimit = pLimit(concurrency);
    this.#graderLimit = pLimit(concurrency);
    const signals = [this.#failure.signal, progress.signal].filter((signal) => !!signal);
    this.#signal = AbortSignal.any(signals);
    setMaxListeners(0, this.#signal);
  }

  /** Runs `jobs` and grades `ungradedTrials`. Settles only after every task has ended. */
  async run(jobs: TrialJob[], ungradedTrials: UngradedTrial[] = []): Promise<void> {
    this.#total = ungradedTrials.length + jobs.length;
    const tasks = [
      ...ungradedTrials.map(({ testbed, record }) => this.#grade(testbed, record)),
      ...jobs.map((job) => this.#runAndGrade(job)),
    ];
    await Promise.all(tasks.map((task) => task.catch(this.#fail)));
    this.#signal.throwIfAborted();
  }

  async #runAndGrade(job: TrialJob): Promise<void> {
    let grading: Promise<void> | undefined;
    await this.#workspaceLimit(async () => {
      const record = await this.#runJob(job).catch(this.#fail);
      grading = record && this.#grade(job.testbed, record).catch(this.#fail);
      // With no sandbox, the next agent's `pkill` could kill a concurrent grader.
      if (!this.settings.sandbox) await grading;
    });
    await grading;
  }

  readonly #fail = (error: unknown): undefined => void this.#failure.abort(error);

  get #isStopped(): boolean {
    return this.stopped !== null || this.#signal.aborted;
  }

  /** Runs one job, retrying after provider errors, and stores it ungraded. */
  async #runJob(job: TrialJob): Promise<TrialRecord | undefined> {
    const { testbed, variant, cell } = job;
    const { sandbox, agent } = this.settings;
    // The built-in scripts never write to dependencies, so they need no copy of them.
    const canShare = sandbox && this.agent.scripted && typeof agent === 'string';
    const install = canShare ? await ensureInstall(testbed.files, this.progress) : undefined;
    for (let attempt = 0; !this.#isStopped; attempt++) {
      const preparing = createTrial(
        testbed,
        {
          ...{ probe: cell.probe, variant, agent: cell.agent, delivery: cell.delivery },
          guard: cell.guard ?? undefined,
          owner: getLeaseOwner(testbed.dir),
          temporary: true,
          signal: this.#signal,
        },
        install,
      );
      const prepared = preparing.catch(this.#fail);
      try {
        const result = await this.#agentLimit(async () => {
          const trial = await prepared;
          return trial && this.#runAgent(job, { ...trial, install }, attempt).catch(this.#fail);
        });
        if (result === undefined) return undefined;
        if (result === 'retry') continue;
        const stored = await captureTrial(job, await preparing, result, this.agent.scripted);
        await storeTrial(getUngradedDir(testbed.dir), stored);
        this.ran++;
        return stored.record;
      } finally {
        await (await prepared)?.remove();
      }
    }
    return undefined;
  }

  async #runAgent(
    job: TrialJob,
    trial: RunnableTrial,
    attempt: number,
  ): Promise<AgentRunResult | 'retry' | undefined> {
    const { agent, settings, costs } = this;
    const signal = this.#signal;
    await setTimeout(Math.max(0, this.#retryAtMs - Date.now()), null, { signal });
    if (!agent.scripted)
      this.stopped ??= costs.getStopReason(this.#agentLimit.activeCount - 1) ?? null;
    if (this.#isStopped) return undefined;

    const budget = costs.getTrialBudget(settings.concurrency);
    const result = await runAgent(agent, job, trial, { ...settings, budget, signal });
    const { transcript, error, timedOut } = result;
    costs.add(transcript, !error && !timedOut);
    if (transcript?.overBudget) {
      // The budget ended the trial, so it is not a valid measurement of the agent.
      this.stopped ??= costs.getStopReason(0) ?? 'The budget ended a trial. Raise it to continue.';
      return { ...result, error: { kind: 'provider', message: 'The budget ended this trial.' } };
    }
    if (error?.kind === 'auth') {
      throw new InputError(`${agent.name}'s credentials were refused: ${error.message}`);
    }
    if (error?.kind === 'provider' && attempt < settings.retries) {
      const delay = settings.retrySeconds * 2 ** attempt;
      this.#retryAtMs = Date.now() + delay * 1000;
      const message = `${error.message} Retrying in ${formatDuration(delay)}.`;
      this.progress.onProgress?.({ message });
      return 'retry';
    }
    this.#consecutiveErrors = error ? this.#consecutiveErrors + 1 : 0;
    if (error && this.#consecutiveErrors >= MAX_CONSECUTIVE_ERRORS) {
      this.stopped ??= `${MAX_CONSECUTIVE_ERRORS} trials in a row ended in an error: ${error.message}`;
    }
    return result;
  }

  #grade(testbed: StoredTestbed, pending: TrialRecord): Promise<void> {
    const { dir } = testbed;
    const { sandbox } = this.settings;
    const options = { sandbox, signal: this.#signal, owner: getLeaseOwner(dir) };
    return this.#graderLimit(async () => {
      this.#signal.throwIfAborted();
      try {
        const record = await gradeStoredTrial(testbed, getUngradedDir(dir), pending, options);
        await promoteTrial(dir, record);
        this.#reportProgress(record);
      } catch (cause) {
        const { message } = cause as Error;
        if (cause instanceof DamagedTrialError) {
          const target = await quarantineTrial(dir, pending.id, 'damaged', getUngradedDir(dir));
          const notice = `${message}\nThe trial was moved to ${target}.`;
          return this.progress.onProgress?.({ message: notice, ok: false });
        }
        const trialDir = getTrialDir(getUngradedDir(dir), pending.id);
        throw new WorkError(
          `A trial could not be graded: ${message}\nIt is kept in ${trialDir}. The next run or regrade grades it.`,
          { cause },
        );
      }
    });
  }

  #reportProgress(record: TrialRecord): void {
    const done = ++this.#done;
    const total = this.#total;
    const secondsLeft = ((Date.now() - this.#startMs) / 1000 / done) * (total - done);
    const eta = done < total && !this.stopped ? ` (about ${formatDuration(secondsLeft)} left)` : '';
    const ok = record.status === 'errored' ? false : undefined;
    this.progress.onProgress?.({ message: describeTrial(record) + eta, ok, done, total });
  }
}
