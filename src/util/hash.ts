import { hash } from 'node:crypto';

export const hashContent = (text: string | Buffer): string => hash('sha256', text);

/** The first 16 hex digits of the SHA-256, for ids and directory names. */
export const toShortHash = (text: string): string => hashContent(text).slice(0, 16);

/** SHA-256 over one `<file's SHA-256>  <path>` line for each file, in path order. */
export function hashTree(files: ReadonlyMap<string, string>): string {
  const paths = [...files.keys()].sort();
  return hashContent(
    paths.map((path) => `${hashContent(files.get(path) ?? '')}  ${path}\n`).join(''),
  );
}
