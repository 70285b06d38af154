import { applyPatch, parsePatch } from 'diff';
import { getByName, InputError } from '../util/errors.js';
import type { Testbed } from './testbed.js';
import { getProbe, getInitialFiles } from './probes.js';

const NO_FILE = '/dev/null';

/** Maps each path that solution `name` changes to its new text, or to null if it is deleted. */
export function getSolutionFiles(
  testbed: Testbed,
  probeId: string,
  name = 'reference',
): Map<string, string | null> {
  const probe = getProbe(testbed, probeId);
  const solution = getByName('solution', name, probe.solutions, (item) => item.name);
  const initialFiles = getInitialFiles(testbed, probe);
  const files = new Map<string, string | null>();
  const file = `solutions/${probe.id}/${solution.name}.patch`;
  for (const patch of parsePatch(getKitFile(testbed, file))) {
    const [from, to] = [patch.oldFileName, patch.newFileName].map((side) =>
      side === NO_FILE ? undefined : side?.replace(/^[ab]\//, ''),
    );
    const text = applyPatch((from && initialFiles.get(from)) ?? '', patch);
    if (text === false) throw new InputError(`experiment/${file} does not apply to ${from}.`);
    if (from && from !== to) files.set(from, null);
    if (to) files.set(to, text);
  }
  return files;
}

export function getKitFile(testbed: Testbed, path: string): string {
  const text = testbed.kit.get(path);
  if (text !== undefined) return text;
  throw new InputError(`experiment/${path} is missing. Generate the testbed again.`);
}
