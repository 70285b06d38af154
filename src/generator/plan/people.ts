import { faker as southAfrica } from '@faker-js/faker/locale/en_ZA';
import { faker as flanders } from '@faker-js/faker/locale/nl_BE';
import { faker as sweden } from '@faker-js/faker/locale/sv';
import type { AuthorStyle, Person } from './blueprint.js';
import type { Random } from './random.js';

const STYLE_OPTIONS: { [Key in keyof AuthorStyle]: AuthorStyle[Key][] } = {
  functions: ['declaration', 'declaration', 'arrow'],
  loops: ['for-of', 'array-methods'],
  shapes: ['interface', 'type'],
  comments: ['doc', 'line', 'rare'],
  tests: ['it', 'test'],
  commits: ['conventional', 'sentence', 'prefixed'],
};

/** These Faker locales list common names; the `en` locale lists many rare ones. */
const NAME_LISTS = [southAfrica, flanders, sweden].map(({ definitions: { person } }) => {
  const listAsciiNames = (lists: object): string[] =>
    Object.values<string[]>({ ...lists })
      .flat()
      .filter((name) => /^[A-Z][a-z]{2,}$/.test(name));
  return { first: listAsciiNames(person.first_name), last: listAsciiNames(person.last_name) };
});

export const getFirstName = (name: string): string => name.replace(/ .*/, '');

export function planNames(count: number, random: Random): string[] {
  const names = new Set<string>();
  while (names.size < count) {
    const { first, last } = random.pick(NAME_LISTS);
    names.add(`${random.pick(first)} ${random.pick(last)}`);
  }
  return [...names];
}

export function planPeople(count: number, slug: string, random: Random): Person[] {
  // Assigned round-robin, so that even three authors have different styles.
  const optionLists = Object.entries(STYLE_OPTIONS).map(([key, options]) => ({
    key,
    shuffled: random.for(key).shuffle<string>(options),
  }));
  return planNames(count, random).map((name, index) => {
    const entries = optionLists.map(({ key, shuffled }, keyIndex) => {
      const offset = Math.floor(index / shuffled.length) * keyIndex;
      return [key, shuffled[(index + offset) % shuffled.length]];
    });
    // The product slug keeps the handle from matching a real account.
    const handle = `${name.toLowerCase().replace(/(?<=.)\w* /, '')}-${slug}`;
    return {
      name,
      handle,
      email: `${handle}@users.noreply.github.com`,
      style: Object.fromEntries(entries),
    };
  });
}
