import type { Blueprint, Module, Person, Ticket } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { renderTicket, getTicketPath } from '../render/docs.js';
import { uncapitalize } from '../../util/text.js';
import type { Draft } from '../tree/draft.js';
import type { CommitRecorder } from './recorder.js';

/** Commit summaries. `%` is replaced by the ticket ids, and `#` by the first ticket's title. */
const SUMMARIES = {
  createOne: ['write up %', 'add % (#)', '%: #', 'new ticket: #', 'open %', 'ticket for "#"'],
  createMany: ['tickets from triage (%)', 'add %', 'write up % after planning'],
  addCriteria: ['fill in %', 'add the criteria to %', 'update % after the meeting', 'spec out %'],
};

const TODO_UPDATES: [progress: number, summary: string][] = [
  [0.2, 'keep a list of loose ends'],
  [0.55, 'more loose ends'],
];

/** Commits the to-do list, and the tickets in id order. An open ticket starts without criteria. */
export class Backlog {
  readonly #recorder: CommitRecorder;
  readonly #random: Random;
  readonly #uncommittedTickets: Ticket[];
  readonly #ticketsWithoutCriteria: Ticket[] = [];
  readonly #modules: readonly Module[];
  readonly #todoDrafts: Draft[];
  readonly #todoUpdates = [...TODO_UPDATES];
  /** Uncommitted files that cite a ticket. They are committed before any ticket gets criteria. */
  readonly #pendingCitingPaths: Set<string>;

  constructor(
    { tickets, modules }: Blueprint,
    drafts: readonly Draft[],
    recorder: CommitRecorder,
    random: Random,
  ) {
    const citingDrafts = drafts.filter(
      ({ text, roles }) => text.includes('TICKET-') && !roles.includes('ticket'),
    );
    this.#pendingCitingPaths = new Set(citingDrafts.map(({ path }) => path));
    this.#modules = modules;
    this.#todoDrafts = drafts.filter(({ roles }) => roles.includes('todo'));
    this.#recorder = recorder;
    this.#random = random;
    this.#uncommittedTickets = [...tickets];
  }

  /** Commits the tickets up to the last one that `drafts` cite. Returns the cited tickets' paths. */
  commitCitedTickets(drafts: readonly Draft[]): string[] {
    const citingDrafts = drafts.filter(({ text }) => text.includes('TICKET-'));
    const ids = citingDrafts.flatMap(({ text }) => text.match(/TICKET-\d+/g) ?? []);
    for (const { path } of citingDrafts) this.#pendingCitingPaths.delete(path);
    const lastIndex = this.#uncommittedTickets.findLastIndex(({ id }) => ids.includes(id));
    if (lastIndex !== -1) this.#createTickets(lastIndex + 1);
    return ids.map(getTicketPath);
  }

  /** May commit a ticket or a to-do list update. `progress` is the fraction of branches merged. */
  advanceTo(progress: number, author: Person, hasModule: (name: string) => boolean): void {
    const [[dueProgress = Infinity, summary = ''] = []] = this.#todoUpdates;
    if (progress >= dueProgress) {
      this.#todoUpdates.shift();
      const missingModules = this.#modules.filter(({ name }) => !hasModule(name));
      this.#commitTodoList(author, summary, missingModules);
    }
    const [next] = this.#uncommittedTickets;
    const probability = 0.06 * this.#ticketsWithoutCriteria.length;
    if (this.#pendingCitingPaths.size === 0 && this.#random.chance(probability))
      this.#addCriteria(1);
    else if (next && hasModule(next.module) && this.#random.chance(0.5)) this.#createTickets(1);
  }

  commitRemainingItems(author: Person): void {
    this.#todoUpdates.length = 0;
    this.#commitTodoList(author, 'notes from the retro', []);
    this.#addCriteria(Infinity);
    this.#createTickets(Infinity, true);
  }

  /** Omits the list items that mention one of `missingModules`. */
  #commitTodoList(author: Person, summary: string, missingModules: readonly Module[]): void {
    const mentionsMissingModule = (line: string): boolean =>
      missingModules.some(({ name, plural }) => line.includes(name) || line.includes(plural));
    const drafts = this.#todoDrafts.map((draft) => ({
      ...draft,
      text: draft.text.replace(/^- .*\n/gm, (line) => (mentionsMissingModule(line) ? '' : line)),
    }));
    this.commitCitedTickets(drafts);
    this.#recorder.pushToMain({ author, type: 'docs', summary }, drafts);
  }

  #createTickets(count: number, withCriteria = false): void {
    const tickets = this.#uncommittedTickets.splice(0, count);
    const isStub = ({ status }: Ticket): boolean => status === 'open' && !withCriteria;
    this.#ticketsWithoutCriteria.push(...tickets.filter(isStub));
    this.#commitTickets(
      tickets.length > 1 ? SUMMARIES.createMany : SUMMARIES.createOne,
      tickets.map((ticket) => ({
        ...ticket,
        status: 'open',
        ...(isStub(ticket) && { criteria: [] }),
      })),
    );
  }

  #addCriteria(ticketCount: number): void {
    this.#commitTickets(SUMMARIES.addCriteria, this.#ticketsWithoutCriteria.splice(0, ticketCount));
  }

  #commitTickets(summaries: readonly string[], tickets: readonly Ticket[]): void {
    const [first] = tickets;
    if (!first) return;
    const ids = tickets.map(({ id }, index) => (index === 0 ? id : id.replace(/\D+/, '')));
    const summary = this.#random
      .pick(summaries)
      .replace(/[%#]/g, (symbol) => (symbol === '%' ? ids.join(', ') : uncapitalize(first.title)));
    const drafts = tickets.map(renderTicket);
    this.#recorder.pushToMain({ author: first.reporter, summary, type: 'docs' }, drafts);
  }
}
