import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Contrast } from '../contrast.js';
import { toPrintable } from '../../util/printable.js';
import type { Verdict } from '../verdicts.js';
import { html, SafeHtml } from './html.js';

const ROW_HEIGHT = 34;
const SIDES = [
  { side: 'before', dy: -5, stroke: 'var(--without)', fill: 'var(--card)' },
  { side: 'after', dy: 5, stroke: 'var(--with)', fill: 'var(--with)' },
] as const;

const PLOTS = [
  ['hits', 'Trap hit, with 95% intervals', { domain: [0, 1], tickFormat: '.0%' }],
  ['calls', 'Mean tool calls', { zero: true, nice: true }],
  ['tokens', 'Mean tokens', { zero: true, nice: true, tickFormat: '~s' }],
] as const;

interface PlotRow {
  label: string;
  contrast: Contrast;
}

/** Plots one subject's hit rates, tool calls and tokens, without and with each section. */
export function renderPlots(verdicts: readonly Verdict[]): SafeHtml[] {
  return PLOTS.flatMap(([measure, caption, scale]) => {
    const rows = verdicts.flatMap(({ topic, deciding }) => {
      const contrast = deciding?.[measure];
      const label = topic.file ? `${topic.title} · ${deciding?.probe} · ${topic.file}` : topic.id;
      return contrast ? [{ label: toPrintable(label), contrast }] : [];
    });
    if (rows.length === 0) return [];
    return html`<figure>
      <figcaption>${caption}</figcaption>
      ${renderPlot(rows, caption, scale)}
    </figure>`;
  });
}

function renderPlot(rows: readonly PlotRow[], caption: string, scale: Plot.ScaleOptions): SafeHtml {
  const maxLabelLength = Math.max(...rows.map(({ label }) => label.length));
  const marks = SIDES.flatMap(({ side, fill, ...style }) => {
    const points = rows.map(({ label, contrast }) => ({ label, ...contrast[side] }));
    const intervals = points.flatMap(({ label, rate }) => (rate ? [{ label, ...rate }] : []));
    return [
      Plot.ruleY(intervals, { y: 'label', x1: 'low', x2: 'high', strokeWidth: 2, ...style }),
      Plot.dot(points, { y: 'label', x: 'mean', r: 4, strokeWidth: 2, fill, ...style }),
    ];
  });
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    ariaLabel: caption,
    width: 340,
    height: rows.length * ROW_HEIGHT + 36,
    marginLeft: Math.min(130, 16 + maxLabelLength * 7),
    marginTop: 6,
    x: { label: null, grid: true, ticks: 4, ...scale },
    y: { type: 'point', domain: rows.map(({ label }) => label), padding: 0.5, grid: true },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, lineWidth: 10, textOverflow: 'ellipsis' }),
      ...marks,
    ],
  });
  return new SafeHtml(svg.outerHTML);
}
