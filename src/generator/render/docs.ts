import todo from '../../../scaffolds/base/TODO.md.hbs';
import ticketTemplate from '../../../scaffolds/base/docs/ticket.md.hbs';
import type { Blueprint, Ticket } from '../plan/blueprint.js';
import type { Draft } from '../tree/draft.js';
import { createBaseDraft } from './base/draft.js';
import { renderDocument } from './documents.js';

/** Ticket headings, keyed by the reporter's commit message style. */
const TICKET_FORMATS = {
  conventional: {
    from: 'Reported by',
    opening: '## Background\n\n',
    heading: '## Acceptance criteria',
    notesHeading: '## Comments',
  },
  sentence: { from: 'Raised by', opening: '', heading: '## Done when', notesHeading: '## Notes' },
  prefixed: { from: 'From', opening: '', heading: 'Acceptance criteria:', notesHeading: '---' },
};

export const getTicketPath = (id: string): string => `docs/tickets/${id}.md`;

export function renderTicket(ticket: Ticket): Draft {
  return {
    path: getTicketPath(ticket.id),
    text: ticketTemplate({
      ...ticket,
      ...TICKET_FORMATS[ticket.reporter.style.commits],
      urgency: ticket.priority === 'normal' ? '' : ticket.priority,
      notes: ticket.status === 'done' ? ticket.notes : [],
      checkMark: ticket.status === 'done' ? 'x' : ' ',
    }),
    unit: `ticket:${ticket.id}`,
    roles: ['ticket'],
  };
}

export function renderDocs({ chores, tickets, documents, product }: Blueprint): Draft[] {
  return [
    createBaseDraft('TODO.md', todo({ chores }), 'todo'),
    ...tickets.map(renderTicket),
    ...documents.map((document) => renderDocument(document, product)),
  ];
}
