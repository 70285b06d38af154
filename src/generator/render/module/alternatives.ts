import type { Module } from '../../plan/blueprint.js';
import { Random } from '../../plan/random.js';

const ALTERNATIVES = /⟦([^⟧]*)⟧/g;
const EMPTY_COMMENT = /^ *\/\*\* +\*\/\n/gm;

/**
 * Replaces each `⟦this¦that⟧` group with one alternative. The choice depends only on the module's
 * name, its author and the group's text, so it is stable across versions of the module.
 */
export function pickAlternatives({ name, author }: Module, text: string): string {
  if (!text.includes('⟦')) return text;
  const random = new Random(name + author.email);
  return text
    .replace(ALTERNATIVES, (_, group: string) => random.for(group).pick(group.split('¦')))
    .replace(EMPTY_COMMENT, '');
}
