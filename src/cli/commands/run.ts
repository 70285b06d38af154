import type { Command } from 'commander';
import { isCommandLine, type CommandAgent } from '../../experiment/agents/agent.js';
import { InputError } from '../../util/errors.js';
import type { ExperimentOptions } from '../../experiment/run/settings.js';
import { registerAction } from '../action.js';
import { parseList, parseFileList, NO_SANDBOX_FLAG, parseNumber } from '../flags.js';

interface RunFlags extends Omit<ExperimentOptions, 'agent'> {
  agent?: string;
  env?: string[];
  model?: string[];
  timeout?: number;
}

function toCommandAgent(command: string | undefined, env: string[]): CommandAgent {
  if (command && isCommandLine(command)) return { command, env };
  throw new InputError(
    "--env needs a command as --agent, such as 'my-agent {prompt}'. A named agent gets only its own credentials.",
  );
}

export default (program: Command): void => {
  const command = program
    .command('run')
    .description('run the experiment matrix, or resume it')
    .argument('[dir...]', 'the directory of each testbed, or of a suite')
    .option('--agent <agent>', 'claude, codex, gemini, opencode, careful, hasty, or a command')
    .option('--model <models>', "one or more (default: the agent's own)", parseList)
    .option('--probes <ids>', 'the tasks (default: all)', parseList)
    .option('--variants <names>', 'names or your own files (default: S0-blank,own)', parseFileList)
    .option('--ablate <file>', 'your own file, in full and without each section', parseFileList)
    .option('--guards <names>', 'none, chmod, hook, pre-commit, ci (default: none)', parseList)
    .option('--repetitions <n>', 'trials of each condition (default: 3)', parseNumber)
    .option('--delivery <mode>', 'file, inject or both (default: file, if the agent loads it)')
    .option('--concurrency <n>', 'agents to run in parallel (default: 1)', parseNumber)
    .option('--timeout <seconds>', 'for each trial (default: 900)', parseNumber)
    .option('--budget <dollars>', 'the cost limit of the whole matrix', parseNumber)
    .option('--max-tokens <n>', 'the token limit, for agents that report no cost', parseNumber)
    .option('--retries <n>', "after a provider's error (default: 3)", parseNumber)
    .option('--env <names>', "environment variables to pass to an agent's command", parseList)
    .option('--config <file>', 'a YAML file of these options; flags take precedence')
    .option('--dry-run', 'show the plan and run nothing')
    .option('--no-load-check', 'assume that the agent loads AGENTS.md')
    .option(...NO_SANDBOX_FLAG);

  const example = 'trapbed run generated/demo --agent claude --model haiku --budget 20';
  registerAction<RunFlags>(command, example, async (dirs, flags, progress) => {
    const { runExperiment } = await import('../../experiment/run/experiment.js');
    const { formatPlan, formatResult } = await import('../../experiment/run/format.js');
    const { agent, env, model, timeout, loadCheck, ...rest } = flags;
    const result = await runExperiment(dirs, {
      ...rest,
      ...progress,
      agent: env ? toCommandAgent(agent, env) : agent,
      models: model,
      timeoutSeconds: timeout,
      loadCheck: loadCheck ? undefined : false,
    });
    if (flags.dryRun) return { json: result, text: formatPlan(result) };
    const failed = result.plan.some(({ stored }) => !stored);
    return { json: result, text: formatResult(result), failed };
  });
};
