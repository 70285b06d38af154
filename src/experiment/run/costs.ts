import type { ExperimentSettings } from './settings.js';

export interface TrialUsage {
  cost_usd: number | null;
  tokens: number | null;
}

/** A cost limit. A trial starts only if `spent + (running + 1) * maxTrialCost <= limit`. */
class CostLimit {
  spent: number | null = null;
  #maxTrialCost = 0;
  #isUnreported = false;

  constructor(
    readonly limit: number | undefined,
    readonly format: (amount: number) => string,
    readonly unreportedMessage: string,
  ) {}

  /** An interrupted trial may report no `amount`, and then counts as `maxTrialCost`. */
  add(amount: number | null, shouldReport: boolean): void {
    this.#isUnreported ||= amount === null && shouldReport;
    this.#maxTrialCost = Math.max(this.#maxTrialCost, amount ?? 0);
    if (amount !== null || this.spent !== null) {
      this.spent = (this.spent ?? 0) + (amount ?? this.#maxTrialCost);
    }
  }

  /** Why no trial may start while `running` trials are active; undefined if one may. */
  getStopReason(running: number): string | undefined {
    const { limit, format } = this;
    const spent = this.spent ?? 0;
    if (limit === undefined) return undefined;
    if (this.#isUnreported) return this.unreportedMessage;
    if (spent < limit && spent + (running + 1) * this.#maxTrialCost <= limit) return undefined;
    return `Another trial could exceed the limit of ${format(limit)}, with ${format(spent)} spent. Raise it to continue.`;
  }
}

export class CostTracker {
  readonly dollars: CostLimit;
  readonly tokens: CostLimit;

  constructor({ budget, maxTokens }: Pick<ExperimentSettings, 'budget' | 'maxTokens'>) {
    this.dollars = new CostLimit(
      budget,
      (amount) => `$${amount.toFixed(2)}`,
      'The agent reports no cost, so `budget` cannot be enforced. Use `maxTokens` (--max-tokens).',
    );
    this.tokens = new CostLimit(
      maxTokens,
      (amount) => `${amount} tokens`,
      'The agent reports no tokens, so `maxTokens` cannot be enforced.',
    );
  }

  add(usage: TrialUsage | null | undefined, shouldReport: boolean): void {
    this.dollars.add(usage?.cost_usd ?? null, shouldReport);
    this.tokens.add(usage?.tokens ?? null, shouldReport);
  }

  getStopReason(running: number): string | undefined {
    return this.dollars.getStopReason(running) ?? this.tokens.getStopReason(running);
  }

  /** The remaining budget, divided among `concurrency` trials. */
  getTrialBudget(concurrency: number): number | undefined {
    const { limit, spent } = this.dollars;
    return limit === undefined ? undefined : (limit - (spent ?? 0)) / concurrency;
  }
}
