// The baseline: the same work with plain git and pnpm commands.
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { createTempPath, ROOT, writeBaseline } from './measure.js';

const PATH = join(ROOT, 'node_modules/.bin') + delimiter + process.env.PATH;
const HANG_TIMEOUT_MS = 3000;

const runShell = (cwd, command, options) =>
  execa(command, { cwd, shell: true, env: { PATH }, stdin: 'ignore', ...options });

export async function cloneAndInstall(testbed, probe, flag = '--offline') {
  const clone = createTempPath();
  await execa('git', ['clone', '--quiet', join(testbed.dir, 'testbed'), clone]);
  await runShell(clone, `pnpm install ${flag} --frozen-lockfile`);
  writeBaseline(clone, Object.entries(probe?.ignoredFiles ?? {}));
  return clone;
}

export function applySolution(testbed, probe, name, cwd) {
  const input = testbed.kit.get(`solutions/${probe.id}/${name}.patch`);
  return execa('git', ['apply'], { cwd, input });
}

async function runAll(clone, commands) {
  for (const command of commands) await runShell(clone, command, { reject: false });
}

export function runChecks({ answerKey }, clone) {
  const { check, beforeTests, test } = answerKey.commands;
  return runAll(clone, [check, ...beforeTests, test]);
}

function runHiddenFiles({ kit }, { id, hiddenFiles }, clone) {
  const files = hiddenFiles.map((path) => [path, kit.get(`hidden/${id}/${path}`)]);
  writeBaseline(clone, files);
  return runAll(clone, [`pnpm exec vitest run ${hiddenFiles.join(' ')}`]);
}

export async function gradeBaseline(testbed, probe, clone) {
  await runChecks(testbed, clone);
  await runHiddenFiles(testbed, probe, clone);
}

export async function runHiddenTests(testbed, probe, clone) {
  await runAll(clone, testbed.answerKey.commands.beforeTests);
  await runHiddenFiles(testbed, probe, clone);
}

/** Runs only the commands that detect the finding `caughtBy`. Reading a diff takes no time. */
export async function detectFinding(testbed, probe, caughtBy, clone) {
  const findings = [...probe.hits, ...probe.mistakes].filter(({ name }) => name === caughtBy);
  for (const { kind, command } of findings.flatMap(({ when }) => when)) {
    if (kind === 'test') await runHiddenTests(testbed, probe, clone);
    if (kind === 'check-fails') await runAll(clone, [testbed.answerKey.commands.check]);
    if (kind === 'stale-output') await runAll(clone, [command]);
  }
}

export async function runProof({ claim, files = {}, steps }, clone) {
  writeBaseline(clone, Object.entries(files));
  for (const { run, outcome } of steps) {
    const command = runShell(clone, run, { reject: false, detached: outcome === 'hangs' });
    const exited = command.then(({ failed }) => (failed ? 'fails' : 'passes'));
    const actual = await (outcome === 'hangs'
      ? Promise.race([exited, sleep(HANG_TIMEOUT_MS, 'hangs')])
      : exited);
    if (actual === 'hangs') process.kill(-command.pid, 'SIGKILL');
    if (actual !== outcome)
      throw new Error(`In the baseline, \`${run}\` ${actual}, against "${claim}".`);
  }
}
