import { deduplicate } from '../../util/collections.js';
import type { Blueprint, Layout } from '../plan/blueprint.js';
import { renderRoot } from '../render/base/root.js';
import { memoizeByReads } from '../render/memoize-by-reads.js';
import { BASE_CODE_RENDERERS } from '../render/render.js';
import type { Draft } from '../tree/draft.js';
import type { WorkItem } from './timeline.js';

export const INITIAL_LIB_DIRECTORY = 'packages/api/src/lib';

const renderCachedRoot = memoizeByReads(renderRoot);
const CODE_RENDERERS = BASE_CODE_RENDERERS.map(memoizeByReads);

/** The subset of the final blueprint that has been committed so far. */
export class PartialBlueprint {
  readonly #final: Blueprint;
  /** Properties are replaced, never mutated: the render cache compares them by identity. */
  readonly #current: Blueprint;
  #rootLayout: Layout;

  constructor(final: Blueprint) {
    this.#final = final;
    this.#current = { ...final, areas: [], modules: [], features: [], screens: [], documents: [] };
    this.#rootLayout = { ...final.layout, lib: INITIAL_LIB_DIRECTORY };
  }

  hasModule(moduleName: string): boolean {
    return this.#current.modules.some(({ name }) => name === moduleName);
  }

  addItem({ module, feature, screen, document }: WorkItem): void {
    const current = this.#current;
    if (feature) current.features = [...current.features, feature];
    else if (screen) current.screens = [...current.screens, screen];
    else if (document) {
      const included = new Set(current.documents).add(document);
      current.documents = this.#final.documents.filter((other) => included.has(other));
    } else {
      const index = current.modules.findLastIndex(({ name }) => name === module.name);
      current.modules =
        index === -1 ? [...current.modules, module] : current.modules.with(index, module);
      current.areas = deduplicate([...current.areas, module.area]);
    }
  }

  /** Adds the package of `layout.lib` to the manifests. */
  useFinalLayout(): void {
    this.#rootLayout = this.#final.layout;
  }

  /** Renders the files that belong to no module, feature or screen: manifests, routes, schema. */
  renderBaseFiles(): Draft[] {
    // Only the root files list packages. Code is rendered at its final path, and `applyMoves`
    // rewrites that path in earlier commits.
    return [
      ...renderCachedRoot({ ...this.#current, layout: this.#rootLayout }),
      ...CODE_RENDERERS.flatMap((render) => render(this.#current)),
    ];
  }
}
