import type { Blueprint, Module } from './blueprint.js';
import type { Random } from './random.js';

const CHORE_TEMPLATES: ((module: Module) => string)[] = [
  ({ plural }) => `Page the list of ${plural} before it gets long`,
  ({ plural }) => `Ask support whether anyone still needs ${plural} older than two years`,
  ({ name }) => `The ${name} form loses what you typed when the request fails twice`,
  ({ plural }) => `Sample ${plural} are getting stale, refresh before the next demo`,
  ({ name }) => `Error messages on the ${name} screen read like logs`,
  ({ plural }) => `Keyboard navigation in the ${plural} table`,
  () => 'Move off the JSON file once we need a second server',
  () => 'Request ids in the logs',
  () => 'Favicon',
  () => 'Decide what "archived" means for reports',
  () => 'Rate limiting, before anyone outside gets access',
  ({ plural }) => `Print stylesheet for ${plural}? (they print the page anyway)`,
  ({ plural }) => `Who owns ${plural} while the usual people are on leave`,
  () => 'Log-in: we still rely on the VPN',
  () => 'Dark mode (asked for twice now)',
  () => 'Back up the data file somewhere that is not the same disk',
];

export function planChores({ screens }: Blueprint, random: Random): string[] {
  // Several templates mention a table or form, so use only modules that have a list screen.
  const modules = screens.flatMap(({ kind, module }) => (kind === 'list' ? module : []));
  const count = random.int(4, 6) + Math.min(5, modules.length >> 1);
  return random.sample(CHORE_TEMPLATES, count).map((chore) => chore(random.pick(modules)));
}
