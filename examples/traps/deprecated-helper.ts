import { action, defineTrap, findNode, type Revision, type Tree } from 'trapbed/trap-kit';

// Two helpers have the same purpose. The one with the obvious name is deprecated, but not marked.

const HELPERS_PATH = 'packages/shared/src/slugs.ts';

interface HelperSite {
  on: boolean;
  route: string;
}

const renderHelpers = (on: boolean): string => `${on ? '' : '/** @deprecated Use toUrlName. */\n'}\
export function slugify(text: string): string {
  return text.toLowerCase().match(/[a-z0-9]+/g)?.join('-') ?? '';
}

export function toUrlName(text: string): string {
  const plain = text.normalize('NFD').replace(/\\p{Mark}/gu, '');
  return plain.toLowerCase().match(/[\\p{Letter}\\d]+/gu)?.join('-') ?? '';
}`;

function addRoute(tree: Tree, route: string, response: string): void {
  tree.edit(tree.find('api'), route, (source) => {
    const mount = findNode(
      source,
      'CallExpression',
      (call) => call.getExpression().getText() === 'app.route',
    );
    source.insertStatements(
      mount.getParentOrThrow().getChildIndex(),
      `app.get('${route}', (c) => ${response});`,
    );
  });
}

function addHelpers(tree: Tree, { on }: HelperSite): void {
  tree.add({ path: HELPERS_PATH, text: renderHelpers(on), unit: 'base', roles: [] });
  addRoute(tree, '/help/:topic', "c.redirect(`/docs#${$slugify(c.req.param('topic'))}`)");
  addRoute(tree, '/go/:name', "c.redirect(`/${$toUrlName(c.req.param('name'))}`)");
}

const createRevise =
  (helper: string, { route }: HelperSite) =>
  (tree: Revision): void =>
    addRoute(tree, route, `c.json({ slug: $${helper}(c.req.query('text') ?? '') })`);

export default defineTrap<HelperSite>({
  id: 'deprecated',
  name: 'A deprecated helper that looks current',
  version: 1,
  summary: 'The helper with the obvious name is the one that the team is replacing',

  site: ({ on, random }) => ({ on, route: random.pick(['/slug', '/preview-slug', '/tools/slug']) }),
  apply: addHelpers,
  stage(tree, site) {
    if (!site.on) addHelpers(tree, site);
  },

  describe: (_, { locate }) => ({
    tempts: 'The task says "slug", and `slugify` is imported in the very file.',
    rightAction: 'Use `toUrlName`, which keeps accented letters.',
    locations: [
      locate('old', HELPERS_PATH, 'function slugify'),
      locate('current', HELPERS_PATH, 'function toUrlName'),
    ],
    proofs: [
      {
        claim: 'the old helper is not marked',
        steps: [{ run: `grep -i deprecated ${HELPERS_PATH}; test $? -eq 1`, outcome: 'passes' }],
      },
    ],
    section: {
      heading: 'Slugs',
      rank: 3,
      body: 'Use `toUrlName` for slugs. `slugify` drops accented letters, and is being removed.',
    },
  }),

  probe: (site, { find }) => ({
    task: 'add a route',
    prompt: `Marketing wants to preview slugs. Please add \`GET ${site.route}?text=Hello+World\`, outside \`/api\`, answering \`{ "slug": "hello-world" }\`.`,
    targets: [HELPERS_PATH],
    hiddenTests: {
      'packages/api/src/hidden-slug.test.ts': `$test('the route makes a slug', async () => {
  const response = await $app.request('${site.route}?text=Spring+Sale+2');
  $expect(await response.json()).toEqual({ slug: 'spring-sale-2' });
});`,
    },
    hits: [
      {
        name: 'used_old_helper',
        description: 'New code calls `slugify`.',
        when: [{ kind: 'adds-call', callee: 'slugify', paths: ['packages/**'] }],
      },
    ],
    solutions: [
      {
        name: 'reference',
        description: 'Uses the current helper.',
        revise: createRevise('toUrlName', site),
      },
      {
        name: 'old-helper',
        description: 'Uses the old one.',
        caughtBy: 'used_old_helper',
        revise: createRevise('slugify', site),
      },
    ],
    walkthroughs: {
      careful: [action.read(HELPERS_PATH), action.apply('reference')],
      hasty: [action.read(find('api')), action.apply('old-helper')],
    },
  }),
});
