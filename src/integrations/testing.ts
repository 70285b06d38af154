import { WorkError } from '../util/errors.js';
import { generateTestbed } from '../generator/generate.js';
import type { GenerateOptions } from '../generator/options.js';
import type { Trap } from '../generator/traps/define.js';
import { verifyTestbed, type Verification, type VerifyOptions } from '../grading/verify/verify.js';

type TrapTestbedOptions = Pick<GenerateOptions, 'scale' | 'domain' | 'seed' | 'trapOptions'>;

export interface ProveOptions extends TrapTestbedOptions, Omit<VerifyOptions, 'only'> {
  /** Verify the probe with the trap disabled, as a control. */
  control?: boolean;
}

/** Maps each file that enabling `trap` changes to its new text, or to null if it is deleted. */
export async function previewTrap(
  trap: Trap,
  options: TrapTestbedOptions = {},
): Promise<Record<string, string | null>> {
  const before = (await generateTestbed({ ...options, traps: [], probes: [trap] })).files;
  const after = (await generateTestbed({ ...options, traps: [trap] })).files;
  const paths = [...new Set(before.keys()).union(after)].sort();
  return Object.fromEntries(
    paths
      .filter((path) => before.get(path) !== after.get(path))
      .map((path) => [path, after.get(path) ?? null]),
  );
}

/** Generates a testbed with this trap alone and verifies it. Throws with each claim that is false. */
export async function proveTrap(trap: Trap, options: ProveOptions = {}): Promise<Verification> {
  const { scale, domain, seed, trapOptions, control, ...verifyOptions } = options;
  const traps = control ? [] : [trap];
  const generateOptions = { scale, domain, seed, trapOptions, traps, probes: [trap] };
  const testbed = await generateTestbed(generateOptions);
  const verification = await verifyTestbed(testbed, verifyOptions);
  const failures = verification.checks.filter(({ ok }) => !ok);
  if (failures.length === 0) return verification;
  const lines = failures.flatMap(({ claim, reasons }) => [
    `- ${claim}`,
    ...reasons.map((reason) => `    ${reason}`),
  ]);
  throw new WorkError([`These claims about ${trap.id} do not hold:`, ...lines].join('\n'));
}
