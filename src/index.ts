/**
 * Generates a monorepo with traps for coding agents, runs the experiment and scores it.
 *
 * ```ts
 * import { generateTestbed, runExperiment, writeReport } from 'trapbed';
 *
 * await generateTestbed({ traps: ['S3'], outDir: 'generated/demo' });
 * await runExperiment('generated/demo', { agent: 'hasty' });
 * await writeReport('generated/demo');
 * ```
 *
 * @module
 */
import { lazyLoad } from './util/lazy.js';

// Generate

/** Generates a testbed in memory, and writes it to `outDir` if that is set. */
export const generateTestbed = lazyLoad(
  async () => (await import('./generator/generate.js')).generateTestbed,
);
/** Loads a stored testbed. Throws if its files no longer match its answer key. */
export const loadTestbed = lazyLoad(async () => (await import('./testbed/load.js')).loadTestbed);
export { listCatalog, type Catalog } from './integrations/catalog.js';
export { InputError, WorkError } from './util/errors.js';
export type { AnswerKey, Location } from './testbed/key.js';
export type { GenerateOptions } from './generator/options.js';
export type { StoredTestbed, Testbed, WriteOptions } from './testbed/testbed.js';
export type { Progress } from './util/progress.js';

// Add your own traps and domains

export { defineTrap } from './generator/traps/define.js';
export { defineDomain } from './generator/domains/define.js';
export { field } from './generator/domains/fields.js';
export type { Config } from './integrations/catalog.js';
export type { Area, Domain, Entity, Field, Policy, Transition } from './generator/domains/types.js';
export type { Finding, Proof, Signal } from './testbed/key.js';
export type { Blueprint, Module } from './generator/plan/blueprint.js';
export type { Repository, Revision, Trap } from './generator/traps/define.js';
export type { Tree } from './generator/tree/layer.js';

// Verify, prepare and grade

/** Checks each claim of the answer key by running the testbed. */
export const verifyTestbed = lazyLoad(
  async () => (await import('./grading/verify/verify.js')).verifyTestbed,
);
/** Creates an isolated, installed working copy for a probe. Call `remove()` when it is graded. */
export const prepareTrial = lazyLoad(
  async () => (await import('./grading/trial/prepare.js')).prepareTrial,
);
/** An installed trial with its prompt and `grade()`, for any test runner. `await using` removes it. */
export const openTrial = lazyLoad(
  async () => (await import('./integrations/open-trial.js')).openTrial,
);
/** Removes prepared trials, except those that another process is using. */
export const removeTrials = lazyLoad(async () => (await import('./runtime/lease.js')).removeTrials);
/** Scores an agent's changes to a workspace, and its log. Does not modify the workspace. */
export const gradeTrial = lazyLoad(
  async () => (await import('./grading/grade/grade.js')).gradeTrial,
);
/** Reads an agent's changes as JSON, so that they can be graded after the workspace is removed. */
export const readChanges = lazyLoad(
  async () => (await import('./grading/grade/read-changes.js')).readChanges,
);
/** Scores the changes that `readChanges` returned. */
export const gradeChanges = lazyLoad(
  async () => (await import('./grading/grade/grade.js')).gradeChanges,
);
/** Parses an agent's log, in any supported format, into a list of steps. */
export const readTranscript = lazyLoad(
  async () => (await import('./grading/transcript/read.js')).readTranscript,
);
export type { OpenTrial, OpenTrialOptions } from './integrations/open-trial.js';
export type { Change } from './grading/grade/changes.js';
export type { GradeChangesOptions, GradeOptions } from './grading/grade/grade.js';
export type { Grade } from './grading/grade/metrics.js';
export type { TrialChanges } from './grading/grade/read-changes.js';
export type { StepLogEvent } from './grading/transcript/step-log.js';
export type { Step, Transcript } from './grading/transcript/steps.js';
export type { RemoveOptions } from './runtime/lease.js';
export type { PrepareOptions, Trial } from './grading/trial/prepare.js';
export type { Verification, VerifyOptions } from './grading/verify/verify.js';

// Run agents

