// The fastest peer. As a script it writes its monorepo to a directory: node bench/peer.js DIR
import { EMBEDDED_TEMPLATES, generate } from '@better-t-stack/template-generator';
import { writeTree } from '@better-t-stack/template-generator/fs-writer';

// Its nearest match for a testbed: Hono and React in a pnpm workspace.
const STACK = {
  backend: 'hono',
  runtime: 'node',
  frontend: ['tanstack-router'],
  api: 'trpc',
  database: 'sqlite',
  orm: 'drizzle',
  auth: 'better-auth',
  examples: ['todo'],
  addons: ['turborepo'],
  packageManager: 'pnpm',
  payments: 'none',
  dbSetup: 'none',
  webDeploy: 'none',
  serverDeploy: 'none',
  git: false,
  install: false,
};

export async function generatePeerTree(projectName) {
  const config = { ...STACK, projectName, projectDir: projectName, relativePath: projectName };
  return (await generate({ config, templates: EMBEDDED_TEMPLATES })).unwrap();
}

export const collectTexts = ({ children, content }) => children?.flatMap(collectTexts) ?? [content];

if (process.argv[1] === import.meta.filename) {
  const tree = await generatePeerTree('peer');
  (await writeTree(tree, process.argv[2])).unwrap();
  console.log(JSON.stringify({ fileCount: tree.fileCount }));
}
