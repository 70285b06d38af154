import type { Section } from '../../testbed/key.js';
import type { Random } from '../plan/random.js';
import type { RepositoryBuild } from '../traps/build.js';
import type { KeyWithSpecs } from './answer-key.js';
import { renderBloat } from './bloat.js';
import { CONDUCT_SECTION, renderOverview } from './overview.js';

export type KitFile = [path: string, text: string];

type PageSection = Pick<Section, 'heading' | 'body'>;

const renderPage = (opening: string, sections: readonly PageSection[]): string =>
  `${[opening, ...sections.map(({ heading, body }) => `## ${heading}\n\n${body}`)].join('\n\n')}\n`;

/** Every variant of AGENTS.md, by its path under `variants/`. */
export function renderVariants(
  build: RepositoryBuild,
  { key, checklistIds }: KeyWithSpecs,
  random: Random,
): KitFile[] {
  const title = `# ${key.product.name}`;
  const overview = renderOverview(build.blueprint);
  const ranked = key.sections.toSorted((a, b) => a.rank - b.rank);
  const checklists = ranked.filter(({ id }) => checklistIds.includes(id));
  const others = key.sections.filter(({ id }) => !checklistIds.includes(id));
  const all = [...others, ...checklists];
  const checklistOrder = [...ranked, CONDUCT_SECTION, { heading: 'Overview', body: overview }];
  const byPackage = Map.groupBy(all, (section) => section.package);
  const renderFull = (sections: readonly Section[]): string =>
    renderPage(`${title}\n\n${overview}`, sections);
  const renderPadded = (sections: readonly Section[]): string =>
    renderBloat(build, key, [overview, ...sections.map(({ body }) => body)], random.for('bloat'));

  return [
    ['S0-blank.md', ''],
    ...key.sections.map((section): KitFile => [`${section.id}.md`, renderPage(title, [section])]),
    ['FULL.md', renderFull(all)],
    ...all.map(({ id }, index): KitFile => [
      `FULL-no-${id}.md`,
      renderFull(all.toSpliced(index, 1)),
    ]),
    ['CHECKLIST.md', renderPage(title, checklistOrder)],
    ['BLOAT.md', `${title}\n\n${renderPadded(all)}\n`],
    [
      'BLOAT-CHECKLIST.md',
      `${renderPage(title, checklists)}\n## Everything else\n\n${renderPadded(others)}\n`,
    ],
    ['NESTED/AGENTS.md', renderFull(byPackage.get(undefined) ?? [])],
    ...[...byPackage].flatMap(([directory, sections]): KitFile[] =>
      directory ? [[`NESTED/${directory}/AGENTS.md`, renderPage(`# ${directory}`, sections)]] : [],
    ),
  ];
}
