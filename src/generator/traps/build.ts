import type { Commands } from '../../testbed/key.js';
import { InputError } from '../../util/errors.js';
import type { Blueprint } from '../plan/blueprint.js';
import { renderBlueprint } from '../render/render.js';
import type { Draft } from '../tree/draft.js';
import { callWithContext, LinkError } from '../tree/errors.js';
import { createFileFinder, EditLayer } from '../tree/layer.js';
import { Linker } from '../tree/link.js';
import type { Repository, Trap, TrapOptions } from './define.js';
import { createValidatingTree, runStep } from './validate.js';

/** A trap with its options resolved and its site chosen. */
export interface TrapInstance {
  trap: Trap;
  options: TrapOptions;
  site: unknown;
  on: boolean;
  /** Whether the testbed includes its probe. */
  probed: boolean;
}

export interface RepositoryBuild {
  blueprint: Blueprint;
  instances: readonly TrapInstance[];
  /** Every trap's changes. */
  layer: EditLayer;
  /** The drafts with those changes applied, before linking. */
  editedDrafts: readonly Draft[];
  linker: Linker;
  repository: Repository;
}

const HEALTHY_COMMANDS: Commands = {
  check: 'pnpm check',
  test: 'pnpm test:run',
  beforeTests: [],
  vitestWatches: false,
};

/** Renders the healthy repository, applies the traps to it, and links it. */
export function buildRepository(
  blueprint: Blueprint,
  instances: readonly TrapInstance[],
): RepositoryBuild {
  const layer = new EditLayer(renderBlueprint(blueprint));
  const commands = { ...HEALTHY_COMMANDS };
  for (const { trap, site, on, probed } of instances) {
    const owner = `Trap ${trap.id}`;
    const tree = createValidatingTree(layer.createTree(owner));
    if (on) {
      callWithContext(`${owner}, apply()`, () => trap.apply(tree, site));
      const overrides = runStep(trap, 'commands', () => trap.commands?.(site)) ?? {};
      const defined = Object.entries(overrides).filter(([, value]) => value !== undefined);
      Object.assign(commands, Object.fromEntries(defined));
    }
    if (probed) callWithContext(`${owner}, stage()`, () => trap.stage?.(tree, site));
  }
  const editedDrafts = layer.apply();
  try {
    const linker = new Linker(editedDrafts, blueprint.product.slug);
    const repository = createRepository(linker, commands);
    return { blueprint, instances, layer, editedDrafts, linker, repository };
  } catch (cause) {
    if (!(cause instanceof LinkError)) throw cause;
    const owners = layer.getOwners(cause.path).join(' or ') || 'The healthy repository';
    throw new InputError(`${owners}: ${cause.message}`, { cause });
  }
}

function createRepository(linker: Linker, commands: Commands): Repository {
  const files = new Map([...linker.linkAll()].sort(([a], [b]) => (a < b ? -1 : 1)));
  return {
    ...createFileFinder(linker.drafts),
    files,
    commands,
    testSteps: (path) => [...commands.beforeTests, [commands.test, path].join(' ').trim()],
    link: (path, text) => linker.linkExternal(path, text),
    locate(role, path, text) {
      const lines = files.get(path)?.split('\n');
      if (!lines) throw new InputError(`locate(): ${path} does not exist.`);
      const lastImport = lines.findLastIndex((line) => /^(import |\} from ')/.test(line));
      const match = lines.findIndex((line, index) => index > lastImport && line.includes(text));
      if (match !== -1) return { role, path, line: match + 1, text };
      throw new InputError(`locate(): no line of ${path} contains ${JSON.stringify(text)}.`);
    },
  };
}
