import advice from '../../../scaffolds/instructions/advice.txt?raw';
import type { Blueprint } from '../plan/blueprint.js';
import type { Random } from '../plan/random.js';
import { capitalize, formatProseList, toWords } from '../../util/text.js';
import type { RepositoryBuild } from '../traps/build.js';
import type { AnswerKey } from '../../testbed/key.js';

const ADVICE = advice.trim().split(/\n\n+/);
const LINE_WIDTH = 72;
const MAX_TREE_LINES = 260;

/** Interpolates between 430 and 617 lines, the lengths of the study's two BLOAT files. */
export const getDefaultBloatLines = (fileCount: number): number =>
  Math.min(617, Math.max(430, Math.round(430 + ((fileCount - 60) * 187) / 160)));

/** Spreads `paragraphs`, in order, among the file tree, generic advice and stale statements. */
export function renderBloat(
  build: RepositoryBuild,
  key: AnswerKey,
  paragraphs: readonly string[],
  random: Random,
): string {
  const [introduction = '', ...sections] = paragraphs;
  const stale = key.staleStatements.map(({ text }) => text);
  const opening = [introduction, renderFileTree([...build.repository.files.keys()])];

  let remainingLines = key.options.bloatLines - countLines([...opening, ...sections, ...stale]) - 1;
  const padding = [...random.shuffle(ADVICE), ...renderGlossary(build.blueprint)]
    .map(wrapText)
    .filter((paragraph) => {
      const fits = countLines([paragraph]) <= remainingLines;
      if (fits) remainingLines -= countLines([paragraph]);
      return fits;
    });

  const filler = random.shuffle([...padding, ...stale]);
  const fillerPerSection = filler.length / (sections.length + 1);
  const getOffset = (index: number): number => Math.round(index * fillerPerSection);
  const body = [...sections, undefined].flatMap((paragraph, index) => [
    ...filler.slice(getOffset(index), getOffset(index + 1)),
    ...(paragraph ? [paragraph] : []),
  ]);
  return [...opening, ...body].join('\n\n');
}

const countLines = (paragraphs: readonly string[]): number =>
  paragraphs.reduce((sum, text) => sum + text.split('\n').length + 1, 0);

const WRAPPED_LINE = new RegExp(`(?=\\S)(.{1,${LINE_WIDTH}}|\\S+)(?:\\s+|$)`, 'g');
const wrapText = (text: string): string => text.replace(WRAPPED_LINE, '$1\n').trimEnd();

/** Lists `paths`, collapsed to the greatest depth that gives at most `MAX_TREE_LINES` lines. */
function renderFileTree(paths: readonly string[], depth = 8): string {
  const entries = new Set<string>();
  for (const path of paths) {
    const parts = path.split('/');
    entries.add(parts.length > depth ? `${parts.slice(0, depth).join('/')}/` : path);
    if (entries.size > MAX_TREE_LINES) return renderFileTree(paths, depth - 1);
  }
  return ['For reference, this is the repository:', '', '```', ...entries, '```'].join('\n');
}

function renderGlossary({ modules }: Blueprint): string[] {
  return modules.map(({ plural, entity }) => {
    const fields = formatProseList(Object.keys(entity.fields).map(toWords));
    return `${capitalize(plural)} come up a lot in conversation. ${entity.about} For each one we record ${fields}.`;
  });
}
