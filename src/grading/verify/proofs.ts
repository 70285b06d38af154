import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Proof } from '../../testbed/key.js';
import { writeFiles } from '../../util/files.js';
import { type ExecutorOptions, resolveTimeout } from '../grade/tree/executor.js';
import type { Testbed } from '../../testbed/testbed.js';
import { createEnvironment, type CommandResult, runCommand } from '../../runtime/sandbox/index.js';
import type { Install } from '../../runtime/install.js';
import { createWorkingCopy } from '../trial/prepare.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { Claim } from './claim.js';

type ProofStep = Proof['steps'][number];

const HANG_AFTER_TEXT_MS = 3000;
const HANG_WITHOUT_TEXT_MS = 20_000;
const OUTCOMES = { passed: 'passes', failed: 'fails', 'timed-out': 'hangs' } as const;

/** The grader runs only affected tests, which is sound only if all tests pass at the start. */
export function createHealthClaim(testbed: Testbed, options: ExecutorOptions): Claim {
  const { check, beforeTests, test } = testbed.answerKey.commands;
  const commands = [check, ...beforeTests, test];
  const claim = `A fresh trial passes ${commands.join(', ')}`;
  const steps = commands.map((run): ProofStep => ({ run, outcome: 'passes' }));
  const findViolations = (): Promise<string[]> =>
    runProof(testbed, null, { claim, steps }, options);
  return { id: null, text: claim, findViolations };
}

/** Lists why `proof` fails. A sandbox mounts `cachedInstall`, which is faster than a copy. */
export async function runProof(
  testbed: Testbed,
  id: string | null,
  proof: Proof,
  options: ExecutorOptions,
  cachedInstall?: Install,
): Promise<string[]> {
  const install = options.sandbox === false ? undefined : cachedInstall;
  const probe = testbed.answerKey.probes.find((entry) => entry.id === id);
  const solution = proof.solution ? getSolutionFiles(testbed, id ?? '', proof.solution) : [];
  await using copy = await createWorkingCopy(testbed, probe, options, install);
  for (const [path, text] of [...solution, ...Object.entries(proof.files ?? {})]) {
    if (text === null) await rm(join(copy.workspace, path));
    else writeFiles(copy.workspace, [[path, text]]);
  }
  const home = join(copy.lease.folder, '.home');
  writeFiles(home, [['.keep', '']]);
  for (const step of proof.steps) {
    const expectsHang = step.outcome === 'hangs';
    const result = await runCommand({
      command: step.run,
      cwd: copy.workspace,
      env: {
        ...createEnvironment({ home, path: copy.path }),
        TMPDIR: home,
        ...(install && { NODE_COMPILE_CACHE: install.compileCache }),
      },
      timeoutMs:
        expectsHang && !step.prints ? HANG_WITHOUT_TEXT_MS : resolveTimeout(options) * 1000,
      ...(expectsHang && { until: step.prints, graceMs: HANG_AFTER_TEXT_MS }),
      signal: options.signal,
      sandbox: options.sandbox !== false && {
        writable: [copy.workspace, home],
        readable: install ? [install.store, install.tools, install.compileCache] : [copy.path],
        network: 'none',
      },
    });
    const mismatch = findMismatch(step, result);
    if (mismatch)
      return [`\`${step.run}\` ${mismatch}\n${result.output.trim().slice(-1500)}`.trim()];
  }
  return [];
}

function findMismatch(step: ProofStep, { outcome, output }: CommandResult): string | undefined {
  if (OUTCOMES[outcome] !== step.outcome) {
    return `${OUTCOMES[outcome]}, but the key says that it ${step.outcome}`;
  }
  if (step.prints && !output.includes(step.prints)) return `does not print "${step.prints}"`;
  return undefined;
}
