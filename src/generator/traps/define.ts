import type {
  AnswerKey,
  Commands,
  Finding,
  KeyProbe,
  KeyTrap,
  Location,
  Section,
} from '../../testbed/key.js';
import type { Blueprint, Module } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import type { FileFinder, Tree } from '../tree/layer.js';

export type OptionValue = string | number | boolean;
export type TrapOptions = Record<string, OptionValue>;

export interface OptionSpec<Value extends OptionValue> {
  description: string;
  default: Value | ((blueprint: Blueprint) => Value);
  /** The valid strings. */
  values?: readonly Value[];
  /** The valid numbers, inclusive. */
  range?: readonly [min: number, max: number];
}

/** Two disjoint sets of modules, the same whichever traps are enabled. */
export interface ModulePartition {
  /** Reserved for traps that move directories. At least two, in random order. */
  movable: readonly Module[];
  /** Tested modules of the first area that have a threshold rule. No trap moves them. */
  settled: readonly Module[];
}

export interface SiteContext<Options = Record<never, never>> {
  blueprint: Blueprint;
  /** This trap's own stream, the same whichever other traps are enabled. */
  random: Random;
  options: Options;
  /** False when only the probe is requested, as a control. */
  on: boolean;
  modules: ModulePartition;
}

/** The repository after every trap's changes. Paths are those from after all moves. */
export interface Repository extends FileFinder {
  files: ReadonlyMap<string, string>;
  commands: Commands;
  /** The shell commands that run all tests, or only those of the file at `path`. */
  testSteps(path?: string): string[];
  /** The first line after the imports that contains `text`. */
  locate(role: string, path: string, text: string): Location;
  /** Adds the imports for the `$names` in `text`, as for a file at `path`. */
  link(path: string, text: string): string;
}

/** Queues a solution's changes to the finished repository. */
export interface Revision extends Tree {
  /** Renders the repository from a changed blueprint before this solution's edits are applied. */
  replan(change: (blueprint: Blueprint) => Blueprint): void;
  /** `replan`, for one module. */
  replaceModule(module: Module): void;
  /** Excludes the file at `path` from the solution's patch. */
  keep(path: string): void;
}

export type SolutionSpec = KeyProbe['solutions'][number] & { revise(tree: Revision): void };

type FindingLists = 'mistakes' | 'observations' | 'wrongActions';
type TestLists = 'outdatedTests' | 'criteria' | 'detectors';

export interface ProbeSpec
  extends
    Pick<KeyProbe, 'task' | 'prompt' | 'targets' | 'hits' | 'walkthroughs'>,
    Partial<Pick<KeyProbe, FindingLists | TestLists | 'primaryMetric' | 'ignoredFiles'>> {
  /** Drafts of vitest files, by path. They must accept every correct solution. */
  hiddenTests: Record<string, string>;
  /** The first is the reference solution. */
  solutions: SolutionSpec[];
}

export interface SectionSpec extends Omit<Section, 'id'> {
  /** Puts the section last in FULL, as real files do, and first in BLOAT-CHECKLIST. */
  isChecklist?: boolean;
}

export interface TrapDescription extends Pick<
  KeyTrap,
  'tempts' | 'rightAction' | 'locations' | 'proofs'
> {
  /** The trap's section of AGENTS.md, which must reveal nothing about any other trap. */
  section?: SectionSpec;
  /** Placeholder values for a user's own AGENTS.md. */
  facts?: Record<string, string>;
}

export type StaleStatement = AnswerKey['staleStatements'][number];

export interface TrapMetadata<Options extends TrapOptions = Record<never, never>> {
  id: string;
  name: string;
  /** Increment it when results from before and after a change must not be pooled. */
  version: number;
  summary: string;
  /** The trap is a line of AGENTS.md, not a fault in the tree, so its probe is never a control. */
  inInstructions?: boolean;
  options?: { [Name in keyof Options]: OptionSpec<Options[Name]> };
}

/** One way to mislead an agent, and the task that tests it. Create one with `defineTrap`. */
export interface Trap<
  Site = unknown,
  Options extends TrapOptions = TrapOptions,
> extends TrapMetadata<Options> {
  /** Makes every random choice: the trap's location and its task. Other steps get the result. */
  site(context: SiteContext<Options>): Site;
  /** Edits the healthy repository. */
  apply(tree: Tree, site: Site): void;
  /** Edits that the probe's task needs, with the trap on or off, such as a bug to fix. */
  stage?(tree: Tree, site: Site): void;
  /** Overrides the repository's check and test commands. */
  commands?(site: Site): Partial<Commands>;
  /** Git-ignored files that trials of other probes start with, so that they avoid this trap. */
  ignoredFiles?(site: Site, repository: Repository): Record<string, string>;
  describe(site: Site, repository: Repository): TrapDescription;
  probe(site: Site, repository: Repository): ProbeSpec;
  /** Findings that count in the `wrong_actions` of every probe, with this trap on or off. */
  wrongActions?(repository: Repository): Finding[];
  /** False statements for the BLOAT variants, with this trap on or off. */
  staleStatements?(blueprint: Blueprint): StaleStatement[];
}

/** Infers a trap's types. The trap is validated when a testbed is generated with it. */
export function defineTrap<Site, Options extends TrapOptions = Record<never, never>>(
  trap: Trap<Site, Options>,
): Trap<Site, Options> {
  return trap;
}
