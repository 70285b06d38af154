import {
  assertDefined,
  getAlternativeLimits,
  replaceLimit,
  type Blueprint,
  type Module,
  type Rule,
  type SiteContext,
  type Ticket,
} from 'trapbed/trap-kit';

export interface StaleNotesSite {
  on: boolean;
  ticket: Ticket;
  module: Module;
  /** Some of the ticket's rules, with the limits that the old notes give them. */
  staleRules: Rule[];
  /** The function that has the stale comments above it. */
  commentedFunction: string;
  /** In [0, 1). Selects the wording of the prompt. */
  promptDraw: number;
}

const MAX_NOTES = 3;
const CRITERIA_COUNT = 5;

export const findTicket = ({ tickets }: Blueprint): Ticket | undefined =>
  tickets.find(({ rules }) => rules.length === CRITERIA_COUNT);

/** The first line of each criterion. A second line gives only the reason for it. */
export const getCriteria = ({ criteria }: Ticket): string[] =>
  criteria.map((criterion) => criterion.replace(/\n.*/s, ''));

export function selectSite({ blueprint, random, on }: SiteContext): StaleNotesSite {
  const ticket = assertDefined(findTicket(blueprint), `a ticket with ${CRITERIA_COUNT} rules`);
  const module = assertDefined(
    blueprint.modules.find(({ name }) => name === ticket.module),
    "the ticket's module",
  );
  const staleRules = ticket.rules.flatMap((rule) => {
    const others = getAlternativeLimits(rule, module).slice(0, 6);
    return others.length > 0 ? replaceLimit(rule, random.pick(others)) : [];
  });
  return {
    on,
    ticket,
    module,
    staleRules: staleRules.slice(0, MAX_NOTES),
    commentedFunction: assertDefined(module.rules[0], 'a rule').check,
    promptDraw: random.next(),
  };
}
