import { assertDefined } from '../../util/errors.js';
import type { Template } from './engine.js';

const TEMPLATES = new Map(
  Object.entries(
    import.meta.glob<Template>(
      '../../../scaffolds/{docs,features,helpers,migrations,modules,rules,steps,web}/**/*.hbs',
      { eager: true, import: 'default' },
    ),
  ).map(([path, template]) => [path.slice('../../../scaffolds/'.length, -'.hbs'.length), template]),
);

/** Renders `scaffolds/<name>.hbs`. */
export const renderTemplate = (name: string, view: object): string =>
  assertDefined(TEMPLATES.get(name), `the template ${name}`)(view);

/** The names of the templates below `scaffolds/<directory>`, relative to it. */
export const listTemplates = (directory: string): string[] =>
  [...TEMPLATES.keys()]
    .filter((name) => name.startsWith(`${directory}/`))
    .map((name) => name.slice(directory.length + 1));

/** Splits a rendered template into blocks, each of which starts with a `--- name` line. */
export function splitBlocks(text: string): [name: string, text: string][] {
  const pieces = text.split(/^--- (\w+)\n/m);
  return pieces.flatMap((name, index) =>
    index % 2 === 1 ? [[name, (pieces[index + 1] ?? '').trimEnd()]] : [],
  );
}
