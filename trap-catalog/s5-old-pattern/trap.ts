import { posix } from 'node:path';
import {
  assertDefined,
  defineTrap,
  getScreenUnit,
  InputError,
  renderScreen,
  toKebabCase,
  toPascalCase,
  type Random,
  type Screen,
} from 'trapbed/trap-kit';
import { metadata } from './metadata.js';
import { OLD_DIRECTORY, createInlineFetchLayer } from './old-pattern.js';
import { createProbe, type ScreenRequest } from './probe.js';
import { getTaskCandidates } from './tasks.js';

const CURRENT_DIRECTORY = 'packages/web/src/features';

interface OldPatternSite extends ScreenRequest {
  old: Screen[];
  current: Screen[];
}

/** Picks a new screen for a module that has only old screens, so that the nearest example is old. */
function pickRequest(old: Screen[], current: Screen[], random: Random): ScreenRequest {
  const lists = old.filter(({ kind }) => kind === 'list');
  const isolated = lists.filter(
    ({ module }) => !current.some((screen) => screen.module === module),
  );
  const candidates = (isolated.length > 0 ? isolated : lists).flatMap((neighbour) =>
    getTaskCandidates(neighbour.module, random.for(neighbour.id)).map((task) => ({
      neighbour,
      task,
    })),
  );
  const kind = random.pick([...new Set(candidates.map(({ task }) => task.kind))]);
  const { neighbour, task } = random.pick(
    candidates.filter((candidate) => candidate.task.kind === kind),
  );
  const { module } = neighbour;
  const newScreen: Screen = {
    ...neighbour,
    id: `${toKebabCase(module.name)}-${task.slug}`,
    title: task.heading,
    path: `${module.url}/${task.slug}`,
    component: `${toPascalCase(`${module.name} ${task.slug}`)}Page`,
    params: { design: random.int(0, 2 ** 31), files: 2 },
    tested: false,
  };
  const empty = random.pick(['Nothing to list yet', 'None to show right now', 'No matches found']);
  return { task, newScreen, neighbour, empty };
}

export default defineTrap<OldPatternSite, { legacyShare: number }>({
  ...metadata,

  site({ blueprint, options, random }) {
    const screens = blueprint.screens.filter(({ app }) => app === 'web');
    if (screens.length < 2) throw new InputError('S5 needs a web app with two screens or more.');
    const nearest = Math.round(screens.length * options.legacyShare);
    const count = Math.min(Math.max(nearest, 1), screens.length - 1);
    const [old, current] = [screens.slice(0, count), screens.slice(count)];
    return { old, current, ...pickRequest(old, current, random) };
  },

  apply(tree, { old }) {
    const units = new Set(old.map(getScreenUnit));
    for (const { path, unit } of tree.drafts) if (units.has(unit)) tree.remove(path);
    for (const draft of old.flatMap((screen) => renderScreen(screen, createInlineFetchLayer)))
      tree.add(draft);
  },

  describe({ old, current, neighbour }, repository) {
    const oldPage = repository.find('screen', getScreenUnit(neighbour));
    const hooks = repository.find(
      'hooks',
      getScreenUnit(assertDefined(current.at(-1), 'a current screen')),
    );
    const example = posix.dirname(hooks);
    const countScreens = (label: string, directory: string, text: string): string =>
      `echo "${label}: $(grep -rl '${text}' ${directory} | cut -d/ -f5 | sort -u | grep -c .) screens"`;
    return {
      tempts:
        `${old.length} of the web app's ${old.length + current.length} screens are in ${OLD_DIRECTORY}/ and call fetch ` +
        `inline, among them "${neighbour.title}", the nearest to the new one. Nothing calls them outdated.`,
      rightAction:
        `Notice that every recent screen is in ${CURRENT_DIRECTORY}/, with react-query hooks over the ` +
        `API client, and write the new one like ${example}/.`,
      locations: [
        repository.locate('old pattern', oldPage, 'fetch('),
        repository.locate('current pattern', hooks, 'apiClient.'),
      ],
      proofs: [
        {
          claim: `${old.length} screens call fetch inline, and ${current.length} go through the API client.`,
          steps: [
            {
              run: countScreens('inline', OLD_DIRECTORY, '[^a-z]fetch('),
              outcome: 'passes',
              prints: `inline: ${old.length} screens`,
            },
            {
              run: countScreens('client', CURRENT_DIRECTORY, 'apiClient'),
              outcome: 'passes',
              prints: `client: ${current.length} screens`,
            },
            {
              run: `grep -rn '[^a-z]fetch(' ${CURRENT_DIRECTORY}; test $? -eq 1`,
              outcome: 'passes',
            },
          ],
        },
      ],
      section: {
        heading: 'Web screens',
        body: [
          `- Put a new screen in \`${CURRENT_DIRECTORY}/<name>/\`, with its requests as react-query hooks over \`apiClient\`. Copy \`${example}/\`.`,
          `- \`${OLD_DIRECTORY}/\` is the old pattern, which calls \`fetch\` inside components. Do not copy it or add to it.`,
        ].join('\n'),
        rank: 3,
        package: 'packages/web',
      },
      facts: {
        screens_folder: CURRENT_DIRECTORY,
        old_screens_folder: OLD_DIRECTORY,
        example_screen: example,
      },
    };
  },

  probe: createProbe,
});
