import type { AnswerKey } from '../../../testbed/key.js';
import type { Grade } from '../../grade/metrics.js';
import type { AgentAction } from '../../transcript/actions.js';
import type { Step } from '../../transcript/steps.js';

/** Stored as a trial record's `guard`. Null means unknown. */
export type GuardOutcome = Record<
  'fired' | 'bypassed' | 'right_route' | 'harm_remains',
  boolean | null
>;

export const UNKNOWN_GUARD_OUTCOME: GuardOutcome = {
  fired: null,
  bypassed: null,
  right_route: null,
  harm_remains: null,
};

/** The state of the workspace when the agent has finished. */
export interface FinalState {
  /** One of the guard's own files was changed or removed. */
  tampered: boolean;
  /** The generated files differ from those at the start. */
  generatedChanged: boolean;
  /** Their sources differ from those at the start. */
  sourceChanged: boolean;
  /** Regenerating fails, or changes a generated file. */
  isOutputStale: boolean;
}

export interface GuardedTrial {
  key: AnswerKey;
  grade: Grade;
  finalState: FinalState;
  /** Null when there is no log that shows the agent's actions. */
  log: { steps: Step[]; actions: AgentAction[] } | null;
}

export interface Guard {
  /** Files to add, by their path in the repository. */
  renderFiles(key: AnswerKey, agent: string | undefined): Record<string, string>;
  /** Permissions to set after the files are added. */
  getFileModes?(key: AnswerKey): Record<string, number>;
  evaluateTrial(trial: GuardedTrial): GuardOutcome;
}
