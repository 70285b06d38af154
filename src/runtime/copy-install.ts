import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { WorkError } from '../util/errors.js';
import { awaitAll } from '../util/promises.js';
import type { InstallPaths } from './install.js';

// Copying thousands of small files is CPU-bound, so it is split over several processes.
const PROCESS_COUNT = 4;

/** Copies the files, because hard links would expose one agent's edits to every other trial. */
export async function copyInstall(from: InstallPaths, to: InstallPaths): Promise<void> {
  await mkdir(to.store, { recursive: true });
  const packages = (await readdir(from.store)).map((name) => join(from.store, name));
  const batches = Map.groupBy(packages, (_, index) => index % PROCESS_COUNT).values();
  const copies = batches.map((batch) => copyPaths(batch, to.store));
  await awaitAll([copyPaths([from.tools], to.tools), ...copies]);
}

async function copyPaths(sources: string[], target: string): Promise<void> {
  const { failed, stderr, shortMessage } = await execa('cp', ['-RP', ...sources, target], {
    reject: false,
  });
  if (!failed) return;
  const [reason] = (stderr || String(shortMessage)).split('\n');
  throw new WorkError(`The dependencies could not be copied: ${reason}`);
}
