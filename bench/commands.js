import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as trapbed from '../dist/index.js';
import { runCli, createTempPath, measureAll, ROOT, measureTime } from './measure.js';
import { formatMegabytes, formatTime } from './table.js';
import { getWarmTestbed, listProbeIds, withSolvedTrial } from './testbeds.js';

const LOG = join(ROOT, 'src/grading/transcript/fixtures/recorded/claude-edit.jsonl');

const runCliJson = async (...args) => JSON.parse((await runCli(...args, '--json')).stdout);

async function compareApiAndCli(label, api, command) {
  const times = await measureAll({ api, command }, { rounds: 1 });
  return [label, formatTime(times.api.ms), formatTime(times.command.ms)];
}

async function benchPrepare(testbed, scale) {
  const probe = listProbeIds(testbed)[0];
  const api = await measureTime(() => trapbed.prepareTrial(testbed, { probe }));
  await api.result.remove();
  const command = await measureTime(() => runCliJson('prepare', testbed.dir, '--probe', probe));
  await runCli('clean', command.result.workspace);
  return [`\`prepare\`, ${scale}`, formatTime(api.ms), formatTime(command.ms)];
}

async function benchGrade(testbed) {
  const probe = listProbeIds(testbed).at(-1);
  const api = await withSolvedTrial(testbed, probe, (workspace) =>
    measureTime(() => trapbed.gradeTrial(testbed, { probe, workspace })),
  );
  const command = await withSolvedTrial(testbed, probe, (workspace) =>
    measureTime(() => runCliJson('grade', testbed.dir, '--probe', probe, '--workspace', workspace)),
  );
  return { row: ['`grade`, small', formatTime(api.ms), formatTime(command.ms)], grade: api.result };
}

/** A recorded log, with its steps repeated under new ids. */
function benchTranscript(repeats) {
  const lines = readFileSync(LOG, 'utf8').trimEnd().split('\n');
  const steps = lines.slice(1, -1).join('\n');
  const copies = Array.from({ length: repeats }, (_, n) =>
    steps.replace(/"(id|tool_use_id|uuid)":"/g, `$&${n}`),
  );
  const [file, text] = [createTempPath(), [lines[0], ...copies, lines.at(-1), ''].join('\n')];
  writeFileSync(file, text);
  return compareApiAndCli(
    `\`transcript\`, ${repeats === 1 ? 'a short log' : formatMegabytes(text.length)}`,
    () => trapbed.readTranscript(file),
    () => runCli('transcript', file),
  );
}

/** Records `grade` until there are `count` trials, then times the report. */
async function benchReport(testbed, grade, count) {
  const transcript = await trapbed.readTranscript(LOG);
  for (let index = (await trapbed.readResults(testbed.dir)).length; index < count; index++) {
    const variant = ['S0-blank', 'FULL'][index % 2];
    await trapbed.recordTrial(testbed, { grade, transcript, variant, diff: '' });
  }
  return compareApiAndCli(
    `\`report\`, ${count} trials`,
    () => trapbed.writeReport(testbed.dir, { out: createTempPath() }),
    () => runCli('report', testbed.dir, '--out', createTempPath()),
  );
}

const benchExport = ({ dir }, scale) =>
  compareApiAndCli(
    `\`export\` to Harbor, ${scale}`,
    () => trapbed.exportTasks(dir, { format: 'harbor', out: createTempPath() }),
    () => runCli('export', dir, '--format', 'harbor', '--out', createTempPath()),
  );

export async function benchCommands() {
  const [small, large] = [await getWarmTestbed('small'), await getWarmTestbed('large')];
  const graded = await benchGrade(small);
  return {
    about: 'These have no peer. The API is warm; the command is a new process.',
    headers: ['Work', 'API', 'Command'],
    rows: [
      await benchPrepare(small, 'small'),
      await benchPrepare(large, 'large'),
      graded.row,
      await benchTranscript(1),
      await benchTranscript(1000),
      await benchReport(small, graded.grade, 10),
      await benchReport(small, graded.grade, 200),
      await benchExport(small, 'small'),
      await benchExport(large, 'large'),
    ],
  };
}
