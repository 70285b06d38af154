import { defineAllocator, defineCatalogue, defineLedger, defineWorkflow } from '../entities.js';
import { field } from '../fields.js';
import type { Area } from '../types.js';

const {
  called,
  choice,
  code,
  date,
  email,
  flag,
  money,
  note,
  number,
  optional,
  person,
  ref,
  text,
} = field;

export const legal: Area = {
  name: 'legal',
  about: 'Agreements, disputes and the names that we own.',
  entities: [
    defineCatalogue('counterparty', 'The other side of an agreement.', {
      legalName: text('Ibis Print Ltd', 'Nordlys Design AS', 'Wharf Estates plc'),
      incorporatedIn: text('England and Wales', 'Norway', 'Delaware'),
      noticesEmail: email,
    }),
    defineWorkflow(
      'agreement',
      'A contract, from first draft to its end.',
      {
        title: text('Master services agreement', 'Mutual confidentiality', 'Reseller terms'),
        counterpartyId: ref('counterparty'),
        liabilityCap: money(10000, 1000000),
        term: number(6, 60, 'months'),
        rollsOver: flag,
      },
      {
        circulate: ['drafting', 'in-negotiation'],
        redraft: ['in-negotiation', 'drafting'],
        execute: ['in-negotiation', 'in-force'],
        terminate: ['in-force', 'terminated'],
        expire: ['in-force', 'expired'],
      },
    ),
    defineCatalogue('standard clause', 'Wording that we are content to sign.', {
      heading: text('Limit of liability', 'Governing law', 'Late payment'),
      wording: note(
        'Capped at the fees of the last twelve months',
        'The courts of England decide any dispute',
        'Interest runs at four points over base',
      ),
      stance: choice('preferred', 'fallback', 'last-resort'),
    }),
    defineWorkflow(
      'signature round',
      'Collects the signatures on one agreement.',
      { signatory: person, agreementId: ref('agreement'), witnessed: flag, signBy: date },
      {
        send: ['prepared', 'out-for-signing'],
        sign: ['out-for-signing', 'signed'],
        recall: ['out-for-signing', 'recalled'],
      },
    ),
    defineCatalogue('law firm', 'Outside lawyers whom we instruct.', {
      name: text('Okafor Legal', 'Brandt Weiss', 'Lindqvist & Moor'),
      expertise: choice('employment', 'property', 'disputes', 'patents'),
      hourlyRate: money(150, 750),
    }),
    defineLedger('retainer entry', 'Money lodged with a law firm, and drawn down by it.', {
      work: text('Quarterly top-up', 'Lease advice', 'Tribunal bundle'),
      lawFirmId: ref('law firm'),
      amount: money(200, 15000),
      hoursBilled: optional(number(1, 60, 'hours')),
    }),
    defineWorkflow(
      'lawsuit',
      'A claim by us or against us.',
      {
        courtNumber: code('LIT'),
        counterpartyId: ref('counterparty'),
        atStake: called('disputed amount', money(2000, 400000)),
        side: choice('claimant', 'defendant'),
      },
      {
        serve: ['threatened', 'served'],
        mediate: ['served', 'in-mediation'],
        settle: ['threatened', 'served', 'in-mediation', 'settled'],
        hear: ['served', 'in-mediation', 'at-trial'],
        decide: ['at-trial', 'decided'],
      },
    ),
    defineWorkflow(
      'trademark',
      'A name or logo that we protect in one country.',
      {
        mark: text('Company wordmark', 'Wren logo', 'Product slogan'),
        country: text('Japan', 'Canada', 'Switzerland'),
        goodsClass: number(1, 45, 'classes'),
        renewOn: date,
      },
      {
        file: ['searched', 'filed'],
        oppose: ['filed', 'opposed'],
        register: ['filed', 'opposed', 'registered'],
        lapse: ['registered', 'lapsed'],
      },
    ),
    defineAllocator('counsel meeting', 'Time with an outside lawyer.', {
      topic: text('Witness preparation', 'Lease break options', 'Share scheme rules'),
      lawFirmId: ref('law firm'),
      privileged: flag,
    }),
    defineCatalogue('board resolution', 'A decision that the directors have formally taken.', {
      minuteNumber: code('RES'),
      decision: note(
        'Open a euro account',
        'Appoint the auditors for another year',
        'Adopt the new share plan',
      ),
      votesFor: called('vote count', number(2, 9, 'votes')),
      passedOn: date,
    }),
  ],
};
