import { assertDefined } from 'trapbed/trap-kit';

const TEMPLATES = import.meta.glob<(view: object) => string>('./files/**/*.hbs', {
  eager: true,
  import: 'default',
});

/** Renders `files/<name>.hbs`. */
export function renderTemplate(name: string, view: object): string {
  return assertDefined(TEMPLATES[`./files/${name}.hbs`], `the template ${name}`)(view);
}
