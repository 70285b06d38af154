import { InputError, createUnknownNameError } from '../../util/errors.js';
import { memoizeByIdentity } from '../../util/memo.js';
import { renderBlueprint } from '../render/render.js';
import { callWithContext } from '../tree/errors.js';
import { EditLayer } from '../tree/layer.js';
import { Linker } from '../tree/link.js';
import type { RepositoryBuild } from './build.js';
import type { Revision, SolutionSpec } from './define.js';
import { assertPathExists, createValidatingTree } from './validate.js';

const getDraftsByPath = memoizeByIdentity(
  ({ editedDrafts }: RepositoryBuild) => new Map(editedDrafts.map((draft) => [draft.path, draft])),
);

/**
 * The new text of each file that `solution` changes, or null for one that it removes. It is the
 * difference between two builds, so it always matches the templates.
 */
export function buildSolution(
  original: RepositoryBuild,
  trapId: string,
  solution: SolutionSpec,
): Map<string, string | null> {
  const context = `Trap ${trapId}, solution "${solution.name}"`;
  const { files } = original.repository;
  let { blueprint } = original;
  const keptPaths = new Set<string>();
  const layer = new EditLayer(original.editedDrafts);
  const revision: Revision = {
    ...createValidatingTree(layer.createTree(context)),
    replan(change) {
      blueprint = change(blueprint);
      if (!blueprint) throw new InputError('tree.replan(): change must return a blueprint.');
    },
    replaceModule(module) {
      const names = blueprint.modules.map(({ name }) => name);
      if (!names.includes(module.name)) throw createUnknownNameError('module', module.name, names);
      const modules = blueprint.modules.with(names.indexOf(module.name), module);
      blueprint = { ...blueprint, modules };
    },
    keep(path) {
      assertPathExists('The argument of tree.keep()', path, files.keys());
      keptPaths.add(path);
    },
  };
  callWithContext(context, () => solution.revise(revision));

  const replanned =
    blueprint === original.blueprint
      ? undefined
      : callWithContext(context, () => original.layer.apply(renderBlueprint(blueprint)));
  // The linker skips a draft that it has seen, so an unchanged one keeps its identity.
  const drafts = layer.apply(replanned).map((draft) => {
    const before = getDraftsByPath(original).get(draft.path);
    return before?.text === draft.text ? before : draft;
  });
  const linked = callWithContext(context, () =>
    new Linker(drafts, blueprint.product.slug, original.linker).linkChanged(original.linker),
  );
  const changes = [...linked].filter(
    ([path, text]) => !keptPaths.has(path) && files.get(path) !== text,
  );
  if (changes.length === 0) throw new InputError(`${context}: revise() changes no file.`);
  return new Map(changes.sort(([a], [b]) => (a < b ? -1 : 1)));
}
