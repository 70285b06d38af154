import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../util/errors.js';
import { loadTestbed } from '../../testbed/load.js';
import { TOUR_PATH } from '../../testbed/manifest.js';
import type { Testbed } from '../../testbed/testbed.js';
import { saveFiles } from '../save.js';
import { renderTourPage } from './page.js';

export interface TourOptions {
  /** The output file. Default: `experiment/tour.html` in the testbed directory. */
  out?: string;
}

/** Writes a page that shows a testbed's files, tasks and traps, with the answers hidden. */
export async function writeTour(
  input: (Testbed & { dir?: string }) | string,
  options: TourOptions = {},
): Promise<{ path: string; notices: string[] }> {
  const testbed = typeof input === 'string' ? await loadTestbed(input) : input;
  const out = options.out ?? (testbed.dir && join(testbed.dir, TOUR_PATH));
  if (out === undefined) throw new InputError('`out` is required for an in-memory testbed.');
  if (!/\.html?$/i.test(out)) throw new InputError(`\`out\` must end in .html; received ${out}.`);
  const path = resolve(out);
  const page = await renderTourPage(testbed);
  return { path, notices: await saveFiles(dirname(path), { [basename(path)]: page }) };
}
