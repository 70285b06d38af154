import type { Policy } from '../../domains/types.js';
import type { JsonObject, Module, Rule } from '../blueprint.js';
import type { Random } from '../random.js';

/** A request to create a record, at `NOW`, in a database that holds only the module's fixtures. */
export interface RuleExample {
  title: string;
  /** Overrides for valid bodies that are posted, and accepted, before `input`. */
  earlier: readonly JsonObject[];
  /** Overrides for a valid body. */
  input: JsonObject;
  accepted: boolean;
  /** Whether `input` is the last accepted or the first rejected value. */
  isBoundary: boolean;
}

/** Describes a rule kind and creates its examples. Its template is `scaffolds/rules/<kind>.hbs`. */
export interface RuleKind {
  /** Every rule of this kind that `module` could have, restricted by `policy` if it is given. */
  listCandidates(module: Module, random: Random, policy?: Policy): Rule[];
  /** Alternative limits that keep the rule compatible with every other rule. */
  listOtherLimits(rule: Rule, module: Module): number[];
  /** A sentence with no final period: `a booking can last at most 4 hours`. */
  describe(rule: Rule, module: Module): string;
  /** The two boundary values, and one other value on each side. */
  createExamples(rule: Rule, module: Module): RuleExample[];
}
