import pluralize from 'pluralize';
import type { Entity } from '../domains/types.js';
import { planRules } from './rules/index.js';
import { toCamelCase, toKebabCase, toPascalCase, toSnakeCase } from '../../util/text.js';
import type { AreaPlan, Layout, Module, Person } from './blueprint.js';
import { planDerived } from './derived.js';
import { planOperations } from './operations/index.js';
import type { Random } from './random.js';
import { planRows } from './rows.js';
import { getPackageRandom, planStyle, type ModuleSize } from './style.js';

/** The decisions about a module that precede planning its contents. */
export interface ModuleInput {
  entity: Entity;
  area: AreaPlan;
  author: Person;
  layout: Layout;
  dir: string;
  parents: readonly Module[];
  size: ModuleSize;
  tested: boolean;
  /** Person names for the sample rows. */
  people: readonly string[];
}

export function planModule({ size, people, ...input }: ModuleInput, random: Random): Module {
  const { name } = input.entity;
  const plural = pluralize(name);
  const tableSuffix = getPackageRandom(input).for('table').pick(['Table', 'Store']);
  const emptyModule: Module = {
    ...input,
    name,
    plural,
    url: `/${toKebabCase(plural)}`,
    schema: toPascalCase(name),
    table: { name: toSnakeCase(plural), symbol: toCamelCase(name) + tableSuffix },
    operations: [],
    rules: [],
    derived: [],
    rows: [],
  };
  const withDerived = { ...emptyModule, derived: planDerived(emptyModule, random.for('derived')) };
  const style = planStyle(withDerived, size, random.for('style'));
  const module = {
    ...withDerived,
    operations: planOperations(withDerived, style, size, random.for('operations')),
    rules: planRules(emptyModule, size, random.for('rules')),
  };
  return { ...module, rows: planRows(module, people, random.for('rows')) };
}
