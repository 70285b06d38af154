import type { Module } from '../../plan/blueprint.js';
import { ROW_PLACEHOLDER } from '../../plan/features/subject.js';
import { toCamelCase, toWords } from '../../../util/text.js';
import { createReservedNames } from '../identifiers.js';

export const ROWS_PLACEHOLDER = '\uE011';

const RESERVED_NAMES = createReservedNames('fetch process type');

/** Replaces the record placeholders with entity names that `code` does not already bind. */
export function nameRecordVariables(code: string, module: Module): string {
  const candidates = [module.name, module.plural].map((noun) => [
    toWords(noun).split(' ').at(-1) ?? '',
    toCamelCase(noun),
  ]);
  const findUnused = (names: string[] = []): string | undefined =>
    names.find((name) => /^[a-z]/.test(name) && !RESERVED_NAMES.has(name) && !isBound(name, code));
  const row = findUnused(candidates[0]) ?? 'record';
  const rows = findUnused(candidates[1]?.filter((name) => name !== row)) ?? 'records';
  return code.replaceAll(ROW_PLACEHOLDER, row).replaceAll(ROWS_PLACEHOLDER, rows);
}

/** May return false positives, which only cause a more generic variable name. */
function isBound(name: string, code: string): boolean {
  for (let index = code.indexOf(name); index !== -1; index = code.indexOf(name, index + 1)) {
    const before = code.slice(Math.max(0, index - 9), index);
    const after = code.slice(index + name.length, index + name.length + 2);
    if (/^\w/.test(after)) continue;
    if (/(?:const |let |function |\$)$/.test(before)) return true;
    if (/(?:[([]|[,{:] )$/.test(before) && /^(?:[,:)\]]| [=}])/.test(after)) return true;
  }
  return false;
}
