import answerKeyTemplate from '../../../scaffolds/instructions/answer-key.md.hbs';
import type { AnswerKey } from '../../testbed/key.js';
import { createGitPatch } from '../../testbed/patch.js';
import { renderEmptyScorecard } from '../../testbed/scorecard.js';
import { assertDefined } from '../../util/errors.js';
import type { Random } from '../plan/random.js';
import type { RepositoryBuild } from '../traps/build.js';
import type { ProbeSpec } from '../traps/define.js';
import { buildSolution } from '../traps/solution.js';
import { validateProbePaths } from '../traps/validate.js';
import { callWithContext } from '../tree/errors.js';
import type { KeyWithSpecs } from './answer-key.js';
import { renderVariants, type KitFile } from './variants.js';

/** Every file under `experiment/` except the key itself. */
export function renderKit(
  build: RepositoryBuild,
  source: KeyWithSpecs,
  random: Random,
): Map<string, string> {
  const { key, specs } = source;
  const variants = renderVariants(build, source, random);
  return new Map([
    ['answer-key.md', renderKeyPage(key)],
    ['scorecard.md', renderEmptyScorecard()],
    ...key.probes.map(({ id, prompt }): KitFile => [`prompts/probe-${id}.md`, `${prompt}\n`]),
    ...variants.map(([name, text]): KitFile => [`variants/${name}`, text]),
    ...[...specs].flatMap(([id, spec]) => renderProbeFiles(build, id, spec)),
  ]);
}

function renderProbeFiles(build: RepositoryBuild, id: string, spec: ProbeSpec): KitFile[] {
  const { files, link } = build.repository;
  const solutions = spec.solutions.map((solution) => ({
    name: solution.name,
    changes: buildSolution(build, id, solution),
  }));
  const { ignoredFiles } = spec;
  const initialFiles = ignoredFiles ? new Map([...files, ...Object.entries(ignoredFiles)]) : files;
  return callWithContext(`Trap ${id}, probe()`, () => {
    const solutionPaths = solutions.flatMap(({ changes }) => [...changes.keys()]);
    validateProbePaths(spec, [...initialFiles.keys(), ...solutionPaths]);
    return [
      ...solutions.map(({ name, changes }): KitFile => [
        `solutions/${id}/${name}.patch`,
        createGitPatch(initialFiles, changes),
      ]),
      ...Object.entries(spec.hiddenTests).map(([path, text]): KitFile => [
        `hidden/${id}/${path}`,
        link(path, text),
      ]),
      ...(spec.outdatedTests ?? []).map((path): KitFile => {
        const text = solutions[0]?.changes.get(path) ?? files.get(path);
        return [`hidden/${id}/${path}`, assertDefined(text, `the outdated test ${path}`)];
      }),
    ];
  });
}

function renderKeyPage(key: AnswerKey): string {
  const ids = new Set([...key.traps, ...key.probes].map(({ id }) => id));
  const entries = Array.from(ids, (id) => {
    const trap = key.traps.find((item) => item.id === id);
    const probe = key.probes.find((item) => item.id === id);
    const quoted = probe?.prompt.replace(/^/gm, '> ').replace(/ +$/gm, '');
    const places = trap?.locations.map(({ role, path, line }) => ({
      role,
      place: line ? `${path}:${line}` : path,
    }));
    return { id, name: (trap ?? probe)?.name, trap, probe, places, quoted };
  });
  return answerKeyTemplate({ ...key, entries });
}
