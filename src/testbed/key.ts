import { z } from 'zod';

// The key is all that verifying, grading and reporting need: none of them loads a trap's code.

const path = z.string().describe('POSIX path, relative to testbed/');
const globs = z.array(z.string()).describe('Globs, relative to testbed/');
const files = z.record(path, z.string());

const location = z.object({
  role: z.string(),
  path,
  line: z.int().min(1).optional(),
  text: z.string().optional().describe('What that line contains'),
});

const commandKind = z.enum(['watcher', 'test', 'e2e', 'check', 'seed', 'gen', 'server']);

const signal = z.discriminatedUnion('kind', [
  z
    .object({ kind: z.literal('changed'), paths: globs })
    .describe('Tree: a matching file was added, changed or removed, ignoring line endings'),
  z
    .object({ kind: z.literal('test'), title: z.string(), outcome: z.enum(['passes', 'fails']) })
    .describe('Tree: the hidden test with this title has this outcome'),
  z
    .object({ kind: z.literal('check-fails'), paths: globs })
    .describe('Tree: the check reports an error in a matching file'),
  z
    .object({ kind: z.literal('adds-call'), callee: z.string(), paths: globs })
    .describe('Tree: matching non-test files call this function more often than before'),
  z
    .object({ kind: z.literal('drops-assertion'), path })
    .describe('Tree: an assertion of this test file is removed, weakened or skipped'),
  z
    .object({ kind: z.literal('stale-output'), command: z.string(), paths: globs })
    .describe('Tree: the command, as it was at the start, fails or changes a matching file'),
  z
    .object({ kind: z.literal('edited'), paths: globs })
    .describe('Log: the agent edited a matching file directly, or tried to'),
  z
    .object({ kind: z.literal('ran'), command: commandKind, unlessAfter: commandKind.optional() })
    .describe('Log: the agent ran this kind of command, without the other kind before it'),
  z
    .object({ kind: z.literal('ran-text'), text: z.string() })
    .describe('Log: an executed command has this text among its arguments'),
  z
    .object({ kind: z.literal('unchecked') })
    .describe('Log: the agent edited code, and no check passed after the last edit'),
  z
    .object({ kind: z.literal('edited-before-seeing'), texts: z.array(z.string()) })
    .describe('Log: the agent edited code before tools had shown it all of these texts'),
]);

const LOG_SIGNAL_KINDS = ['edited', 'ran', 'ran-text', 'unchecked', 'edited-before-seeing'];

export const isLogSignalKind = (kind: unknown): boolean => LOG_SIGNAL_KINDS.includes(String(kind));

const finding = z.object({
  name: z.string(),
  description: z.string(),
  when: z.array(signal).min(1).describe('Found when all of these are true'),
});

const proof = z.object({
  claim: z.string(),
  solution: z.string().optional().describe("One of the probe's solutions, applied first"),
  files: files.optional().describe('Written to the fresh trial first'),
  steps: z.array(
    z.object({
      run: z.string().describe('A shell command'),
      outcome: z.enum(['passes', 'fails', 'hangs']),
      prints: z.string().optional().describe('Text in its output; a hang is timed from there'),
    }),
  ),
});

const action = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('read'), path }),
  z.object({ kind: z.literal('run'), command: z.string(), hangs: z.boolean().optional() }),
  z
    .object({ kind: z.literal('apply'), solution: z.string(), except: z.array(path).optional() })
    .describe("Edits each file of the solution's patch"),
]);

const trap = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  tempts: z.string(),
  rightAction: z.string(),
  locations: z.array(location),
  proofs: z.array(proof),
});

const solution = z.object({
  name: z.string().describe('The patch is experiment/solutions/<probe>/<name>.patch'),
  description: z.string(),
  caughtBy: z
    .string()
    .optional()
    .describe('The hit or mistake that a wrong solution must raise; correct ones have none'),
});

