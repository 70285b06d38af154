import Handlebars from 'handlebars';

const OPEN = '\uE000';
const CLOSE = '\uE001';

// The helpers of src/generator/render/engine.ts. Listing them avoids a helper lookup for every
// other `{{name}}`.
const HELPERS = 'camel capital constant indent join json kebab literal pascal snake words';
const OPTIONS = {
  strict: true,
  noEscape: true,
  knownHelpers: Object.fromEntries(HELPERS.split(' ').map((name) => [name, true])),
  knownHelpersOnly: true,
};

// Source locations, used only in error messages. They would be a third of the bundle.
const LOCATION = /,(?:"loc":| )\{"start":\{"line":\d+,"column":\d+\},"end":\{[^}]*\}\}/g;

/**
 * Precompiles `.hbs` imports. Output is never HTML-escaped, so a third brace is a literal one:
 * `${{{name}}}` renders `${booking}`, and `{{{name}}.id}` renders `{booking.id}`.
 */
export function handlebars() {
  return {
    name: 'handlebars',
    transform(source, id) {
      if (!id.endsWith('.hbs')) return null;
      const masked = source
        .replace(/\{+(?=\{\{)/g, (braces) => OPEN.repeat(braces.length))
        .replace(/(?<=\}\})\}+/g, (braces) => CLOSE.repeat(braces.length));
      const full = Handlebars.precompile(masked, OPTIONS)
        .replaceAll(OPEN, '{')
        .replaceAll(CLOSE, '}');
      const spec = this.environment.mode === 'build' ? full.replace(LOCATION, '') : full;
      const code = `import { createTemplate } from '/src/generator/render/engine.ts';\nexport default createTemplate(${spec});`;
      return { code, map: null };
    },
  };
}
