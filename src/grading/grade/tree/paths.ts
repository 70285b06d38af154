import picomatch from 'picomatch';

export const isCode = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
export const isTest = (path: string): boolean => /\.(test|spec)\.[cm]?[jt]sx?$/.test(path);
export const isTestOrSnapshot = (path: string): boolean => isTest(path) || path.endsWith('.snap');
export const isEnvFile = (path: string): boolean => /(^|\/)\.env[\w.]*$/.test(path);

/** The import path of a file: `a/b.ts`, `a/b.js` and `a/b/index.ts` are all `a/b`. */
export const toModuleName = (path: string): string =>
  path.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, '');

export function createMatcher(globs: readonly string[]): (path: string) => boolean {
  const include = globs.filter((glob) => !glob.startsWith('!'));
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const matches = picomatch(include, { dot: true, ignore });
  return (path) => globs.includes(path) || matches(path);
}
