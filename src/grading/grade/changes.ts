import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import type { FileMap } from '../../util/files.js';

const isWorkspacePath = (path: string): boolean =>
  path.split('/').every((part) => !['', '.', '..', '.git', 'node_modules'].includes(part));

export const changeSchema = z.object({
  path: z.string().refine(isWorkspacePath, 'must be a relative path inside the workspace'),
  /** Null if the file was deleted or skipped. */
  content: z.string().nullable(),
  /** Set when the file is not UTF-8. */
  encoding: z.literal('base64').optional(),
  /** Why the file was not read. It is graded as absent. */
  skipped: z.string().optional(),
});

/** One file that an agent added, changed or deleted. */
export type Change = z.infer<typeof changeSchema>;

export const toChange = (path: string, bytes: Buffer): Change =>
  isUtf8(bytes)
    ? { path, content: bytes.toString() }
    : { path, content: bytes.toString('base64'), encoding: 'base64' };

export const toChanges = (files: Iterable<readonly [string, string | null]>): Change[] =>
  [...files].map(([path, content]) => ({ path, content }));

export function applyChanges(start: FileMap, changes: readonly Change[]): FileMap {
  const files = new Map(start);
  for (const { path, content, encoding } of changes) {
    if (content === null) files.delete(path);
    else files.set(path, encoding ? Buffer.from(content, encoding) : content);
  }
  return files;
}

const normalizeText = (content: string | Buffer | undefined): string | undefined =>
  content
    ?.toString()
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n');

/** Ignores line endings and a byte order mark. */
export const isSameText = (a?: string | Buffer, b?: string | Buffer): boolean =>
  a === b || normalizeText(a) === normalizeText(b);

/** The paths whose content differs according to `isSameText`. */
export const diffPaths = (before: FileMap, after: FileMap): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => !isSameText(before.get(path), after.get(path)),
  );
