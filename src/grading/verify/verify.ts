import { mapConcurrently } from '../../util/promises.js';
import { getByName, EditedMasterError, InputError } from '../../util/errors.js';
import { type Executor, type ExecutorOptions, withExecutor } from '../grade/tree/executor.js';
import { toTestbed } from '../../testbed/load.js';
import type { Testbed } from '../../testbed/testbed.js';
import { getTestbedDir } from '../../testbed/probes.js';
import type { Claim } from './claim.js';
import { createHealthClaim, runProof } from './proofs.js';
import * as staticClaims from './static-claims.js';
import { createSolutionClaims, createUntouchedClaim } from './solutions.js';

const MAX_REASONS = 10;

/** For `verifyTestbed`. */
export interface VerifyOptions extends ExecutorOptions {
  /** Verify only these traps and probes, and skip the claims about the whole testbed. */
  only?: readonly string[] | undefined;
}

export interface VerifiedClaim {
  /** The trap or probe, or null for the testbed as a whole. */
  id: string | null;
  claim: string;
  ok: boolean;
  /** Why the claim is false. */
  reasons: string[];
}

/** Each claim that was checked, and whether all are true. */
export interface Verification {
  ok: boolean;
  checks: VerifiedClaim[];
}

export async function verifyTestbed(
  source: Testbed | string,
  options: VerifyOptions = {},
): Promise<Verification> {
  try {
    return await verifyClaims(await toTestbed(source), options);
  } catch (error) {
    // Loading rejects an edited master copy, which is reported here as a failed claim.
    if (!(error instanceof EditedMasterError)) throw error;
    const claim = staticClaims.HASH_CLAIM;
    return { ok: false, checks: [{ id: null, claim, ok: false, reasons: [error.message] }] };
  }
}

async function verifyClaims(input: Testbed, options: VerifyOptions): Promise<Verification> {
  const { traps, probes } = input.answerKey;
  const known = [...new Set([...traps, ...probes].map(({ id }) => id))];
  const ids = options.only?.map((id) => getByName('trap or probe', id, known));
  if (ids?.length === 0)
    throw new InputError('`only` must list at least one trap or probe; received [].');

  return withExecutor(input, { ...options, isTrusted: true }, async (executor) => {
    const testbed = await ensureOnDisk(input, executor);
    const selected = probes.filter(({ id }) => ids?.includes(id) ?? true);
    const solutions = createSolutionClaims(executor, selected);
    // Started early, to overlap with the other claims. The solution claims report its errors.
    const checking = solutions.runCheck().catch(() => {});
    const claims: Claim[] = [];
    if (!ids) {
      claims.push(staticClaims.createHashClaim(testbed), createHealthClaim(testbed, options));
      claims.push(staticClaims.createLeaksClaim(testbed, executor));
      if (probes.length > 0) claims.push(staticClaims.createPatchesClaim(testbed, executor));
    }
    for (const id of new Set(ids ?? known)) {
      const trap = traps.find((entry) => entry.id === id);
      const probe = probes.find((entry) => entry.id === id);
      if (trap) claims.push(staticClaims.createLocationsClaim(testbed, trap));
      for (const proof of trap?.proofs ?? []) {
        const findViolations = (): Promise<string[]> =>
          runProof(testbed, id, proof, options, executor.install);
        claims.push({ id, text: proof.claim, findViolations });
      }
      if (probe) claims.push(createUntouchedClaim(executor, probe));
    }
    claims.push(...solutions.claims);
    let done = 0;
    const checks = await mapConcurrently(claims, async (claim) => {
      options.signal?.throwIfAborted();
      const check = await evaluateClaim(claim);
      const message = claim.id ? `${claim.id}: ${claim.text}` : claim.text;
      options.onProgress?.({ message, ok: check.ok, done: ++done, total: claims.length });
      return check;
    }).finally(() => checking);
    return { ok: checks.every(({ ok }) => ok), checks };
  });
}

/** Writes an in-memory testbed once, so that each working copy does not regenerate the history. */
async function ensureOnDisk(testbed: Testbed, executor: Executor): Promise<Testbed> {
  if (getTestbedDir(testbed) || !testbed.answerKey.options.git) return testbed;
  const { dir } = await testbed.write(executor.createDirectory());
  return Object.assign({ ...testbed }, { dir });
}

async function evaluateClaim({ id, text, findViolations }: Claim): Promise<VerifiedClaim> {
  let reasons: string[];
  try {
    reasons = await findViolations();
  } catch (error) {
    // A patch that is missing or does not apply fails this claim only.
    if (!(error instanceof InputError)) throw error;
    reasons = [error.message];
  }
  return { id, claim: text, ok: reasons.length === 0, reasons: reasons.slice(0, MAX_REASONS) };
}
