import type { AmountMeaning, Field } from './types.js';

/** Builders for the fields of an entity. */
export const field = {
  /** A short string, such as a name. Requires at least three `examples`. */
  text: (...examples: string[]): Field => ({ type: 'text', examples }),
  /** Free text of about one sentence. Requires at least three `examples`. */
  note: (...examples: string[]): Field => ({ type: 'text', examples, long: true }),
  person: { type: 'person' } as Field,
  email: { type: 'email' } as Field,
  /** A reference number: `code('INV')` generates values such as `INV-2041`. */
  code: (prefix: string): Field => ({ type: 'code', prefix }),
  /** An integer whose typical range is `min` to `max`. */
  number(min: number, max: number, unit: string, means?: AmountMeaning): Field {
    return { type: 'number', min, max, unit, ...(means && { means }) };
  },
  /** A monetary amount whose typical range is `min` to `max`, in whole currency units. */
  money(min: number, max: number, means?: AmountMeaning): Field {
    return { type: 'money', min, max, ...(means && { means }) };
  },
  choice: (...values: string[]): Field => ({ type: 'choice', values }),
  flag: { type: 'flag' } as Field,
  date: { type: 'date' } as Field,
  /** A foreign key to the entity named `to`, which must be declared earlier. */
  ref: (to: string): Field => ({ type: 'ref', to }),
  optional: (base: Field): Field => ({ ...base, optional: true }),
  /** Sets the label used in generated prose: `deliverBy: called('delivery date', date)`. */
  called: (label: string, base: Field): Field => ({ ...base, label }),
};
