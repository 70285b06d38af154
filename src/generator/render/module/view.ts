import { memoizeByIdentity } from '../../../util/memo.js';
import type { Module } from '../../plan/blueprint.js';
import { getField } from '../../plan/fields.js';
import { addArticle } from '../../plan/prose.js';
import { toCamelCase, capitalize, toConstantCase, indentLines } from '../../../util/text.js';
import { createReservedNames } from '../identifiers.js';

// Includes the variable names that the templates declare.
const RESERVED_NAMES = createReservedNames(
  `address assignee destination duplicate fullName holder later logged prefix q comments shift
  takeOver thread weeks
  a b c after amount author balance before body change changes clash conflict count current cursor
  day days direction end field filter found from gap group hours id ids index input item items key
  limit line lines log match matches minutes month needle next note now offset order other page
  parse period position query reason record result reversal row rows saved score size skipped slot
  sort source start status table tag tags target term text to today total until value values word`,
);

export function getRecordVariable(name: string): string {
  const choices = [toCamelCase(name.slice(name.lastIndexOf(' ') + 1)), toCamelCase(name)];
  return choices.find((choice) => !RESERVED_NAMES.has(choice)) ?? 'existing';
}

/** The variables available to every template of a module. */
export const getModuleView = memoizeByIdentity((module: Module) => {
  const { entity, name, plural, schema } = module;
  const owner =
    entity.kind === 'allocator' ? entity.resource : entity.kind === 'ledger' ? entity.account : '';
  return {
    name,
    plural,
    aName: addArticle(name),
    AName: capitalize(addArticle(name)),
    NAME: toConstantCase(name),
    url: module.url,
    tableName: module.table.name,
    item: getRecordVariable(name),
    Schema: schema,
    Row: `$${schema}Record`,
    Input: `$New${schema}`,
    table: `$${module.table.symbol}`,
    get: `$get${schema}`,
    create: `$create${schema}`,
    present: `$present${schema}`,
    router: `${toCamelCase(name)}Routes`,
    /** The field that points to an allocator's resource or a ledger's account. */
    owner,
    ownerLabel: owner && getField(entity, owner).label,
    ownerId: owner && toCamelCase(`${getField(entity, owner).label} id`),
    amount: entity.kind === 'ledger' ? entity.amount : '',
    isAllocator: entity.kind === 'allocator',
    isWorkflow: entity.kind === 'workflow',
    forOf: module.author.style.loops === 'for-of',
  };
});

export const trimAndIndent = (text: string): string => indentLines(text.trim());
