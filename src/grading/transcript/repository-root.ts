import type { Testbed } from '../../testbed/testbed.js';
import { normalizePath } from './shell/repository.js';
import type { Transcript } from './steps.js';

export type TestbedData = Pick<Testbed, 'files' | 'answerKey'>;

const ABSOLUTE_PATH = /(?<=^|[\s'"=])\/[^\s'";|&]+/g;

/**
 * Infers the absolute path of the repository. `cwd` can be missing, or above or below the root, so
 * the paths in tool calls are used too.
 */
export function inferRepositoryRoot({ cwd, steps }: Transcript, testbed: TestbedData): string {
  const { slug } = testbed.answerKey.product;
  const findRoots = (paths: string[], minDepth: number): string[] =>
    [...new Set(paths)].flatMap(
      (path) => stripKnownSuffix(normalizePath(path), testbed, minDepth) ?? [],
    );
  const toolPaths = steps.flatMap(({ paths }) => paths);
  // One segment (README.md) is ambiguous, and a path in a command may refer to a backup copy.
  const reliableRoots = findRoots(toolPaths, 2);
  if (cwd !== null && (reliableRoots.length === 0 || reliableRoots.includes(normalizePath(cwd))))
    return normalizePath(cwd);

  const mentionedPaths = steps.flatMap((step) => [
    ...(step.kind === 'command' ? (step.input.match(ABSOLUTE_PATH) ?? []) : step.paths),
    step.cwd ?? '',
  ]);
  const slugRoots = mentionedPaths.flatMap((path) => {
    const end = `${path}/`.lastIndexOf(`/${slug}/`);
    return end === -1 ? [] : normalizePath(path.slice(0, end + slug.length + 1));
  });
  return (
    findMostFrequent(reliableRoots) ??
    findMostFrequent([...slugRoots, ...findRoots(mentionedPaths, 1)]) ??
    `/${slug}`
  );
}

/** Removes a suffix of `path` that is a testbed path of at least `minDepth` segments. */
function stripKnownSuffix(
  path: string,
  { files }: TestbedData,
  minDepth: number,
): string | undefined {
  if (!path.startsWith('/') || path.includes('/node_modules/')) return undefined;
  const segments = path.split('/');
  const isKnown = (suffix: string[]): boolean => {
    const directory = `${suffix.slice(0, -1).join('/')}/`;
    if (files.has(suffix.join('/'))) return suffix.length >= minDepth;
    return suffix.length > 2 && files.keys().some((file) => file.startsWith(directory));
  };
  const start = segments.findIndex((_, index) => index > 1 && isKnown(segments.slice(index)));
  return start === -1 ? undefined : segments.slice(0, start).join('/');
}

function findMostFrequent(items: string[]): string | undefined {
  const groups = Map.groupBy(items, (item) => item);
  return [...groups].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
