import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';

export const ROOT = resolve(import.meta.dirname, '..');
export const TEMP_DIR = mkdtempSync(join(tmpdir(), 'bench-'));

let pathCount = 0;
/** A path that does not exist yet. */
export const createTempPath = () => join(TEMP_DIR, String(pathCount++));
export const createSeed = () => randomInt(1e9);

export const runNode = (...args) => execa(process.execPath, args, { cwd: ROOT, stdin: 'ignore' });
export const runCli = (...args) => runNode('dist/cli.js', ...args);

export async function measureTime(run) {
  const start = performance.now();
  const result = await run();
  return { ms: performance.now() - start, result };
}

export const getMedian = (numbers) =>
  numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/**
 * Interleaves the candidates, so that system load affects them equally. Returns each one's median
 * time, and the medians of any `files` and `bytes` that it returns.
 */
export async function measureAll(candidates, { rounds, warmUps = 1 }) {
  const runs = Object.fromEntries(Object.keys(candidates).map((name) => [name, []]));
  for (let round = -warmUps; round < rounds; round++) {
    for (const [name, run] of Object.entries(candidates)) {
      const { ms, result } = await measureTime(run);
      if (round >= 0) runs[name].push({ ms, files: result?.files, bytes: result?.bytes });
    }
  }
  const getMedians = (samples) => ({
    ms: getMedian(samples.map(({ ms }) => ms)),
    files: getMedian(samples.map(({ files }) => files)),
    bytes: getMedian(samples.map(({ bytes }) => bytes)),
  });
  return Object.fromEntries(Object.entries(runs).map(([name, all]) => [name, getMedians(all)]));
}

/** The baseline for writing files. */
export function writeBaseline(dir, files) {
  const entries = Array.from(files, ([path, text]) => [join(dir, path), text]);
  const parents = new Set(entries.map(([path]) => dirname(path)));
  for (const parent of parents) mkdirSync(parent, { recursive: true });
  for (const [path, text] of entries) writeFileSync(path, text);
}

export const measureSize = (texts) => ({
  files: texts.length,
  bytes: texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0),
});
