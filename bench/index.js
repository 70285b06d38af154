// npm run bench [-- SECTION...]
import { readFileSync, rmSync } from 'node:fs';
import { cpus, loadavg, totalmem, type } from 'node:os';
import { benchCommands } from './commands.js';
import { benchProcess, benchInMemory, benchStartup } from './generate.js';
import { TEMP_DIR, measureTime } from './measure.js';
import { benchRunner } from './runner.js';
import { benchLoop, benchSize } from './size.js';
import { COMPARISON_HEADERS, formatTable, formatTime } from './table.js';
import { benchTrials, benchVerify, benchVerifyCapped } from './trials.js';
import { benchWrite } from './write.js';

const SECTIONS = {
  start: ['Start-up', benchStartup],
  generate: ['Generating in memory', benchInMemory],
  process: ['Generating as a process', benchProcess],
  write: ['Writing', benchWrite],
  size: ['The largest testbed', benchSize],
  loop: ['Many testbeds', benchLoop],
  trials: ['Preparing and grading', benchTrials],
  runner: ['Between trials', benchRunner],
  verify: ['Verifying', benchVerifyCapped],
  commands: ['Other commands', benchCommands],
  'verify-all': ['Verifying, against every proof', benchVerify],
};
// `verify-all` takes minutes.
const DEFAULT_SECTIONS = Object.keys(SECTIONS).filter((name) => name !== 'verify-all');

function describeMachine() {
  const { dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url)));
  const peers = Object.entries(dependencies).map(([name, version]) => `\`${name}\` ${version}`);
  return [
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()},`,
    `Node ${process.version}, load ${loadavg()[0].toFixed(1)} at the start. Peers: ${peers.join(' and ')}.`,
  ].join(' ');
}

/** A failed section does not stop the others. */
async function runSection(name) {
  const [title, run] = SECTIONS[name];
  try {
    const { ms, result } = await measureTime(run);
    const { about, headers = COMPARISON_HEADERS, rows } = result;
    console.log(`\n### ${title}\n\n${about}\n\n${formatTable(headers, rows)}`);
    console.error(`(${name} took ${formatTime(ms)})`);
  } catch (error) {
    console.error(`The section ${name} failed.`, error);
    process.exitCode = 1;
  }
}

const requested = process.argv.slice(2);
const unknown = requested.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`Unknown section "${unknown}". Valid: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exitCode = 2;
} else {
  console.log(describeMachine());
  for (const name of requested.length > 0 ? requested : DEFAULT_SECTIONS) await runSection(name);
}
rmSync(TEMP_DIR, { recursive: true });
