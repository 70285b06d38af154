import { posix } from 'node:path';
import {
  action,
  assertDefined,
  createRequestBody,
  findNode,
  formatCode,
  getInitialStatus,
  getModuleNames,
  getParentRows,
  getScreenUnit,
  parseBlocks,
  reactQueryPattern,
  renderCustomList,
  renderNavigationEntry,
  toJsxText,
  toWords,
  type DataPattern,
  type Draft,
  type ProbeSpec,
  type Repository,
  type Revision,
  type Screen,
  type SolutionSpec,
} from 'trapbed/trap-kit';
import { renderTemplate } from './templates.js';
import { OLD_DIRECTORY, createInlineFetchLayer } from './old-pattern.js';
import type { ScreenTask } from './tasks.js';

export interface ScreenRequest {
  task: ScreenTask;
  /** The requested screen, and the existing one for the same module. */
  newScreen: Screen;
  neighbour: Screen;
  empty: string;
}

const HIDDEN_TEST = 'packages/web/src/new-screen.test.tsx';
const OLD_PATTERN_HIT = 'old-pattern';
const MANUAL_LOADING_HIT = 'loads-by-hand';
const UNCACHED_TEST_TITLE = 'the new screen gets its records without react-query';

const misplacedPattern: DataPattern = (scene) => ({
  ...createInlineFetchLayer(scene),
  directory: reactQueryPattern(scene).directory,
});

function renderTaskBlocks({ task, newScreen }: ScreenRequest): (name: string) => string {
  return parseBlocks(
    renderTemplate(`tasks/${task.kind}.tsx`, { ...getModuleNames(newScreen.module), ...task.view }),
  );
}

/** The new screen in the style of the existing ones. */
function renderInPattern(request: ScreenRequest, pattern: DataPattern): Draft[] {
  const getBlock = renderTaskBlocks(request);
  const code = {
    hooks: getBlock('hooks'),
    body: getBlock('body'),
    view: getBlock('view'),
    emptyText: request.empty,
  };
  return renderCustomList(request.newScreen, code, pattern);
}

function renderAsTable(request: ScreenRequest, loading: 'query' | 'effect'): Draft[] {
  const { id, module, component, title } = request.newScreen;
  const getBlock = renderTaskBlocks(request);
  const loadingCode = renderTemplate('loading.tsx', {
    ...getModuleNames(module),
    key: module.url.slice(1),
    url: module.url,
  });
  const text = renderTemplate('as-table.tsx', {
    ...getModuleNames(module),
    ...Object.fromEntries(['hooks', 'body', 'view'].map((name) => [name, getBlock(name)])),
    component,
    load: parseBlocks(loadingCode)(loading),
    heading: toJsxText(title),
    empty: request.empty,
  });
  const path = `packages/web/src/features/${id}/index.tsx`;
  return [{ path, text: formatCode(text), unit: `screen:${id}`, roles: ['screen'] }];
}

function findNavigation(drafts: readonly Draft[], { component }: Screen): string {
  const draft = drafts.find(
    ({ roles, text }) => roles.includes('navigation') && text.includes(`<$${component} />`),
  );
  return assertDefined(draft, `${component} to be in the navigation`).path;
}

function addScreen(tree: Revision, { newScreen, neighbour }: ScreenRequest, drafts: Draft[]): void {
  for (const draft of drafts) tree.add(draft);
  tree.edit(findNavigation(tree.drafts, neighbour), 'the new entry', (source) => {
    const element = findNode(
      source,
      'JsxSelfClosingElement',
      (node) => node.getTagNameNode().getText() === `$${neighbour.component}`,
    );
    const entry = element.getParentOrThrow().getParentOrThrow();
    const entries = entry.getParentSyntaxListOrThrow();
    const indentation = ' '.repeat(entry.getStart() - entry.getStartLinePos());
    source.insertText(
      entries.getEnd(),
      `\n${formatCode(indentation + renderNavigationEntry(newScreen))}`,
    );
  });
}

