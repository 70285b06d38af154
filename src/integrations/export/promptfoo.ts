import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { writeFiles } from '../../util/files.js';
import { formatJson } from '../../util/json.js';
import { type PromptfooTask, TASKS_FILE } from './promptfoo-hooks.js';
import { type ExportJob, getTestbedId, type ExportTask, formatTaskName } from './task.js';

const HOOKS_SOURCE = `import { promptfooHooks } from 'trapbed';

export const { beforeEach, afterEach, afterAll, grade } = await promptfooHooks(import.meta.dirname);
`;

const PROVIDER = {
  id: 'anthropic:claude-agent-sdk',
  config: {
    // Without this, the variant is not loaded.
    setting_sources: ['project'],
    permission_mode: 'acceptEdits',
    append_allowed_tools: ['Bash', 'Edit', 'Write'],
  },
};

const getTestbedPath = ({ testbed }: ExportTask): string => `testbeds/${getTestbedId(testbed)}`;

export async function writePromptfoo(job: ExportJob): Promise<void> {
  const { dir, tasks, tarball, onTaskDone } = job;
  for (const task of tasks) {
    const testbedDir = join(dir, getTestbedPath(task));
    if (!existsSync(testbedDir)) await task.testbed.write(testbedDir);
    onTaskDone(task);
  }
  const entries = tasks.map((task): [string, PromptfooTask] => [
    formatTaskName(task),
    { ...task.cell, testbed: getTestbedPath(task), variant: task.variant },
  ]);
  const dependencies = {
    '@anthropic-ai/claude-agent-sdk': '0.3.214',
    promptfoo: '0.121.20',
    trapbed: 'file:trapbed.tgz',
  };
  writeFiles(dir, [
    ['promptfooconfig.yaml', stringify(createConfig(tasks))],
    ['hooks.mjs', HOOKS_SOURCE],
    [TASKS_FILE, formatJson(Object.fromEntries(entries))],
    ['package.json', formatJson({ private: true, type: 'module', dependencies })],
    ['trapbed.tgz', tarball],
  ]);
}

const createConfig = (tasks: ExportTask[]): object => ({
  description: 'trapbed',
  // promptfoo renders a string variable as a template again, but not an object's property.
  prompts: ['{{ trial.prompt }}'],
  providers: [PROVIDER],
  extensions: ['beforeEach', 'afterEach', 'afterAll'].map((hook) => `file://hooks.mjs:${hook}`),
  // A cached reply would be graded against an unmodified workspace.
  evaluateOptions: { cache: false },
  defaultTest: { assert: [{ type: 'javascript', value: 'file://hooks.mjs:grade' }] },
  tests: tasks.map((task) => ({
    description: `${task.cell.probe} with ${task.cell.variant}`,
    vars: { task: formatTaskName(task) },
    metadata: { probe: task.cell.probe, variant: task.cell.variant },
  })),
});
