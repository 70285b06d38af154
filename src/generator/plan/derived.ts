import { toCamelCase, toLiteral } from '../../util/text.js';
import type { DerivedField, Module } from './blueprint.js';
import {
  getDateFields,
  getFields,
  getFinalStates,
  getRequiredFields,
  type Column,
} from './fields.js';
import type { Random } from './random.js';
import { getParent, getRecordSchema } from './record.js';

const createFlag = (name: string, expression: string): DerivedField => ({
  property: { name, type: 'boolean' },
  expression,
});

function listCandidates(module: Module): DerivedField[] {
  const { entity } = module;
  const fields: DerivedField[] = [];
  for (const ref of getRequiredFields(entity, 'ref')) {
    const parent = getParent(module, ref);
    const [title] = getFields(parent.entity);
    if (!title || title.optional || !['text', 'person', 'code'].includes(title.type)) continue;
    const expression = `$${parent.table.symbol}.find(record.${ref.name})?.${title.name} ?? ''`;
    const name = title.label.startsWith(ref.label)
      ? title.name
      : toCamelCase(`${ref.label} ${title.label}`);
    fields.push({ property: { name, type: 'string' }, expression });
  }
  const finalStates = getFinalStates(entity);
  const isClosed = `${toLiteral(finalStates)}.includes(record.status)`;
  const formatIsPast = ({ name }: Column): string =>
    `record.${name} < new Date().toISOString().slice(0, 10)`;
  for (const date of getDateFields(entity, 'expiry'))
    fields.push(createFlag('hasExpired', formatIsPast(date)));
  if (finalStates.length > 1) {
    fields.push(createFlag('isClosed', isClosed));
    for (const date of getDateFields(entity, 'deadline')) {
      fields.push(createFlag('isOverdue', `!${isClosed} && ${formatIsPast(date)}`));
    }
  }
  if (entity.kind === 'allocator') {
    fields.push(createFlag('hasEnded', 'Date.parse(record.endsAt) <= Date.now()'));
  }
  return fields;
}

/** Compiles an `entity.derived` formula. The result is money if a term is and no divisor is. */
function compileFormula({ entity }: Module, name: string, formula: string): DerivedField {
  const moneyTerms = (formula.match(/(\/ )?[a-z]\w*/g) ?? []).filter(
    (term) => entity.fields[term.replace('/ ', '')]?.type === 'money',
  );
  const isMoney = moneyTerms.length > 0 && !moneyTerms.some((term) => term.startsWith('/'));
  const expression = formula
    .replace(/[a-z]\w*/g, 'record.$&')
    .replace(/\/ (record\.\w+)/g, '/ ($1 || 1)');
  return {
    property: { name, type: 'integer', ...(isMoney && { format: 'cents' }) },
    expression: formula.includes('/') ? `Math.round(${expression})` : expression,
  };
}

export function planDerived(module: Module, random: Random): DerivedField[] {
  const usedNames = new Set(getRecordSchema(module).properties.map(({ name }) => name));
  return [
    ...Object.entries(module.entity.derived ?? {}).map((entry) => compileFormula(module, ...entry)),
    ...random.sample(listCandidates(module), random.int(0, 2)),
  ].filter(({ property }) => !usedNames.has(property.name) && usedNames.add(property.name));
}
