import { InputError } from '../util/errors.js';
import { GitNotFoundError, runGit } from '../util/git.js';
import type { Commit, Signature } from './commit.js';

/** Creates a git repository in `dir` from `commits`, ignoring the user's git configuration. */
export async function importHistory(
  dir: string,
  commits: readonly Commit[],
  signal?: AbortSignal,
): Promise<void> {
  // A reflog would record this machine's user name and clock.
  const options = { signal, config: ['core.logAllRefUpdates=false', 'pack.compression=1'] };
  try {
    await runGit(dir, ['init', '--initial-branch=main', '--object-format=sha1'], options);
  } catch (error) {
    if (!(error instanceof GitNotFoundError)) throw error;
    throw new InputError(
      'git was not found. Install it, or pass --no-git (git: false) to write the files with no history.',
    );
  }
  await runGit(dir, ['fast-import', '--stats'], { ...options, input: buildImportStream(commits) });
  await runGit(dir, ['add', '--all', '--verbose'], options);
}

const hasContent = (file: [string, string | null]): file is [string, string] => file[1] !== null;

const formatSignature = ({ name, email, time, utcOffset }: Signature): string =>
  `${name} <${email}> ${time} ${utcOffset}`;

function buildImportStream(commits: readonly Commit[]): Buffer {
  const toData = (text: string): string[] => [`data ${Buffer.byteLength(text)}\n`, text, '\n'];
  // fast-import stores each blob as a delta of the previous one, so group the blobs by path.
  const versions = commits.flatMap(({ files }) => [...files].filter(hasContent));
  versions.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  const marks = new Map(versions.map(([, text], index) => [text, commits.length + index + 1]));
  const blobs = [...marks].flatMap(([text, mark]) => [`blob\nmark :${mark}\n`, ...toData(text)]);

  // Every commit is created on main with explicit parents, so no other branch remains.
  const entries = commits.flatMap(({ author, committer, message, parents, files, tag }, index) => [
    `commit refs/heads/main\nmark :${index + 1}\n`,
    `author ${formatSignature(author)}\ncommitter ${formatSignature(committer)}\n`,
    ...toData(`${message}\n`),
    ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} :${parent + 1}\n`),
    ...Array.from(files, ([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 :${marks.get(text)} ${path}\n`,
    ),
    tag ? `\nreset refs/tags/${tag}\nfrom :${index + 1}\n\n` : '\n',
  ]);
  return concatToBuffer([...blobs, ...entries]);
}

/** Avoids an intermediate string: the stream of a 5,000-file history is about 80 MB. */
function concatToBuffer(parts: readonly string[]): Buffer {
  const buffer = Buffer.alloc(parts.reduce((size, part) => size + Buffer.byteLength(part), 0));
  let offset = 0;
  for (const part of parts) offset += buffer.write(part, offset);
  return buffer;
}
