import { renderTemplate, splitBlocks } from '../templates.js';

/** Returns the text of the block `name`, or '' if the template has no such block. */
export type BlockGetter = (name: string) => string;

/** Renders `scaffolds/web/<name>.hbs`. */
export const renderWebTemplate = (name: string, view: object): string =>
  renderTemplate(`web/${name}`, view);

export function parseBlocks(text: string): BlockGetter {
  const blocks = new Map(splitBlocks(text));
  return (name) => blocks.get(name) ?? '';
}
