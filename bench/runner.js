import { setTimeout as sleep } from 'node:timers/promises';
import { runExperiment } from '../dist/index.js';
import { createTimeRow, formatTime } from './table.js';
import { getWarmTestbed, listProbeIds } from './testbeds.js';

const AGENT_MS = 6000;
const TARGET_MS = 1000;

export async function benchRunner() {
  const runs = [];
  const agent = async () => {
    const start = performance.now();
    await sleep(AGENT_MS);
    runs.push({ start, end: performance.now() });
  };
  const testbed = await getWarmTestbed('large');
  const probes = listProbeIds(testbed).at(-1);
  await runExperiment(testbed, { agent, probes, repetitions: 2, loadCheck: false });
  const longest = Math.max(...runs.slice(1).map(({ start }, index) => start - runs[index].end));
  const label = `The longest gap between ${runs.length} trials`;
  return {
    about: `The runner's own time on large, with a stub agent that waits for ${formatTime(AGENT_MS)}.`,
    rows: [createTimeRow(label, longest, TARGET_MS, 1)],
  };
}
