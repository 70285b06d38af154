import { deduplicate } from '../../util/collections.js';
import { getAmountMeaning, getDateMeaning, getFieldLabel } from '../domains/field-meaning.js';
import type { AmountMeaning, DateMeaning, Entity, Field } from '../domains/types.js';
import { assertDefined } from '../../util/errors.js';
import { memoizeByIdentity } from '../../util/memo.js';

/** A field with its name and its label: `room` for `roomId`. */
export type Column<Type extends Field['type'] = Field['type']> = Extract<Field, { type: Type }> & {
  name: string;
  label: string;
};

export type AmountColumn = Column<'number' | 'money'>;

const getAllColumns = memoizeByIdentity((entity: Entity): Column[] =>
  Object.entries(entity.fields).map(([name, field]) => ({
    ...field,
    name,
    label: getFieldLabel(name, field),
  })),
);

/** The entity's declared fields: all of them, or those of the given types. */
export function getFields<Type extends Field['type']>(
  entity: Entity,
  ...types: Type[]
): Column<Type>[] {
  const typeNames: string[] = types;
  return getAllColumns(entity).filter(
    (column) => typeNames.length === 0 || typeNames.includes(column.type),
  ) as Column<Type>[];
}

export function getRequiredFields<Type extends Field['type']>(
  entity: Entity,
  ...types: Type[]
): Column<Type>[] {
  return getFields(entity, ...types).filter((column) => !column.optional);
}

/** The required number and money fields that have one of `meanings`. */
export function getAmountFields(entity: Entity, ...meanings: AmountMeaning[]): AmountColumn[] {
  return getRequiredFields(entity, 'number', 'money').filter((amount) =>
    meanings.includes(getAmountMeaning(amount.name, amount, entity)),
  );
}

/** The required date fields that have one of `meanings`. */
export function getDateFields(entity: Entity, ...meanings: DateMeaning[]): Column<'date'>[] {
  return getRequiredFields(entity, 'date').filter((date) =>
    meanings.includes(getDateMeaning(date.name, date)),
  );
}

export function getField(entity: Entity, name: string): Column {
  return assertDefined(
    getAllColumns(entity).find((column) => column.name === name),
    `${entity.name} to have a field named ${name}`,
  );
}

/** A workflow's states, initial state first. Empty for other entity kinds. */
export function getStates(entity: Entity): string[] {
  if (entity.kind !== 'workflow') return [];
  return deduplicate(Object.values(entity.transitions).flatMap(({ from, to }) => [...from, to]));
}

/** The states with no outgoing transition. */
export function getFinalStates(entity: Entity): string[] {
  if (entity.kind !== 'workflow') return [];
  const sourceStates = Object.values(entity.transitions).flatMap(({ from }) => from);
  return getStates(entity).filter((state) => !sourceStates.includes(state));
}

/** Whether a text field is the record's name rather than a description. */
export const isNameField = ({ label }: Column): boolean => /\b(name|title|label|sign)$/.test(label);

/** Whether a verb or state denotes cancellation, rejection or failure. */
export const isNegativeOutcome = (word: string): boolean =>
  /cancel|reject|void|declin|withdr|abandon|fail|dismiss|revok|refus|den[yi]|scrap|lost|lose/i.test(
    word,
  );

export function getDateTense(date: Column<'date'>): 'birth' | 'past' | 'future' {
  const meaning = getDateMeaning(date.name, date);
  return meaning === 'birth' || meaning === 'past' ? meaning : 'future';
}

const ROUND_STEPS = [1, 2, 5].flatMap((digit) =>
  [0, 1, 2, 3, 4, 5, 6].map((zeros) => digit * 10 ** zeros),
);

/** The range in stored units (cents for money), a round step (`increment`) and a typical value. */
export function getAmountScale(amount: AmountColumn): {
  min: number;
  max: number;
  increment: number;
  typical: number;
} {
  const factor = amount.type === 'money' ? 100 : 1;
  const span = amount.max - amount.min;
  const increment = Math.max(1, ...ROUND_STEPS.filter((step) => step * 18 <= span));
  const middle = Math.round((amount.min + span * 0.45) / increment) * increment;
  return {
    min: amount.min * factor,
    max: amount.max * factor,
    increment: increment * factor,
    typical: (amount.min < 0 ? middle : Math.max(middle, increment)) * factor,
  };
}
