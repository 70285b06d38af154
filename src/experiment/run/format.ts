import { quoteShellWord } from '../../grading/transcript/tools.js';
import type { ExperimentResult } from './experiment.js';
import { formatTrialLabel } from './progress.js';

export function formatPlan({ agent, scripted, delivery, plan }: ExperimentResult): string {
  const rows = plan.flatMap((trial, index) => [
    ...(trial.dir === plan[index - 1]?.dir ? [] : [trial.dir]),
    `${String(index + 1).padStart(5)}  ${formatTrialLabel(trial)}${trial.stored ? '  (stored)' : ''}`,
  ]);
  const toRun = plan.filter(({ stored }) => !stored).length;
  const subject = `${agent}${scripted ? ' (scripted)' : ''}, delivery ${delivery}`;
  return [...rows, `${toRun} of ${plan.length} trials would run, with ${subject}.`].join('\n');
}

export function formatResult(result: ExperimentResult): string {
  const { agent, scripted, plan, ran, records, cost_usd, stopped } = result;
  const graded = records.filter(({ grade }) => grade).length;
  const errored = records.length - graded;
  const dirs = [...new Set(plan.map(({ dir }) => quoteShellWord(dir)))].join(' ');
  return [
    `${graded} of ${plan.length} trials of ${agent} are graded and stored; ${ran} ran now.`,
    scripted && `${agent} is scripted: no model ran, and these trials say nothing about one.`,
    errored > 0 && `${errored} ended in an error and are excluded from the rates.`,
    cost_usd !== null && `Spent $${cost_usd.toFixed(2)} in all.`,
    stopped && `Stopped early. ${stopped}`,
    graded < plan.length && 'Run the same command again for the rest.',
    graded > 0 && `Next: trapbed report ${dirs}`,
  ]
    .filter(Boolean)
    .join('\n');
}
