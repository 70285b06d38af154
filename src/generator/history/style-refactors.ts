import type { Module, Person } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';

/** A commit that changes only a module's code style, from that of `previousAuthor`. */
interface StyleRefactor {
  previousAuthor: Person;
  summary: string;
}

export function pickStyleRefactor({ author, name, plural }: Module, random: Random): StyleRefactor {
  const { style } = author;
  const usesArrows = style.functions === 'arrow';
  const functions = usesArrows ? 'declaration' : 'arrow';
  const refactors: StyleRefactor[] = [
    {
      previousAuthor: { ...author, style: { ...style, functions } },
      summary: random.pick([
        `use ${usesArrows ? 'arrow functions' : 'function declarations'} in ${plural}`,
        `one function style throughout ${plural}`,
      ]),
    },
  ];
  if (style.comments !== 'rare') {
    refactors.push({
      previousAuthor: { ...author, style: { ...style, comments: 'rare' } },
      summary: random.pick([
        `comment the ${name} code`,
        `explain the less obvious parts of ${plural}`,
      ]),
    });
  }
  return random.pick(refactors);
}
