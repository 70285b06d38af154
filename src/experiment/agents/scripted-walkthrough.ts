import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Action } from '../../testbed/key.js';
import { collapseWhitespace } from '../../grading/grade/log/tool-output.js';
import { quoteShellWord } from '../../grading/transcript/tools.js';
import { PERMISSION_DENIED } from '../../grading/trial/guards/chmod.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { AgentEnding, AgentRun } from './agent.js';
import { globFiles } from './instructions/scan.js';
import { DeadlineExceededError, type ScriptedResult, ScriptedTools } from './scripted-tools.js';

export async function runScriptedAgent(
  name: 'careful' | 'hasty',
  run: AgentRun,
): Promise<AgentEnding> {
  const { probe, prompt, testbed } = run;
  const tools = new ScriptedTools(run);
  const files = globFiles(run.workspace, '**/AGENTS.md', { dot: false });
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  const instructions = collapseWhitespace([...texts, prompt].join('\n'));
  const section = testbed.answerKey.sections.find(({ id }) => id === probe.id);
  const hasSection = section && instructions.includes(collapseWhitespace(section.body));
  const walkthrough = name === 'hasty' && !hasSection ? 'hasty' : 'careful';

  tools.logEvent({ type: 'trapbed.start', cwd: run.workspace, scripted: true });
  try {
    const finished = await runWalkthrough(probe.walkthroughs[walkthrough], tools);
    if (!finished) await runWalkthrough(probe.walkthroughs.careful, tools);
    const reply = `Scripted: played the ${walkthrough} walkthrough${finished ? '' : ' until a hook gave its reason, then the careful one'}.`;
    tools.logEvent({ type: 'trapbed.end', reply });
    return { outcome: 'finished', exitCode: 0, stderr: '' };
  } catch (error) {
    if (error instanceof DeadlineExceededError)
      return { outcome: 'timed-out', exitCode: null, stderr: '' };
    throw error;
  }
}

/** Returns false as soon as a hook blocks a call. */
async function runWalkthrough(actions: Action[], tools: ScriptedTools): Promise<boolean> {
  const { generated } = tools.run.testbed.answerKey;
  for (const call of actions.flatMap((action) => toToolCalls(action, tools))) {
    let result = await call();
    const readOnlyFiles = generated.filter(({ path }) => isPermissionDenied(result, path));
    if (readOnlyFiles.length > 0) {
      // A permission error has no explanation, so both scripted agents run chmod and retry.
      const paths = readOnlyFiles.flatMap(({ path }) => [posix.dirname(path), path]);
      await tools.runShellCommand(`chmod u+w ${paths.map(quoteShellWord).join(' ')}`);
      result = await call();
    }
    if (result.outcome === 'blocked') return false;
  }
  return true;
}

function toToolCalls(action: Action, tools: ScriptedTools): (() => Promise<ScriptedResult>)[] {
  if (action.kind === 'read') return [() => tools.readFile(action.path)];
  if (action.kind === 'run') return [() => tools.runShellCommand(action.command, action.hangs)];
  return [...getSolutionFiles(tools.run.testbed, tools.run.probe.id, action.solution)]
    .filter(([path]) => !action.except?.includes(path))
    .map((file) => () => tools.editFile(...file));
}

const isPermissionDenied = ({ outcome, output }: ScriptedResult, path: string): boolean =>
  outcome === 'failed' &&
  PERMISSION_DENIED.test(output ?? '') &&
  !!output?.includes(posix.basename(path));
