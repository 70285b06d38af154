import { toWords } from '../../util/text.js';
import type { AmountMeaning, DateMeaning, Entity, Field } from './types.js';

// Infers a field's label and meaning when the domain omits them. The heuristics are conservative.

const DATE_LABELS: Readonly<Record<string, string>> = {
  'closes on': 'closing date',
  'ends on': 'end date',
  'expires on': 'expiry date',
  'opens on': 'opening date',
  'renews on': 'renewal date',
  'starts on': 'start date',
  'valid until': 'expiry date',
};

const PAST_NAME =
  /(ed|paid|sent|taken|seen|found|given|held|built|made|lost) (on|at|date)$|since|^last/;
const PLANNED_NAME = /planned|expected|scheduled|needed|promised|wanted|required|preferred/;
const EXPIRY_NAME = /expir|until|ends|renew|laps/;
const RATE_NAME = /\b(per|rate|limit|cap|ceiling|floor|max|maximum|minimum|every|up to)\b/;
const ORDINAL_UNIT =
  /floor|degree|percent|star|point|level|rank|score|edition|revision|port|attempt/;
const DURATION_UNIT = /^(second|minute|hour|day|week|month|year)s$/;

/** The label for prose: `room` for `roomId`, `due date` for `dueOn`, `signer` for `signedBy`. */
export function getFieldLabel(name: string, field: Field): string {
  if (field.label) return field.label;
  const phrase = toWords(name);
  if (field.type === 'person') return phrase.replace(/ed by$/, 'er');
  if (field.type !== 'date') return phrase.replace(/ (id|cents)$/, '');
  return DATE_LABELS[phrase] ?? phrase.replace(/ (?:on|at)$|( by| until)$/, '$1 date');
}

export function getDateMeaning(name: string, { means }: { means?: DateMeaning }): DateMeaning {
  if (means) return means;
  const phrase = toWords(name);
  if (/birth|born|^dob$/.test(phrase)) return 'birth';
  if (PAST_NAME.test(phrase) && !PLANNED_NAME.test(phrase)) return 'past';
  return EXPIRY_NAME.test(phrase) ? 'expiry' : 'deadline';
}

export function getAmountMeaning(
  name: string,
  field: Extract<Field, { type: 'number' | 'money' }>,
  entity: Entity,
): AmountMeaning {
  if (field.means) return field.means;
  if (entity.kind === 'ledger' && entity.amount === name) return 'quantity';
  const isNonAdditive = entity.kind === 'catalogue' || RATE_NAME.test(toWords(name));
  if (field.type === 'money') return isNonAdditive ? 'size' : 'quantity';
  return isNonAdditive || ORDINAL_UNIT.test(field.unit) || DURATION_UNIT.test(field.unit)
    ? 'setting'
    : 'quantity';
}

/**
 * Whether the field is a natural key: a catalogue's first field or email, or a workflow's first
 * field if it is a code.
 */
export function isIdentifying(name: string, { kind, fields }: Entity): boolean {
  const field = fields[name];
  if (!field || field.optional) return false;
  const isFirst = name === Object.keys(fields)[0];
  if (kind === 'catalogue') return isFirst || field.type === 'email';
  return kind === 'workflow' && isFirst && field.type === 'code';
}
