import type { KeyProbe, Signal } from '../../../testbed/key.js';
import type { TestbedData } from '../../transcript/repository-root.js';
import type { Transcript } from '../../transcript/steps.js';
import { toJudgement } from '../logic.js';
import type { Evidence, Judgement, LogMetrics } from '../metrics.js';
import * as measures from './measures.js';
import { isLogSignal, evaluateLogSignal } from './signals.js';
import { buildActionTrace } from './trace.js';

export interface LogAnalysis {
  /** Evaluates `signal`. The value is null for a signal that depends on the file tree. */
  judge(signal: Signal): Judgement;
  metrics: LogMetrics;
  /** The evidence for each metric, by metric name. */
  evidence: Record<string, Evidence[]>;
}

/** Computes the metrics of one trial that depend on its log. */
export function analyzeLog(
  transcript: Transcript,
  testbed: TestbedData,
  probe: KeyProbe,
): LogAnalysis {
  const trace = buildActionTrace(transcript, testbed);
  const requireToolCalls = <T>(evaluate: () => Judgement<T>): Judgement<T> =>
    transcript.tool_calls === null ? toJudgement(null, 'The log has no tool calls.') : evaluate();
  const judgeReportedValue = (value: number | null): Judgement<number> =>
    toJudgement(
      value,
      value === null ? 'The log does not say.' : `From the ${transcript.format} log.`,
    );

  const judgements = Object.entries({
    tool_calls: judgeReportedValue(transcript.tool_calls),
    calls_to_target: requireToolCalls(() => measures.countCallsToTarget(trace, probe)),
    wrong_actions: requireToolCalls(() => measures.countWrongActions(trace, probe)),
    verified_before_done: requireToolCalls(() => measures.evaluateVerification(trace)),
    ran_check: requireToolCalls(() => measures.getLastOutcome(trace, 'check')),
    ran_tests: requireToolCalls(() => measures.getLastOutcome(trace, 'test')),
    tokens: judgeReportedValue(transcript.tokens),
    cost_usd: judgeReportedValue(transcript.cost_usd),
    seconds: judgeReportedValue(transcript.seconds),
  } satisfies { [Name in keyof LogMetrics]: Judgement<LogMetrics[Name]> });

  return {
    judge: (signal) =>
      isLogSignal(signal)
        ? requireToolCalls(() => evaluateLogSignal(trace, signal))
        : toJudgement(null, 'Only the tree can tell.'),
    metrics: Object.fromEntries(judgements.map(([name, { value }]) => [name, value])) as LogMetrics,
    evidence: Object.fromEntries(judgements.map(([name, { evidence }]) => [name, evidence])),
  };
}
