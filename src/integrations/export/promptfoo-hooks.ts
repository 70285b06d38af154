import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getByName, assertDefined } from '../../util/errors.js';
import { resolveRealPath } from '../../util/files.js';
import { type OpenTrial, openTrial } from '../open-trial.js';
import { formatGrade } from '../../grading/grade/format.js';
import { TranscriptBuilder } from '../../grading/transcript/builder.js';
import { claudeStreamFormat } from '../../grading/transcript/formats/claude.js';
import {
  asObject,
  type JsonFields,
  asObjectArray,
  asNumber,
  asString,
} from '../../grading/transcript/json.js';
import type { Transcript } from '../../grading/transcript/steps.js';
import type { Delivery } from '../../grading/trial/guards/names.js';
import type { Variant } from '../../testbed/variant.js';

export const TASKS_FILE = 'tasks.json';

export interface PromptfooTask {
  testbed: string;
  probe: string;
  variant: Variant;
  delivery: Delivery;
}

interface TestCase {
  vars?: JsonFields;
  options?: JsonFields;
}

interface GradingResult {
  pass: boolean;
  score: number;
  reason: string;
  namedScores: Record<string, number>;
}

export interface PromptfooHooks {
  beforeEach(context: { test: TestCase }): Promise<{ test: TestCase }>;
  afterEach(context: { test: TestCase }): Promise<void>;
  afterAll(): Promise<void>;
  grade(
    output: unknown,
    context: TestCase & { providerResponse?: JsonFields },
  ): Promise<GradingResult>;
}

export async function promptfooHooks(exportDir: string): Promise<PromptfooHooks> {
  const dir = resolveRealPath(exportDir);
  const tasks: [string, PromptfooTask][] = Object.entries(
    JSON.parse(await readFile(join(dir, TASKS_FILE), 'utf8')),
  );
  const trials = new Map<unknown, OpenTrial>();
  return {
    async beforeEach({ test }) {
      const [, task] = getByName('task', test.vars?.task, tasks, ([name]) => name);
      const trial = await openTrial(join(dir, task.testbed), task);
      const { workspace, prompt, env } = trial;
      trials.set(workspace, trial);
      const vars = { ...test.vars, workspace, trial: { prompt, env } };
      const options = { ...test.options, ...createProviderOptions(trial, dir) };
      return { test: { ...test, vars, options } };
    },
    async afterEach({ test }) {
      await trials.get(test.vars?.workspace)?.remove();
      trials.delete(test.vars?.workspace);
    },
    async afterAll() {
      for (const trial of trials.values()) await trial.remove();
    },
    async grade(_, { vars, providerResponse = {} }) {
      const trial = assertDefined(trials.get(vars?.workspace), 'a trial from the beforeEach hook');
      const transcript = toTranscript(providerResponse, trial.workspace);
      const grade = await trial.grade({ transcript });
      const metrics = Object.entries(grade).filter(([, value]) =>
        ['boolean', 'number'].includes(typeof value),
      );
      return {
        pass: grade.solved,
        score: Number(grade.solved),
        reason: formatGrade(grade),
        namedScores: Object.fromEntries(metrics.map(([name, value]) => [name, Number(value)])),
      };
    },
  };
}

/** Runs the Claude Agent SDK in `workspace`, and denies its tools access to `exportDir`. */
function createProviderOptions({ workspace, env }: OpenTrial, exportDir: string): JsonFields {
  return {
    working_dir: workspace,
    env: { ...env, PWD: workspace, OLDPWD: workspace, INIT_CWD: workspace },
    disallowed_tools: ['Read', 'Edit'].map((tool) => `${tool}(/${exportDir}/**)`),
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      network: { allowLocalBinding: true },
      filesystem: { denyRead: [exportDir] },
    },
  };
}

/** Returns undefined if the provider lists no tool calls, so that log metrics stay unknown. */
function toTranscript(response: JsonFields, workspace: string): Transcript | undefined {
  const { toolCalls } = asObject(response.metadata);
  if (!Array.isArray(toolCalls)) return undefined;
  const log = new TranscriptBuilder();
  // The calls are Claude Code content blocks, so its event handler can parse them.
  const handleEvent = claudeStreamFormat.createEventHandler(log);
  for (const { id, name, input, output, is_error, parentToolUseId } of asObjectArray(toolCalls)) {
    const message = { content: [{ type: 'tool_use', id, name, input }] };
    handleEvent({ type: 'assistant', parent_tool_use_id: parentToolUseId, message });
    const result = { type: 'tool_result', tool_use_id: id, content: output, is_error };
    if (output !== undefined) handleEvent({ type: 'user', message: { content: [result] } });
  }
  return {
    ...log.transcript,
    format: 'promptfoo',
    cwd: workspace,
    tool_calls: log.transcript.steps.length,
    reply: asString(response.output) ?? null,
    tokens: asNumber(asObject(response.tokenUsage).total) ?? null,
    cost_usd: asNumber(response.cost) ?? null,
  };
}
