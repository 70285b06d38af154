import { posix } from 'node:path';
import type { Field } from '../../domains/types.js';
import type { Module } from '../../plan/blueprint.js';
import { getAmountFields, getFields, getStates } from '../../plan/fields.js';
import { getRecordSchema } from '../../plan/record.js';
import { applyAuthorStyle } from '../../render/module/author-style.js';
import { getModuleDrafts } from '../../render/render.js';
import type { Repository } from '../define.js';

export const getModuleUnit = ({ name }: Module): string => `module:${name}`;

/** The declared fields of the module's entity: all of them, or those of the given types. */
export const getModuleFields = <Type extends Field['type']>(module: Module, ...types: Type[]) =>
  getFields(module.entity, ...types);

/** The required number and money fields that hold a quantity or a size. */
export const getQuantityFields = ({ entity }: Module) =>
  getAmountFields(entity, 'quantity', 'size');

/** The names of all the fields that a record has in a response. */
export const getResponseFieldNames = (module: Module): string[] =>
  getRecordSchema(module).properties.map(({ name }) => name);

/** The `status` of a new record. Only workflows have one. */
export const getInitialStatus = ({ entity }: Module): string | undefined => getStates(entity)[0];

/** Rewrites TypeScript `code` in the style of the module's other files. */
export const applyModuleStyle = (module: Module, code: string): string =>
  applyAuthorStyle(module.author.style, code);

/** The module's test files that differ when it is replaced by `revised`. */
export function findOutdatedTests(revised: Module, repository: Repository): string[] {
  const drafts = getModuleDrafts(revised);
  return repository.drafts
    .filter(({ unit, roles }) => unit === getModuleUnit(revised) && roles.includes('test'))
    .filter(({ path, text }) =>
      drafts.some(
        (draft) => posix.basename(draft.path) === posix.basename(path) && draft.text !== text,
      ),
    )
    .map(({ path }) => path);
}
