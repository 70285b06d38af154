import type { Testbed } from '../../testbed/testbed.js';
import { getSolutionFiles } from '../../testbed/solutions.js';
import type { GitDirectoryContents, GitObject } from './repository.js';

const LEAK_KEYWORD =
  /(?<![a-z])(trap(s|ped|bed)?|probes?|test[ _-]?beds?|answer[ _-]?keys?|decoys?|look[ _-]?alikes?)(?![a-z])/i;
const KEYWORD_PREFILTER = /trap|probe|bed|answer|decoy|alike/i;
const MIN_LEAK_LINE_LENGTH = 40;

/** Finds a word that reveals the experiment, also inside an identifier such as `decoyRoutes`. */
export function findLeakKeyword(text: string): string | undefined {
  if (!KEYWORD_PREFILTER.test(text)) return undefined;
  const words = text.replace(/sha\d+-[\w+/=]+/g, '').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return LEAK_KEYWORD.exec(words)?.[0];
}

/** Describes each text that reveals the experiment or a solution to an agent. Does no I/O. */
export function findLeaks(testbed: Testbed, repository?: GitDirectoryContents): string[] {
  const { objects = [], settings = {} } = repository ?? {};
  const { probes } = testbed.answerKey;
  const formatObject = ({ type, id }: GitObject): string => `git ${type} ${id.slice(0, 10)}`;
  const current = new Set(testbed.files.values());
  const oldObjects = objects.filter(({ text }) => !current.has(text));
  const visible: (readonly [location: string, text: string])[] = [
    ...[...testbed.files].map(([path, text]) => [path, `${path}\n${text}`] as const),
    ...probes.flatMap(({ ignoredFiles }) => Object.entries(ignoredFiles)),
    ...probes.map(({ id, prompt }) => [`the prompt of ${id}`, prompt] as const),
    ...oldObjects.map((object) => [formatObject(object), object.text] as const),
    ...Object.entries(settings).map(
      ([path, text]) => [`.git/${path}`, `${path}\n${text}`] as const,
    ),
  ];
  const answers = indexAnswers(testbed, current);
  return [
    ...visible.flatMap(([location, text]) => {
      const word = findLeakKeyword(text);
      return word ? `${location} says "${word}"` : [];
    }),
    ...[...testbed.files].flatMap(([path, text]) => {
      const answer = answers.files.get(text);
      return answer && answer.path !== path ? `${path} is ${answer.name}` : [];
    }),
    ...oldObjects.flatMap((object) => {
      const answer =
        answers.files.get(object.text)?.name ??
        splitLines(object.text)
          .map((line) => answers.lines.get(line))
          .find(Boolean);
      return answer ? `${formatObject(object)} holds ${answer}` : [];
    }),
    ...objects
      .filter(({ reachable }) => !reachable)
      .map((object) => `${formatObject(object)} is not part of the history`),
  ];
}

const splitLines = (text: string): string[] => text.split('\n').map((line) => line.trim());

interface AnswerIndex {
  /** By content. */
  files: Map<string, { path: string; name: string }>;
  /** Maps each line that occurs only in a solution to the solution's name. */
  lines: Map<string, string>;
}

function indexAnswers(testbed: Testbed, current: ReadonlySet<string>): AnswerIndex {
  const answers: AnswerIndex = { files: new Map(), lines: new Map() };
  const known = new Set([...current].flatMap(splitLines));
  const isDistinctive = (line: string): boolean =>
    line.length >= MIN_LEAK_LINE_LENGTH && !known.has(line) && !line.startsWith('import ');
  for (const probe of testbed.answerKey.probes) {
    for (const path of probe.hiddenFiles) {
      const text = testbed.kit.get(`hidden/${probe.id}/${path}`);
      if (text) answers.files.set(text, { path, name: `a hidden test of ${probe.id}` });
    }
    for (const solution of probe.solutions.filter(({ caughtBy }) => !caughtBy)) {
      const name = `the solution ${probe.id}/${solution.name}`;
      for (const [path, text] of getSolutionFiles(testbed, probe.id, solution.name)) {
        // A new file may legitimately be a copy of an existing one.
        if (!text || (current.has(text) && !testbed.files.has(path))) continue;
        // A solution that only deletes lines may equal an older revision, which is not a leak.
        const before = new Set(splitLines(testbed.files.get(path) ?? ''));
        if (splitLines(text).every((line) => before.has(line))) continue;
        answers.files.set(text, { path, name });
        for (const line of splitLines(text).filter(isDistinctive)) answers.lines.set(line, name);
      }
    }
  }
  return answers;
}
