import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { assertDefined } from '../../util/errors.js';
import { formatGrade } from '../../grading/grade/format.js';
import { gradeChanges } from '../../grading/grade/grade.js';
import { readChanges } from '../../grading/grade/read-changes.js';
import { scanWorkspace } from '../../grading/grade/workspace.js';
import { createTestbed } from '../../testbed/create.js';
import { getProbe, getInitialFiles } from '../../testbed/probes.js';
import { tryReadLog } from './log.js';
import type { GraderOutput } from './grader-output.js';

// The entry point that an export runs in the other harness's container, after the agent exits.

const STRING = { type: 'string' } as const;
const { values } = parseArgs({
  options: {
    key: STRING,
    workspace: STRING,
    log: STRING,
    out: STRING,
    reward: STRING,
    'harness-wrote': { ...STRING, multiple: true, default: [] },
  },
});
const getFlag = (name: 'key' | 'workspace' | 'log' | 'out'): string =>
  assertDefined(values[name], `--${name}`);

const keyJson = gunzipSync(readFileSync(getFlag('key'))).toString();
const { cell, answerKey, files, kit } = JSON.parse(keyJson);
const testbed = createTestbed({ answerKey, files: new Map(files), kit: () => new Map(kit) });
const workspace = getFlag('workspace');
mkdirSync(workspace, { recursive: true }); // The agent may have deleted it.

const isAgentChange = ({ path }: { path: string }): boolean =>
  !values['harness-wrote'].some((prefix) => `${path}/`.startsWith(`${prefix}/`));
const initialFiles = getInitialFiles(testbed, getProbe(testbed, cell.probe));
const changes = scanWorkspace(workspace, initialFiles).filter(isAgentChange);
// `readChanges` rejects a mostly deleted workspace as another testbed's, which it cannot be here.
const { committed } = await readChanges(testbed, cell.probe, workspace).catch(() => ({
  committed: null,
}));

const { transcript, note } = await tryReadLog(getFlag('log'));
const inputs = { changes, committed, transcript };
const grade = await gradeChanges(testbed, { ...inputs, probe: cell.probe, note, sandbox: false });
const output: GraderOutput = { cell, ...inputs, grade };
writeFileSync(getFlag('out'), JSON.stringify(output));
// One number only: Harbor counts a missing one as 0, and an unknown metric is not 0.
if (values.reward) writeFileSync(values.reward, JSON.stringify({ reward: Number(grade.solved) }));
console.log(formatGrade(grade));
