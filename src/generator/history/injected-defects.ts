import { posix } from 'node:path';
import type { Random } from '../plan/random.js';
import { toWords } from '../../util/text.js';
import type { CommitMessageParts } from './planned-commit.js';

/** A defect in earlier versions of a file, with the message of the commit that fixes it. */
export interface InjectedDefect extends CommitMessageParts {
  /** Returns the text before the fix, or null if the fix adds the file. */
  inject(text: string): string | null;
}

/** Returns undefined if the file has no code that the defect applies to. */
type DefectFactory = (text: string, path: string, random: Random) => InjectedDefect | undefined;

const PROSE_LINE = /^(?: *(?:\/\/|\/\*\*|it\(|test\() ?'?|)[A-Za-z][a-z]* [a-z ,.']{24,}/gm;

const shortenPath = (path: string): string => path.split('/').slice(-2).join('/');

const createTypo: DefectFactory = (text, path, random) => {
  const lines = (text.match(PROSE_LINE) ?? []).filter((line) => /[/(]/.test(line));
  const line = lines.length > 0 ? random.pick(lines) : '';
  const [word] = /\b[a-z]{7,}\b/.exec(line) ?? [];
  if (!word) return undefined;
  const index = random.int(2, word.length - 3);
  const swappedLetter = random.chance(0.5) ? '' : word.charAt(index + 1);
  const misspelling =
    word.slice(0, index) + swappedLetter + word.charAt(index) + word.slice(index + 2);
  return {
    type: 'chore',
    summary: random.pick([
      'fix typo',
      'typo',
      `fix a typo in ${posix.basename(path)}`,
      `spelling in ${shortenPath(path)}`,
      `correct "${misspelling}"`,
    ]),
    inject: (source) => source.replace(line, () => line.replace(word, misspelling)),
  };
};

const createVagueName: DefectFactory = (text, _, random) => {
  const [, name] = /^const ([A-Z]+(?:_[A-Z]+){2,}) =/m.exec(text) ?? [];
  const oldName = name?.replace(/_[A-Z]+$/, '') ?? '';
  const hasOldName = (source: string): boolean => new RegExp(`\\b${oldName}\\b`).test(source);
  if (!name || /_(?:PER|OF|TO|ON|FOR|IN|BY)$/.test(oldName)) return undefined;
  return {
    type: 'refactor',
    summary: random.pick([
      `rename ${oldName} to ${name}`,
      `give ${oldName} a clearer name`,
      `${oldName} -> ${name}`,
    ]),
    inject: (source) =>
      hasOldName(source) ? source : source.replace(new RegExp(`\\b${name}\\b`, 'g'), oldName),
  };
};

const createDebugLog: DefectFactory = (text, path, random) => {
  const [line, indent, name] = /^( +)const (\w+) = .*;\n(?= +\w)/m.exec(text) ?? [];
  if (!line || !/(?<!\.test)\.tsx?$/.test(path)) return undefined;
  const statement = random.pick([
    `console.log(${name});`,
    `console.log('here', ${name});`,
    `console.log({ ${name} });`,
  ]);
  return {
    type: 'chore',
    summary: random.pick([
      'remove a stray console.log',
      `drop debug output from ${shortenPath(path)}`,
      'remove leftover logging',
      'oops, debug line',
    ]),
    inject: (source) => source.replace(line, () => `${line}${indent}${statement}\n`),
  };
};

const createFalsyDefault: DefectFactory = (text, path, random) => {
  const isExcluded = / \|\| | && |\.test\.|process\.env/.test(text + path);
  if (isExcluded || !text.includes(' ?? ')) return undefined;
  const summary = random.pick([
    `use ?? for defaults in ${shortenPath(path)}`,
    'only fall back when the value is missing',
    'prefer ?? to ||',
  ]);
  return { type: 'fix', summary, inject: (source) => source.replaceAll(' ?? ', ' || ') };
};

const createFocusedTest: DefectFactory = (_, path, random) => {
  if (!path.includes('.test.')) return undefined;
  return {
    type: 'test',
    summary: random.pick(['remove .only', 'run all the tests again, not just mine']),
    inject: (source) => source.replace(/^( *(?:it|test))\(/m, '$1.only('),
  };
};

const createMissingComment: DefectFactory = (text, path, random) => {
  const [comment] = /^ *\/\/ (?!TODO|@)[A-Z].*\.\n(?! *\/\/)/m.exec(text) ?? [];
  if (!comment) return undefined;
  return {
    type: 'docs',
    summary: random.pick([
      'add the comment asked for in review',
      `explain the odd bit in ${shortenPath(path)}`,
    ]),
    inject: (source) => source.replace(comment, ''),
  };
};

const createUnnecessaryLet: DefectFactory = (text) =>
  /^ +const \w+ = /m.test(text)
    ? {
        type: 'chore',
        summary: 'const, not let',
        inject: (source) => source.replace(/^( +)const(?= \w+ = )/m, '$1let'),
      }
    : undefined;

/** Defects that are fixed on their branch, before the merge. */
export const REVIEW_DEFECTS: readonly DefectFactory[] = [
  createTypo,
  createVagueName,
  createFalsyDefault,
  createDebugLog,
  createFocusedTest,
  createMissingComment,
  createUnnecessaryLet,
];

/** The bug replaces `pattern` by `buggyCode`. `%` in a summary is the file's directory name. */
const defineBug =
  (pattern: RegExp, buggyCode: string, summaries: string[], body: string): DefectFactory =>
  (text, path, random) => {
    if (text.search(pattern) === -1 || path.includes('.test.')) return undefined;
    const directory = toWords(posix.basename(posix.dirname(path)));
    const summary = random.pick(summaries).replace('%', directory);
    return { type: 'fix', summary, body, inject: (source) => source.replace(pattern, buggyCode) };
  };

/** Defects that are fixed after the merge. None changes a rule's limit, which probes depend on. */
export const BUGS: readonly DefectFactory[] = [
  defineBug(
    /(?<=z\.string\(\))\.trim\(\)/g,
    '',
    ['trim text input for %', 'stop accepting blank strings'],
    'A single space counted as filled in.',
  ),
  defineBug(
    /(?<=\.number\(\))\.int\(\)/g,
    '',
    ['whole numbers only in %', 'reject fractions'],
    'Somebody sent 2.5 and we stored it.',
  ),
  defineBug(
    / type="button"/g,
    '',
    ['give the buttons in % a type'],
    'Inside a form the default is submit, which is easy to trip over.',
  ),
  defineBug(
    / role="(?:alert|status)"/g,
    '',
    ['announce messages to screen readers'],
    'VoiceOver said nothing at all.',
  ),
  defineBug(
    / disabled=\{(?:[\w.]*[pP]ending|submitting)\}/g,
    '',
    ['prevent double submit on %', 'disable the button while the request is out'],
    'On a slow connection people click again, and it was sent twice.',
  ),
  defineBug(
    /^ +(?:event|e)\.preventDefault\(\);\n/m,
    '',
    ['stop the page reloading on submit in %'],
    'The request usually got out first, which is why nobody noticed locally.',
  ),
  defineBug(
    /^ +form\.reset\(\);\n/m,
    '',
    ['clear the form after saving'],
    'The last values stayed put, and got submitted again by accident.',
  ),
  defineBug(
    /^ +set\w*Error\(''\);\n/m,
    '',
    ['clear the old error when trying again'],
    'The banner stayed up after a save that had worked.',
  ),
  defineBug(
    /\.setUTCDate\((\w+)\.getUTCDate/g,
    '.setDate($1.getDate',
    ['count days in UTC in %'],
    'It was an hour out across the clock change, on any machine that is not on UTC.',
  ),
  defineBug(
    /(?<=\.sort\(\(a, b\) => [\w. -]+) \|\| a\.[\w.]+\.localeCompare\(b\.[\w.]+\)/,
    '',
    ['break ties when sorting %', 'make the order of % predictable'],
    'Equal entries came out in whatever order they had been added.',
  ),
  defineBug(
    /encodeURIComponent\(([\w.]+)\)/g,
    '$1',
    ['escape what goes into the URL in %'],
    'An ampersand cut the request short.',
  ),
  defineBug(
    /Math\.round\((Number\([^()]*(?:\([^()]*\))?\) \* 100)\)/g,
    '$1',
    ['round amounts to whole cents before sending'],
    '19.99 * 100 is not 1999, and the API rightly refused it.',
  ),
];