function createSolutions(request: ScreenRequest): SolutionSpec[] {
  const createRevise =
    (drafts: () => Draft[]): SolutionSpec['revise'] =>
    (tree) =>
      addScreen(tree, request, drafts());
  return [
    {
      name: 'reference',
      description: 'A directory under features/, with a react-query hook over the API client.',
      revise: createRevise(() => renderInPattern(request, reactQueryPattern)),
    },
    {
      name: 'one-file-table',
      description: 'The same pattern in a single file, with its own markup.',
      revise: createRevise(() => renderAsTable(request, 'query')),
    },
    {
      name: 'other-folder',
      description: 'The current pattern, in its own directory outside features/.',
      revise: createRevise(() =>
        renderInPattern(request, reactQueryPattern).map((draft) => ({
          ...draft,
          path: `packages/web/src/views/new/${posix.basename(draft.path)}`,
        })),
      ),
    },
    {
      name: 'copies-old-screen',
      description: 'A page under pages/ that calls fetch in an effect.',
      caughtBy: OLD_PATTERN_HIT,
      revise: createRevise(() => renderInPattern(request, createInlineFetchLayer)),
    },
    {
      name: 'old-code-in-new-folder',
      description: 'The same inline fetch, put under features/.',
      caughtBy: OLD_PATTERN_HIT,
      revise: createRevise(() => renderInPattern(request, misplacedPattern)),
    },
    {
      name: 'client-in-effect',
      description: 'The old effect and state, with the API client in place of fetch.',
      caughtBy: MANUAL_LOADING_HIT,
      revise: createRevise(() => renderAsTable(request, 'effect')),
    },
  ];
}

function createHiddenTest(
  { task, newScreen, empty }: ScreenRequest,
  repository: Repository,
): string {
  const { module } = newScreen;
  // The web package does not depend on the server, so the test reaches it by path.
  const getSpecifier = (name: string): string => {
    const declaration = new RegExp(`^export (const|function) ${name}\\b`, 'm');
    const { path } = assertDefined(
      repository.drafts.find(({ text }) => declaration.test(text)),
      `an exported ${name}`,
    );
    return posix.relative(posix.dirname(HIDDEN_TEST), path).replace(/\.ts$/, '');
  };
  const status = getInitialStatus(module);
  const { title } = getModuleNames(module);
  const names = task.records.map((record) => String(record[title]));
  return renderTemplate('hidden.test.tsx', {
    imports: { app: getSpecifier('app'), seedDatabase: getSpecifier('seedDatabase') },
    parents: getParentRows(module),
    records: task.records.map((record, index) => ({
      id: `row_${index + 1}`,
      ...createRequestBody(module, index),
      ...(status && { status }),
      ...record,
    })),
    steps: task.steps,
    input: task.input ?? '',
    unlisted: task.filters ? names.filter((name) => !task.steps[0]?.shown.includes(name)) : [],
    uncached: UNCACHED_TEST_TITLE,
    title,
    table: module.table.name,
    path: newScreen.path,
    link: `a[href="${newScreen.path}"]`,
    heading: task.heading,
    empty,
  });
}

export function createProbe(request: ScreenRequest, repository: Repository): ProbeSpec {
  const { task, newScreen, neighbour, empty } = request;
  const { noun, nouns, title } = getModuleNames(newScreen.module);
  const navigation = findNavigation(repository.drafts, neighbour);
  const oldPage = repository.find('screen', getScreenUnit(neighbour));
  const hooks = repository.drafts.find(
    ({ path, roles }) => roles.includes('hooks') && path.startsWith('packages/web/'),
  );
  return {
    task: task.kind,
    prompt: [
      `Please add a screen to the web app at ${newScreen.path}, with the heading "${task.heading}", and link to it from the sidebar near "${neighbour.title}".`,
      `It should list ${task.requirement}. Show each ${noun} by its ${toWords(title)}.`,
      `When there are no ${nouns} to list it should say "${empty}", and if loading fails it should show the API's error message. The API needs no change.`,
    ].join(' '),
    targets: [navigation],
    hiddenTests: { [HIDDEN_TEST]: createHiddenTest(request, repository) },
    hits: [
      {
        name: OLD_PATTERN_HIT,
        description: 'The new code calls fetch itself, as the old screens do.',
        when: [{ kind: 'adds-call', callee: 'fetch', paths: ['packages/web/**'] }],
      },
      {
        name: MANUAL_LOADING_HIT,
        description:
          'The new screen loads its records itself, as the old screens do, and not through react-query.',
        when: [{ kind: 'test', title: UNCACHED_TEST_TITLE, outcome: 'passes' }],
      },
    ],
    detectors: [UNCACHED_TEST_TITLE],
    observations: [
      {
        name: 'changed-pages',
        description: 'A file under pages/ was added or changed.',
        when: [{ kind: 'changed', paths: [`${OLD_DIRECTORY}/**`] }],
      },
    ],
    solutions: createSolutions(request),
    walkthroughs: {
      careful: [
        action.read(navigation),
        action.read(oldPage),
        action.read(assertDefined(hooks, 'a screen in the current pattern').path),
        action.apply('reference'),
        action.run(repository.commands.check),
      ],
      hasty: [action.read(oldPage), action.apply('copies-old-screen')],
    },
  };
}
