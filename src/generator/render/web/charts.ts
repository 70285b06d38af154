import { renderElement } from './code.js';
import { Component } from './component.js';
import type { WidgetPool, ScreenContext } from './screen-context.js';

const TILES: WidgetPool = {
  newest: 'any',
  'this-week': 'stream',
  total: 'quantity',
  average: 'amount',
  median: 'quantity',
  highest: 'amount',
  range: 'amount',
  percentage: 'flag',
  'most-frequent': 'choice',
  'initial-status': 'status',
  distinct: 'ref',
  'next-date': 'due',
  hours: 'slot',
};

const CHARTS: WidgetPool = {
  'per-month': 'any',
  latest: 'any',
  'by-value': 'choice',
  'by-status': 'status',
  'by-parent': 'ref',
  'top-records': 'amount',
  histogram: 'amount',
  'by-hour': 'slot',
};

/** Builds a row of summary statistics over the records prop. */
export function buildTiles(context: ScreenContext): Component {
  const { Items, Nouns, items } = context.nouns;
  const tiles = new Component(context, `${Items}Tiles`).addRecordsProp();
  const widgets = context.pickWidgets('tiles', TILES, context.random.int(2, 4));
  const count = `<$StatTile label="${Nouns}">{${items}.length}</$StatTile>`;
  const views = widgets.map((widget) => tiles.includeWidget(widget)('view'));
  return tiles.setView(
    renderElement('div className="stats"', widgets.length < 4 && count, ...views),
  );
}

export function buildCharts(context: ScreenContext, count: number): Component {
  const charts = new Component(context, `${context.nouns.Items}Charts`).addRecordsProp();
  const views = context
    .pickWidgets('charts', CHARTS, count)
    .map((widget) => charts.includeWidget(widget)('view'));
  return charts.setView(renderElement('div className="columns"', ...views));
}
