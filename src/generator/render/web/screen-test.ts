import type { JsonObject } from '../../plan/blueprint.js';
import { toLiteral } from '../../../util/text.js';
import { renderBlock, toLabel, joinLines, joinParagraphs } from './code.js';
import { getEmptyText } from './listing.js';
import type { ScreenContext } from './screen-context.js';
import { renderWebTemplate } from './templates.js';

/** Renders a DOM test of the screen that passes with any data layer. */
export function renderScreenTest(context: ScreenContext): string {
  const { screen, nouns, usedTemplates, style } = context;
  const random = context.random.for('test');
  const getTitle = (row: JsonObject): string => String(row[nouns.title]);
  // A title equal to a label or option would match in the DOM before its record has loaded.
  const labels = screen.contract.schemas
    .flatMap(({ properties }) => properties.flatMap(({ name, values = [] }) => [name, ...values]))
    .map((label) => toLabel(label).toLowerCase());
  const isUnambiguous = (row: JsonObject): boolean => !labels.includes(getTitle(row).toLowerCase());
  const rows = screen.module.rows
    .filter(isUnambiguous)
    .filter(
      (row, index, all) => all.findIndex((other) => getTitle(other) === getTitle(row)) === index,
    )
    .slice(0, random.int(1, 3));
  const candidates = [
    ...['failure', 'loading', 'heading', 'reads-only'],
    ...(usedTemplates.has('empty') ? ['empty'] : []),
    ...(usedTemplates.has('filters/search') ? ['search', 'search-miss'] : []),
    ...(usedTemplates.has('form/frames/dialog') && screen.kind === 'list' ? ['dialog'] : []),
  ];
  const view = {
    ...nouns,
    it: `$${style.tests}`,
    page: `<$${screen.component} />`,
    request: toLiteral(`GET /api${screen.module.url}`),
    heading: toLiteral(screen.title),
    empty: toLiteral(getEmptyText(context)),
    first: toLiteral(getTitle(rows[0] ?? {})),
  };
  // Most test cases need at least one row.
  const cases =
    rows.length === 0
      ? ['failure', 'loading']
      : [random.pick(['every-row', 'first-row']), ...random.sample(candidates, random.int(1, 4))];
  const body = joinParagraphs(
    ...cases.map((name) => renderWebTemplate(`tests/${name}.tsx`, view).trimEnd()),
  );
  const rowLiterals = joinLines(...rows.map((row) => `${toLiteral(row)},`));
  return joinParagraphs(
    '// @vitest-environment happy-dom',
    rows.length > 0 && renderBlock(`const ${nouns.items} = [`, rowLiterals, '];'),
    style.tests === 'it'
      ? renderBlock(`$describe(${toLiteral(screen.component)}, () => {`, body, '});')
      : body,
  );
}
