import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, WorkError } from '../../util/errors.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import { findSandbox } from '../../runtime/sandbox/index.js';
import { runGit } from '../../util/git.js';
import { listBuiltInVariants } from '../../testbed/variant.js';
import type { ProgressOptions } from '../../util/progress.js';
import type { AgentChoice } from './agent.js';
import { getCliVersion } from './clis/cli.js';
import { AGENT_CLIS } from './clis/index.js';
import { type AgentInstructions, inspectInstructions } from './instructions/inspect.js';
import { checkLoading } from './load-check.js';
import { runControl } from '../../grading/grade/control.js';
import { mapConcurrently } from '../../util/promises.js';
import { resolveAgent } from './resolve.js';

const MIN_NODE_VERSION = '26';

/** For `doctor`. */
export interface DoctorOptions extends ProgressOptions {
  agent?: AgentChoice;
  model?: string;
  /** Default: true. */
  sandbox?: boolean;
}

export interface DoctorCheck {
  name: string;
  ok: boolean;
  detail: string;
}

/** The result of `doctor`. */
export interface Diagnosis {
  /** Whether every check passed. */
  ok: boolean;
  /** For a testbed: the environment, each probe's control, then the load check. */
  checks: DoctorCheck[];
  warnings: string[];
  /** For any other directory: the instruction files that each agent would load. */
  instructions: AgentInstructions[];
}

/**
 * For a testbed, checks the environment and makes one small model call to test that the agent
 * loads AGENTS.md. For any other directory, lists what each agent would load, and writes nothing.
 */
export async function doctor(
  target: Testbed | string,
  options: DoctorOptions = {},
): Promise<Diagnosis> {
  if (typeof target !== 'string' || existsSync(join(target, 'experiment/answer-key.json')))
    return diagnoseTestbed(await toTestbed(target), options);
  const agent = options.agent === undefined ? undefined : resolveAgent(options.agent).name;
  const instructions = inspectInstructions(target, { agent });
  return { ok: true, checks: [], warnings: [], instructions };
}

async function diagnoseTestbed(testbed: Testbed, options: DoctorOptions): Promise<Diagnosis> {
  const { model, sandbox = true, signal } = options;
  const agent = options.agent === undefined ? undefined : resolveAgent(options.agent);
  const cli = AGENT_CLIS.find(({ name }) => name === agent?.name);
  const checks = await Promise.all([
    runCheck('node', checkNodeVersion),
    runCheck('git', () => runGit('/', ['--version'])),
    runCheck('sandbox', async () => (sandbox ? (await findSandbox()).name : 'disabled')),
  ]);
  const isHealthy = (): boolean => checks.every(({ ok }) => ok);
  if (cli) {
    const sandboxed = sandbox && isHealthy();
    checks.push(await runCheck(cli.name, () => getCliVersion(cli, sandboxed, signal)));
    const describeCredentials = async () => `from ${(await cli.loadCredentials(model)).source}`;
    checks.push(await runCheck('credentials', describeCredentials));
  }
  if (isHealthy()) {
    const controls = await mapConcurrently(testbed.answerKey.probes, (probe) =>
      runCheck(`control ${probe.id}`, async () => {
        const seconds = await runControl(testbed, probe, options);
        return `the reference solution is solved, in ${seconds.toFixed(1)} s`;
      }),
    );
    checks.push(...controls);
  }
  const warnings: string[] = [];
  if (agent && isHealthy()) {
    const variants = listBuiltInVariants(testbed);
    const check = await runCheck('load check', async () => {
      const result = await checkLoading(testbed, { ...options, agent, variants });
      warnings.push(...result.warnings);
      if (result.loaded !== false) return result.detail;
      throw new WorkError(`${result.detail}, so a run would put each variant in the prompt.`);
    });
    checks.push(check);
  }
  return { ok: isHealthy(), checks, warnings, instructions: [] };
}

async function runCheck(name: string, getDetail: () => Promise<string>): Promise<DoctorCheck> {
  try {
    return { name, ok: true, detail: await getDetail() };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof WorkError)) throw error;
    return { name, ok: false, detail: error.message };
  }
}

async function checkNodeVersion(): Promise<string> {
  const { node } = process.versions;
  if (node.localeCompare(MIN_NODE_VERSION, 'en', { numeric: true }) >= 0) return node;
  throw new WorkError(`${node} is too old. Install ${MIN_NODE_VERSION} or later.`);
}
