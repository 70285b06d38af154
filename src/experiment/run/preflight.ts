import type { Agent } from '../agents/agent.js';
import { checkLoading } from '../agents/load-check.js';
import { InputError, WorkError } from '../../util/errors.js';
import type { ProgressOptions } from '../../util/progress.js';
import { findSandbox } from '../../runtime/sandbox/index.js';
import { formatVariant } from '../../testbed/variant.js';
import { ensureControl } from '../../grading/grade/control.js';
import type { ExecutorOptions } from '../../grading/grade/tree/executor.js';
import { mapConcurrently } from '../../util/promises.js';
import { getLeaseOwner } from './lock.js';
import type { TrialJob } from './plan.js';
import type { ExperimentSettings } from './settings.js';
import type { CostTracker } from './costs.js';

const listModels = ({ models }: ExperimentSettings): (string | undefined)[] =>
  models ?? [undefined];

/** Throws, before any cost is incurred, if the run cannot start or would measure nothing. */
export async function runPreflight(
  agent: Agent,
  settings: ExperimentSettings,
  jobs: TrialJob[],
): Promise<void> {
  const { sandbox, concurrency } = settings;
  for (const model of listModels(settings)) await agent.check?.(model);
  if (sandbox) await findSandbox();
  if (!sandbox && concurrency > 1) {
    throw new InputError(
      'With no sandbox, parallel trials share ports and can kill each other. Leave concurrency at 1.',
    );
  }
  const unsandboxed = !sandbox || typeof settings.agent === 'function';
  if (unsandboxed && process.getuid?.() === 0 && jobs.some(({ cell }) => cell.guard === 'chmod')) {
    throw new InputError(
      'Outside the sandbox root ignores permissions, so the chmod guard would have no effect. Run as another user.',
    );
  }
}

/** Throws unless the reference solution of each job's probe is solved in this environment. */
export async function ensureControls(
  jobs: readonly Pick<TrialJob, 'testbed' | 'probe'>[],
  options: ExecutorOptions,
): Promise<void> {
  const distinct = new Map(jobs.map((job) => [`${job.testbed.dir} ${job.probe.id}`, job]));
  await mapConcurrently([...distinct.values()], ({ testbed, probe }) =>
    ensureControl(testbed, probe, options),
  );
}

/** Runs the load check if any job has `file` delivery. Returns whether to inject instead. */
export async function shouldInject(
  agent: Agent,
  settings: ExperimentSettings,
  jobs: TrialJob[],
  { costs, signal, onProgress }: ProgressOptions & { costs: CostTracker },
): Promise<boolean> {
  const { loadCheck, delivery, sandbox } = settings;
  const fileJobs = jobs.filter(
    ({ cell, variant }) => cell.delivery === 'file' && formatVariant(variant).trim(),
  );
  const testbed = fileJobs[0]?.testbed;
  if (!loadCheck || agent.scripted || !testbed) return false;

  const variants = [...new Map(fileJobs.map(({ variant }) => [variant.name, variant])).values()];
  const owner = getLeaseOwner(testbed.dir);
  for (const model of listModels(settings)) {
    const check = await checkLoading(testbed, { agent, model, sandbox, variants, owner, signal });
    costs.add({ cost_usd: check.cost_usd, tokens: null }, false);
    const subject = [agent.name, model].filter(Boolean).join(' ');
    const ok = check.loaded !== false;
    onProgress?.({ message: `Load check for ${subject}: ${check.detail}`, ok });
    for (const warning of check.warnings) onProgress?.({ message: warning, ok: false });
    if (ok) continue;
    if (delivery === 'file') {
      throw new WorkError(
        `${subject} does not load AGENTS.md, so every variant would be the same. Use --delivery inject.`,
      );
    }
    onProgress?.({ message: 'Each variant will be prepended to the prompt instead.' });
    return true;
  }
  return false;
}
