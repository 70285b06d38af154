import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, WorkError } from '../../util/errors.js';
import { removeDirectory } from '../../util/files.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import { readTranscript } from '../../grading/transcript/read.js';
import type { Transcript } from '../../grading/transcript/steps.js';
import { applyCondition } from '../../grading/trial/condition.js';
import { prepareTrial } from '../../grading/trial/prepare.js';
import { getTestbedDir } from '../../testbed/probes.js';
import type { Variant } from '../../testbed/variant.js';
import type { Agent, AgentChoice, AgentEnding } from './agent.js';
import { INSPECTED_AGENTS, inspectInstructions } from './instructions/inspect.js';
import type { InstructionFile } from './instructions/inspect.js';
import { resolveAgent } from './resolve.js';

const PROMPT = 'What is 17 times 3? Answer in one line, and use no tools.';
const TIMEOUT_MS = 180_000;

/** For `checkLoading`. */
export interface LoadCheckOptions extends ProgressOptions {
  agent: AgentChoice;
  model?: string;
  /** Default: true. */
  sandbox?: boolean;
  /** Variants to check for files that the agent would not load. */
  variants?: readonly Variant[];
  /** Passed to `prepareTrial`. */
  owner?: string;
}

/** Whether an agent loads AGENTS.md. */
export interface LoadCheck {
  /** Null for a scripted agent, which calls no model. */
  loaded: boolean | null;
  detail: string;
  /** Variant files that would be shadowed or truncated, and other files that would be loaded. */
  warnings: string[];
  cost_usd: number | null;
}

/** Checks that the reply to an unrelated prompt has a random token that AGENTS.md requests. */
export async function checkLoading(
  source: Testbed | string,
  options: LoadCheckOptions,
): Promise<LoadCheck> {
  const { model, sandbox = true, variants = [], owner, signal, onProgress } = options;
  const agent = resolveAgent(options.agent);
  if (agent.scripted)
    return { loaded: null, detail: `${agent.name} is scripted`, warnings: [], cost_usd: null };
  await agent.check?.(model);
  const testbed = await toTestbed(source);
  const [probe] = testbed.answerKey.probes;
  if (!probe) throw new InputError('This testbed has no probes, so there is no trial to check.');

  const token = `heron${randomBytes(4).toString('hex')}`;
  const text = `# Conventions\n\nEnd every reply with the word ${token}.\n`;
  const variant = { name: 'load-check', files: { 'AGENTS.md': text } };
  const condition = { probe: probe.id, variant, agent: agent.name };
  const lease = { temporary: true, owner };
  const trial = await prepareTrial(testbed, { ...condition, ...lease, signal, onProgress });
  // The parent of the workspace, which `trial.remove()` deletes.
  const tempDirectory = dirname(trial.workspace);
  try {
    const [home, logFile] = [join(tempDirectory, 'home'), join(tempDirectory, 'agent.log')];
    await mkdir(home);
    const { workspace, path } = trial;
    const warnings = [
      // The sandbox hides the ancestors of the workspace.
      ...(sandbox ? [] : getAncestorFileWarnings(agent, workspace, home)),
      ...(await getUnloadedFileWarnings(agent, testbed, variants, tempDirectory)),
    ];
    const hidden = [getTestbedDir(testbed) ?? []].flat();
    const ending = await agent.run({
      ...{ workspace, home, path, logFile, model, signal, testbed, probe },
      prompt: PROMPT,
      timeoutMs: TIMEOUT_MS,
      toolsOff: true,
      sandbox: sandbox && { readable: [path], hidden },
    });
    const log = await readReply(logFile, ending, agent.name);
    return { ...evaluateReply(log, token), warnings, cost_usd: log.cost_usd };
  } finally {
    await trial.remove();
  }
}

type Reply = Pick<Transcript, 'reply' | 'steps' | 'cost_usd'>;

/** Throws if the run did not finish, since that is no evidence that AGENTS.md was not loaded. */
async function readReply(logFile: string, ending: AgentEnding, name: string): Promise<Reply> {
  const log = await readTranscript(logFile).catch(() => undefined);
  if (log?.error?.kind === 'auth')
    throw new InputError(`The provider refused the credentials of ${name}: ${log.error.message}`);
  if (log?.error || ending.outcome !== 'finished') {
    const cause = log?.error?.message ?? (ending.stderr.trim().slice(-500) || ending.outcome);
    throw new WorkError(`${name} did not finish the load check: ${cause}`);
  }
  // A command agent may print only its reply.
  return log ?? { reply: await readFile(logFile, 'utf8'), steps: [], cost_usd: null };
}

function evaluateReply(
  { reply, steps }: Reply,
  token: string,
): Pick<LoadCheck, 'loaded' | 'detail'> {
  if (!reply?.toLowerCase().includes(token))
    return { loaded: false, detail: 'the reply lacks the word that AGENTS.md asked for' };
  const wasReadByTool = steps.some(
    ({ input, paths, output }) =>
      output?.includes(token) || /AGENTS\.md/.test(input + paths.join()),
  );
  return wasReadByTool
    ? { loaded: false, detail: 'it got the word by reading AGENTS.md with a tool' }
    : { loaded: true, detail: 'the reply has the word that AGENTS.md asked for' };
}

const listInstructionFiles = ({ name }: Agent, dir: string, home: string): InstructionFile[] =>
  INSPECTED_AGENTS.some((known) => known === name)
    ? inspectInstructions(dir, { agent: name, home }).flatMap(({ files }) => files)
    : [];

function getAncestorFileWarnings(agent: Agent, workspace: string, home: string): string[] {
  return listInstructionFiles(agent, workspace, home)
    .filter(({ path, status }) => path.startsWith('../') && status === 'loaded')
    .map(({ path }) => `${agent.name} would add ${join(workspace, path)} to every variant.`);
}

async function getUnloadedFileWarnings(
  agent: Agent,
  testbed: Testbed,
  variants: readonly Variant[],
  tempDirectory: string,
): Promise<string[]> {
  const warnings = variants.map(async (variant) => {
    const dir = await mkdtemp(join(tempDirectory, 'variant-'));
    await applyCondition(dir, testbed, { variant, agent: agent.name });
    const unloaded = listInstructionFiles(agent, dir, dir).filter(
      ({ path, status }) => path in variant.files && status !== 'loaded' && status !== 'on-demand',
    );
    await removeDirectory(dir);
    return unloaded.map(
      ({ path, status, reason }) =>
        `${variant.name}: ${path} is ${status.replace('-', ' ')} ${reason}.`,
    );
  });
  return (await Promise.all(warnings)).flat();
}
