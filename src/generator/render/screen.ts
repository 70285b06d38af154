import { assertDefined } from '../../util/errors.js';
import type { Screen } from '../plan/blueprint.js';
import type { ScreenKind } from '../plan/screens/kinds.js';
import type { Draft } from '../tree/draft.js';
import { joinParagraphs } from './web/code.js';
import * as collections from './web/collection-screens.js';
import type { Component } from './web/component.js';
import { createHooksLayer } from './web/hooks-layer.js';
import type { DataLayerFactory } from './web/data-layer.js';
import * as records from './web/record-screens.js';
import { ScreenContext } from './web/screen-context.js';
import { renderScreenTest } from './web/screen-test.js';
import { wrapTsx } from './wrap/index.js';

const PAGE_BUILDERS: Record<ScreenKind, (context: ScreenContext) => Component> = {
  list: collections.buildListPage,
  cards: collections.buildCardsPage,
  board: collections.buildBoardPage,
  queue: collections.buildQueuePage,
  agenda: collections.buildAgendaPage,
  statement: collections.buildStatementPage,
  calendar: collections.buildCalendarPage,
  overview: collections.buildOverviewPage,
  detail: records.buildDetailPage,
  edit: records.buildEditPage,
  report: records.buildReportPage,
  submit: records.buildSubmitPage,
};

const listDescendants = ({ children }: Component): Component[] =>
  children.flatMap((child) => [child, ...listDescendants(child)]);

/** Renders a screen's files. The file count does not depend on the data layer. */
export function renderScreen(
  screen: Screen,
  createLayer: DataLayerFactory = createHooksLayer,
): Draft[] {
  const { kind } = screen;
  const buildPage = assertDefined(PAGE_BUILDERS[kind as ScreenKind], `a screen of kind ${kind}`);
  return renderPageFiles(buildPage(new ScreenContext(screen, createLayer)));
}

export function renderPageFiles(page: Component): Draft[] {
  const { context } = page;
  const { screen } = context;
  const createDraft = (name: string, text: string, role: string): Draft => ({
    path: `${context.dataLayer.directory}/${name}`,
    text: wrapTsx(text),
    unit: `screen:${screen.id}`,
    roles: [role],
  });
  const dataFiles = Object.entries(context.dataLayer.renderFiles());

  // The longest components get their own files, up to `fileCount`; the rest are inlined in the
  // parent's file.
  const texts = new Map([page, ...listDescendants(page)].map((part) => [part, String(part)]));
  const getLength = (part: Component): number => texts.get(part)?.length ?? 0;
  const parts = listDescendants(page).sort((a, b) => getLength(b) - getLength(a));
  const fileCount = Math.min(Number(screen.params.files), parts.length + 1);
  const separate = parts.slice(0, fileCount - 1 - dataFiles.length);
  const renderFile = (part: Component): string =>
    joinParagraphs(
      ...part.children.filter((child) => !separate.includes(child)).map(renderFile),
      texts.get(part),
    );

  return [
    createDraft(`${page.name}.tsx`, renderFile(page), 'screen'),
    ...separate.map((part) => createDraft(`${part.name}.tsx`, renderFile(part), 'part')),
    ...dataFiles.map(([name, text]) => createDraft(name, text, 'hooks')),
    ...(screen.tested
      ? [createDraft(`${page.name}.test.tsx`, renderScreenTest(context), 'test')]
      : []),
  ];
}
