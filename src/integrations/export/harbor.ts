import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { stringifyTOML } from 'confbox/toml';
import { assertDefined } from '../../util/errors.js';
import { writeFiles } from '../../util/files.js';
import { quoteShellWord } from '../../grading/transcript/tools.js';
import { getKitFile } from '../../testbed/solutions.js';
import {
  GRADER_MANIFEST,
  INSTALL_FLAGS,
  packKey,
  PNPM_SPEC,
  createStartFiles,
  createVariantFiles,
} from './payload.js';
import { GRADER_OUTPUT_FILE } from './grader-output.js';
import { type ExportJob, toSlug, type ExportTask, formatTaskName } from './task.js';

const TOOLS_DIR = '/opt/tools';

export async function writeHarbor({ dir, tasks, tarball, onTaskDone }: ExportJob): Promise<void> {
  for (const task of tasks) {
    const { testbed, probe, condition } = task;
    const taskDir = join(dir, formatTaskName(task));
    const workspace = `/workspace/${toSlug(testbed.answerKey.product.slug)}`;
    const reference = assertDefined(probe.solutions[0], 'a reference solution').name;
    const scripts = Object.entries({
      'solution/solve.sh': `#!/bin/bash\nset -eu\ncd ${workspace}\ngit apply /solution/reference.patch\n`,
      'tests/test.sh': renderTestScript(workspace),
    });
    writeFiles(taskDir, [
      ['instruction.md', condition.preamble + probe.prompt],
      ['task.toml', renderTaskToml(task)],
      ['environment/Dockerfile', renderDockerfile(workspace)],
      ['environment/tools.json', GRADER_MANIFEST],
      ...(await createStartFiles('environment/start', task)),
      ...createVariantFiles('environment/start', task),
      ['solution/reference.patch', getKitFile(testbed, `solutions/${probe.id}/${reference}.patch`)],
      ['tests/key.json.gz', packKey(task)],
      ['tests/trapbed.tgz', tarball],
      ...scripts,
    ]);
    for (const [path] of scripts) chmodSync(join(taskDir, path), 0o755);
    onTaskDone(task);
  }
}

function renderTaskToml(task: ExportTask): string {
  const { treeHash, trapbedVersion, options, product } = task.testbed.answerKey;
  const { probe, variant, delivery } = task.cell;
  return stringifyTOML({
    schema_version: '1.1',
    task: {
      name: `trapbed/${formatTaskName(task)}`,
      description: `Probe ${probe} in ${product.name}, with the variant ${variant}`,
      keywords: ['trapbed', 'typescript'],
    },
    metadata: {
      ...{ probe, variant, delivery, tree_hash: treeHash, trapbed_version: trapbedVersion },
      ...{ domain: options.domain, scale: options.scale, seed: options.seed },
    },
    agent: { timeout_sec: 900 },
    verifier: { timeout_sec: 900 },
    environment: { build_timeout_sec: 900, cpus: 2, memory_mb: 4096, storage_mb: 10_240 },
  });
}

/**
 * The layers before `start` are the same in every task, so they are built once. The grader gets its
 * own copy of Node, because Harbor installs an older one for some agents.
 */
const renderDockerfile = (workspace: string): string => `FROM node:26-bookworm
COPY tools.json ${TOOLS_DIR}/package.json
RUN npm install --global ${PNPM_SPEC} && cd ${TOOLS_DIR} && npm install ${INSTALL_FLAGS.join(' ')}
RUN mkdir ${TOOLS_DIR}/bin && cp "$(command -v node)" ${TOOLS_DIR}/bin/node
WORKDIR ${workspace}
COPY start /opt/start
RUN sh /opt/start/restore.sh && rm -r /opt/start
`;

const renderTestScript = (workspace: string): string => `#!/bin/bash
set -eu
# If grading fails there is no reward, and Harbor reports an error rather than a score.
mkdir -p /logs/verifier
rm -rf /logs/verifier/{reward.json,reward.txt,${GRADER_OUTPUT_FILE}}
grader=$(mktemp -d)
tar -xzf /tests/trapbed.tgz -C "$grader" --strip-components=1
ln -s ${TOOLS_DIR}/node_modules "$grader/node_modules"
cd "$grader"
TRAPBED_CACHE_DIR="$grader/cache" ${TOOLS_DIR}/bin/node dist/grader.js --key /tests/key.json.gz \\
  --workspace ${quoteShellWord(workspace)} --log /logs/agent/trajectory.json \\
  --out /logs/verifier/${GRADER_OUTPUT_FILE} --reward /logs/verifier/reward.json
`;