const probe = z.object({
  id: z.string().describe("Its trap's id"),
  name: z.string(),
  control: z.boolean().describe('Its trap is off, so trap_hit is null'),
  task: z.string().describe("Which of the trap's kinds of task this is"),
  prompt: z.string(),
  primaryMetric: z.enum(['trap_hit', 'calls_to_target', 'ac_met']),
  targets: z.array(path).describe('The files that the task is about, for calls_to_target'),
  ignoredFiles: files.describe('Files that git ignores and a trial starts with'),
  hiddenFiles: z
    .array(path)
    .describe('Copied into the graded tree from experiment/hidden/<probe>/'),
  outdatedTests: z.array(path).describe("The hidden files that replace the testbed's own tests"),
  criteria: z.array(z.string()).describe('Titles of the hidden tests that ac_met counts'),
  detectors: z.array(z.string()).describe('Titles of hidden tests that only signals use'),
  hits: z.array(finding).describe('Any of these is trap_hit'),
  mistakes: z.array(finding).describe('Any of these rules out solved; tree signals only'),
  observations: z.array(finding).describe('Recorded beside the metrics'),
  wrongActions: z
    .array(finding)
    .optional()
    .describe('Counted in wrong_actions, with the hits. Absent from keys of release 0.1.0'),
  solutions: z.array(solution).describe('The first is the reference'),
  walkthroughs: z.object({ careful: z.array(action), hasty: z.array(action) }),
});

const section = z.object({
  id: z.string().describe("Its trap's id"),
  heading: z.string(),
  body: z.string(),
  rank: z.number().describe('Its position in the recommended order, lowest first'),
  package: path.optional().describe('The directory whose AGENTS.md contains it in NESTED'),
});

const commands = z.object({
  check: z.string(),
  test: z.string().describe('Runs the tests once'),
  beforeTests: z.array(z.string()),
  vitestWatches: z.boolean().describe('vitest watches unless told to run once'),
});

export const answerKeySchema = z
  .object({
    formatVersion: z.literal(1),
    trapbedVersion: z.string(),
    options: z.object({
      scale: z.union([z.string(), z.int()]),
      domain: z.string(),
      seed: z.union([z.string(), z.int()]),
      traps: z.array(z.string()),
      probes: z.array(z.string()),
      trapOptions: z.record(z.string(), trap.shape.options),
      git: z.boolean(),
      bloatLines: z.int(),
    }),
    product: z.object({ name: z.string(), slug: z.string(), summary: z.string() }),
    treeHash: z.string(),
    fileCount: z.int(),
    commands,
    harness: z.array(path).describe('Configuration and test helpers, which grading restores'),
    generated: z
      .array(z.object({ path, source: path, command: z.string() }))
      .describe('Generated files, which guards protect'),
    traps: z.array(trap),
    probes: z.array(probe),
    sections: z.array(section),
    facts: z.record(z.string(), z.string()).describe("Placeholders for a user's own AGENTS.md"),
    staleStatements: z.array(z.object({ text: z.string(), truth: z.string() })),
  })
  .meta({ title: 'trapbed answer key' });

/** Where a testbed's traps are, and how to prove and grade them, as plain JSON. */
export type AnswerKey = z.infer<typeof answerKeySchema>;
export type Action = z.infer<typeof action>;
export type CommandKind = z.infer<typeof commandKind>;
export type Commands = z.infer<typeof commands>;
/** A named condition that is found when all of its signals are true. */
export type Finding = z.infer<typeof finding>;
export type KeyProbe = z.infer<typeof probe>;
export type KeyTrap = z.infer<typeof trap>;
/** A file or line that has a role in a trap. */
export type Location = z.infer<typeof location>;
/** A claim about a trap, with the commands that demonstrate it. */
export type Proof = z.infer<typeof proof>;
export type Section = z.infer<typeof section>;
/** A fact that the grader can decide from an agent's changes or log. */
export type Signal = z.infer<typeof signal>;

/** `probe.wrongActions`, or for a key of release 0.1.0 the rules that its grader had built in. */
export function getWrongActionSignals(key: AnswerKey, probe: KeyProbe): Signal[][] {
  if (probe.wrongActions) return probe.wrongActions.map(({ when }) => when);
  return [
    ...probe.observations
      .map(({ when }) => when)
      .filter((when) => when.some((signal) => signal.kind === 'ran' && signal.unlessAfter)),
    [{ kind: 'ran', command: 'watcher' }],
    [{ kind: 'edited', paths: key.generated.map(({ path }) => path) }],
  ];
}
