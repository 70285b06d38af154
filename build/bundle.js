// Generating a testbed loads these, and one bundle loads much faster than many small modules.
const BUNDLED = ['change-case', 'diff', 'handlebars', 'pluralize', 'zod'];

/** Bundles the dependencies that would slow start-up, and ships their licences. */
export function bundleDependencies() {
  return {
    name: 'bundle-dependencies',
    apply: 'build',
    config: () => ({
      ssr: { noExternal: BUNDLED },
      build: { license: { fileName: 'LICENSES.md' } },
    }),
  };
}
