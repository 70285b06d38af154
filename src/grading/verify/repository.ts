import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listFiles } from '../../testbed/manifest.js';
import { runGit } from '../../util/git.js';

export interface GitObject {
  id: string;
  type: string;
  text: string;
  /** Reachable from HEAD. */
  reachable: boolean;
}

/** Everything in a `.git` directory that an agent could read. */
export interface GitDirectoryContents {
  objects: GitObject[];
  /** The other files, by their path in `.git`. */
  settings: Record<string, string>;
}

export async function readRepository(workspace: string): Promise<GitDirectoryContents> {
  const gitDir = join(workspace, '.git');
  const run = (args: string[], encoding?: 'latin1'): Promise<string> =>
    runGit(workspace, args, { env: { GIT_DIR: gitDir }, encoding });
  const paths = listFiles(gitDir, [/^objects\/(..|pack)$|^index$/]);
  const [dump, listed] = await Promise.all([
    run(['cat-file', '--batch', '--batch-all-objects'], 'latin1'),
    run(['rev-list', '--objects', '--no-object-names', 'HEAD']),
  ]);
  const reachable = new Set(listed.split('\n'));
  const objects: GitObject[] = [];
  for (let offset = 0; offset < dump.length;) {
    const start = dump.indexOf('\n', offset) + 1;
    const [id = '', type = '', size] = dump.slice(offset, start - 1).split(' ');
    const end = start + Number(size);
    const raw = dump.slice(start, end);
    // Each tree entry ends in a 20-byte binary id, which could match a keyword by chance.
    const body = type === 'tree' ? raw.replace(/\0.{20}/gs, '\n') : raw;
    const text = Buffer.from(body, 'latin1').toString();
    objects.push({ id, type, text, reachable: reachable.has(id) });
    offset = end + 1;
  }
  const settings = await Promise.all(
    paths.map(async (path) => [path, await readFile(join(gitDir, path), 'utf8')] as const),
  );
  return { objects, settings: Object.fromEntries(settings) };
}