/** Checks the setup for a testbed, or lists which instruction files agents load in a repository. */
export const doctor = lazyLoad(async () => (await import('./experiment/agents/doctor.js')).doctor);
/** Makes one small model call to check whether an agent loads AGENTS.md. */
export const checkLoading = lazyLoad(
  async () => (await import('./experiment/agents/load-check.js')).checkLoading,
);
/** Runs the matrix and stores each trial under its testbed. Calling it again resumes. */
export const runExperiment = lazyLoad(
  async () => (await import('./experiment/run/experiment.js')).runExperiment,
);
/** Grades the stored trials again from their logs and changes. No agent runs. */
export const regradeResults = lazyLoad(
  async () => (await import('./experiment/run/regrade.js')).regradeResults,
);
/** Reads every trial that is stored under a testbed's directory. */
export const readResults = lazyLoad(
  async () => (await import('./experiment/results/store.js')).readResults,
);
/** Grades a trial that was run manually, and stores it for the report. */
export const gradeAndRecord = lazyLoad(
  async () => (await import('./experiment/run/manual.js')).gradeAndRecord,
);
/** Stores a trial that is graded already. */
export const recordTrial = lazyLoad(
  async () => (await import('./experiment/results/manual.js')).recordTrial,
);
export type {
  Agent,
  AgentChoice,
  AgentEnding,
  AgentFunction,
  AgentRun,
  CommandAgent,
} from './experiment/agents/agent.js';
export type { Diagnosis, DoctorOptions } from './experiment/agents/doctor.js';
export type { LoadCheck, LoadCheckOptions } from './experiment/agents/load-check.js';
export type { TrialRecord } from './experiment/results/record.js';
export type { GradeAndRecordOptions } from './experiment/run/manual.js';
export type { ExperimentResult } from './experiment/run/experiment.js';
export type { ExperimentOptions } from './experiment/run/settings.js';

// Report and teach

/** Reads the results of one or more testbeds, and writes the verdicts, page, scorecard, CSV and JSON. */
export const writeReport = lazyLoad(async () => (await import('./report/report.js')).writeReport);
/** Tests whether later results are significantly worse than earlier ones. */
export const compareResults = lazyLoad(
  async () => (await import('./report/compare-results.js')).compareResults,
);
/** Writes a page of a testbed's files, tasks and traps, with the answers initially hidden. */
export const writeTour = lazyLoad(async () => (await import('./report/tour/tour.js')).writeTour);
/** Runs a scripted agent on each trap of a small testbed, with and without help, and reports. */
export const runDemo = lazyLoad(async () => (await import('./integrations/demo/demo.js')).runDemo);
export type { Demo, DemoOptions } from './integrations/demo/demo.js';
export type { Report } from './report/analyse.js';
export type { CompareOptions, ResultsComparison } from './report/compare.js';
export type { Verdict } from './report/verdicts.js';
export type { ReportOptions, WrittenReport } from './report/report.js';

// Suites and other harnesses

/** Plans many testbeds over seeds, domains and scales. Each is generated on demand. */
export const generateSuite = lazyLoad(
  async () => (await import('./generator/suite.js')).generateSuite,
);
/** Loads a suite's manifest. Each testbed is rebuilt on demand, and checked by hash. */
export const loadSuite = lazyLoad(async () => (await import('./generator/suite.js')).loadSuite);
/** Writes tasks for Harbor, agent-eval or promptfoo, by probe and variant. */
export const exportTasks = lazyLoad(
  async () => (await import('./integrations/export/export.js')).exportTasks,
);
/** Stores a Harbor job's trials under their testbeds, for the report. Calling it again adds the new ones. */
export const importResults = lazyLoad(
  async () => (await import('./integrations/export/import.js')).importResults,
);
/** The hooks and the assertion that a promptfoo export loads. */
export const promptfooHooks = lazyLoad(
  async () => (await import('./integrations/export/promptfoo-hooks.js')).promptfooHooks,
);
export type { Exported, ExportOptions } from './integrations/export/export.js';
export type { Imported, ImportOptions } from './integrations/export/import.js';
export type { LoadSuiteOptions, Suite, SuiteMember, SuiteOptions } from './generator/suite.js';
