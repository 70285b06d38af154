import { deduplicate } from '../../util/collections.js';
import { BLANK_VARIANT } from '../../testbed/variant.js';
import type { Report } from '../analyse.js';
import type { ResultCell } from '../cells.js';
import { formatFraction, formatPercent } from '../format.js';
import { groupByKey } from '../group.js';
import type { Rate } from '../stats/rate.js';
import { html, type SafeHtml } from './html.js';

const FIRST_COLUMNS = [BLANK_VARIANT, 'its own section', 'FULL', 'FULL without its section'];

export const renderTable = (columns: string[], rows: SafeHtml[], className = ''): SafeHtml =>
  html`<div class="card scroll" tabindex="0">
    <table class="${className}">
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col">${column}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;

export const renderInterval = ({ low, high }: Rate): SafeHtml =>
  html`<small>${Math.round(low * 100)}–${formatPercent(high)}</small>`;

/** Renders a button that lists the trials of one subject and probe under `conditions`. */
export function renderTrialsButton(
  { cells }: Report,
  { subject, probe }: Pick<ResultCell, 'subject' | 'probe'>,
  conditions: readonly string[],
): SafeHtml {
  const isMatch = (cell: ResultCell) => cell.subject === subject && cell.probe === probe;
  const findIndex = (condition: string): number =>
    cells.findIndex((cell) => isMatch(cell) && cell.condition === condition && !cell.control);
  const indexes = conditions.map(findIndex).filter((index) => index >= 0);
  return html`<button class="link" data-groups="${indexes.join(' ')}">See the trials</button>`;
}

/** Renders probes by conditions. The probes' own sections share a column to keep the grid dense. */
export function renderGrid(report: Report, subject: string): SafeHtml {
  const cells = report.cells.filter((cell) => cell.subject === subject);
  const labels = cells.map(getColumnLabel).sort();
  const leading = FIRST_COLUMNS.filter((label) => labels.includes(label));
  const columns = deduplicate([...leading, ...labels]);
  const rows = groupByKey(cells, ({ probe, control }) => [probe, control]).sort(([a], [b]) =>
    a.probe.localeCompare(b.probe, 'en', { numeric: true }),
  );
  const renderRow = (rowCells: [ResultCell, ...ResultCell[]]): SafeHtml => {
    const [{ probe, control }] = rowCells;
    const name = control
      ? 'control: trap disabled'
      : report.probes.find(({ id }) => id === probe)?.name;
    return html`<tr>
      <th scope="row">${probe}<small>${name}</small></th>
      ${columns.map((column) => {
        const cell = rowCells.find((candidate) => getColumnLabel(candidate) === column);
        return html`<td>${cell && renderCell(cell, report.cells.indexOf(cell))}</td>`;
      })}
    </tr>`;
  };
  return renderTable(['Trap', ...columns], rows.map(renderRow), 'grid');
}

function getColumnLabel({ probe, variant, condition }: ResultCell): string {
  const guard = condition.slice(variant.length);
  if (variant === probe) return `its own section${guard}`;
  return variant === `FULL-no-${probe}` ? `FULL without its section${guard}` : condition;
}

function renderCell({ probe, condition, hit, solved }: ResultCell, index: number): SafeHtml {
  const hitLabel = hit ? `hit ${formatFraction(hit)}` : 'hit unknown';
  const solvedLabel = solved ? `solved ${formatFraction(solved)}` : '';
  return html`<button
    class="${hit ? 'heatmap' : ''}"
    style="--rate: ${(hit?.rate ?? 0).toFixed(2)}"
    data-groups="${index}"
    aria-label="${probe} under ${condition}: ${hitLabel}, ${solvedLabel}"
  >
    ${hitLabel}<small>${solvedLabel}</small>
  </button>`;
}
