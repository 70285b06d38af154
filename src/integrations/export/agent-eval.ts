import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type FileEntry, writeFiles } from '../../util/files.js';
import { formatJson } from '../../util/json.js';
import evalSource from './assets/EVAL.ts.txt?raw';
import install from './assets/install.sh?raw';
import {
  GRADER_MANIFEST,
  INSTALL_FLAGS,
  packKey,
  PNPM_SPEC,
  createStartFiles,
  createVariantFiles,
} from './payload.js';
import { type ExportJob, toSlug, getTestbedId, type ExportTask } from './task.js';

const START_DIR = '.start';

const getEvalName = ({ testbed, probe }: ExportTask): string =>
  `${probe.id}-${getTestbedId(testbed)}`;

export async function writeAgentEval(job: ExportJob): Promise<void> {
  const { dir, tasks, tarball, onTaskDone } = job;
  for (const task of tasks) {
    const evalDir = join(dir, 'evals', getEvalName(task));
    if (!existsSync(evalDir)) writeFiles(evalDir, await createEvalFiles(task, tarball));
    onTaskDone(task);
  }
  const devDependencies = { '@vercel/agent-eval': '~2.2.1' };
  writeFiles(dir, [
    ['package.json', formatJson({ private: true, type: 'module', devDependencies })],
    ['settings.ts', SETTINGS_SOURCE],
  ]);
  for (const [name, group] of Map.groupBy(tasks, ({ variant }) => variant.name)) {
    writeFiles(dir, [[`experiments/${toSlug(name)}.ts`, renderExperiment(group)]]);
  }
}

async function createEvalFiles(task: ExportTask, tarball: Buffer): Promise<FileEntry[]> {
  const postinstall = `sh ${START_DIR}/install.sh ${PNPM_SPEC}`;
  const payload = {
    installFlags: INSTALL_FLAGS,
    packageJson: JSON.parse(GRADER_MANIFEST),
    key: packKey(task).toString('base64'),
    trapbed: tarball.toString('base64'),
  };
  return [
    ['PROMPT.md', task.probe.prompt],
    ['EVAL.ts', `${evalSource}const PAYLOAD = ${formatJson(payload)}`],
    ['package.json', formatJson({ private: true, type: 'module', scripts: { postinstall } })],
    [`${START_DIR}/install.sh`, install],
    [`${START_DIR}/testbed`, getTestbedId(task.testbed)],
    ...(await createStartFiles(START_DIR, task)),
  ];
}

const SETTINGS_SOURCE = `import type { ExperimentConfig } from '@vercel/agent-eval';

// The settings of every experiment. Choose the agent and the model here.
export default {
  agent: 'claude-code',
  runs: 3,
  // Stopping at the first pass would bias the rates.
  earlyExit: false,
  timeout: 1800,
} satisfies ExperimentConfig;
`;

function renderExperiment(tasks: ExportTask[]): string {
  const byTestbed = tasks.map((task) => [
    getTestbedId(task.testbed),
    Object.fromEntries(createVariantFiles(START_DIR, task)),
  ]);
  const preamble = tasks[0]?.condition.preamble;
  return `import type { ExperimentConfig } from '@vercel/agent-eval';
import settings from '../settings.js';

const FILES: Record<string, Record<string, string>> = ${formatJson(Object.fromEntries(byTestbed))}
export default {
  ...settings,
  evals: ${JSON.stringify(tasks.map(getEvalName))},${preamble ? `\n  editPrompt: (prompt) => ${JSON.stringify(preamble)} + prompt,` : ''}
  async setup(sandbox) {
    await sandbox.writeFiles(FILES[await sandbox.readFile('${START_DIR}/testbed')]);
  },
} satisfies ExperimentConfig;
`;
}
