import { createTempPath, createSeed, runNode, measureTime } from './measure.js';
import { checkMax, createTimeRow, formatMegabytes, formatTime } from './table.js';

/** Runs `script` in a child process, to isolate its memory usage. */
async function runIsolated(script, ...flags) {
  const code = `import { generateTestbed } from 'trapbed';\n${script}`;
  return JSON.parse((await runNode(...flags, '--input-type=module', '-e', code)).stdout);
}

function measureWrite(scale) {
  const options = JSON.stringify({ scale, seed: createSeed(), outDir: createTempPath() });
  return measureTime(() =>
    runIsolated(`await generateTestbed(${options});
      console.log(process.resourceUsage().maxRSS * 1024);`),
  );
}

export async function benchSize() {
  const [small, large] = [await measureWrite(500), await measureWrite(5000)];
  const peak = large.result;
  return {
    about: 'A new process that writes 5,000 files with their history.',
    rows: [
      createTimeRow('Time, against 500 files', large.ms, small.ms, 12),
      ['Peak memory of Node', formatMegabytes(peak), '1 GB', ...checkMax(1, peak / 1e9)],
    ],
  };
}

export async function benchLoop() {
  const { ms, result } = await measureTime(() =>
    runIsolated(
      `const heaps = [];
      for (let count = 1; count <= 1000; count++) {
        const testbed = await generateTestbed({ seed: ${createSeed()} + count });
        if (count % 20 === 0) testbed.kit;
        if (count !== 500 && count !== 1000) continue;
        gc();
        heaps.push(process.memoryUsage().heapUsed);
      }
      console.log(JSON.stringify(heaps));`,
      '--expose-gc',
    ),
  );
  const [early, late] = result;
  const label = 'Live heap at the end, against that halfway';
  return {
    about: `1,000 small testbeds in one process, which took ${formatTime(ms)}.`,
    rows: [[label, formatMegabytes(late), formatMegabytes(early), ...checkMax(1.1, late / early)]],
  };
}
