/**
 * The API for writing traps. The built-in traps import nothing else from trapbed. Each export is
 * described in docs/writing-a-trap.md.
 *
 * @module
 */

// Defining a trap

export { defineTrap } from './generator/traps/define.js';
export { InputError, assertDefined } from './util/errors.js';
export { action, selectByFraction } from './generator/traps/helpers/probe.js';
export type {
  ModulePartition,
  ProbeSpec,
  Repository,
  Revision,
  SiteContext,
  SolutionSpec,
  StaleStatement,
  Trap,
  TrapDescription,
  TrapMetadata,
} from './generator/traps/define.js';
export type { Finding, Location, Proof, Signal } from './testbed/key.js';
export type { Random } from './generator/plan/random.js';

// Editing files

export { findNode, findNodes } from './generator/tree/edits.js';
export { toCamelCase, toKebabCase, toLiteral, toPascalCase, toWords } from './util/text.js';
export { wrapTsx as formatCode } from './generator/render/wrap/index.js';
export { parseBlocks } from './generator/render/web/templates.js';
export { toJsxText } from './generator/render/web/code.js';
export type { Draft } from './generator/tree/draft.js';
export type { Tree } from './generator/tree/layer.js';
export type { SourceFile } from 'ts-morph';

// The blueprint and its modules

export * from './generator/traps/helpers/modules.js';
export {
  getFixtures as getParentRows,
  createValidBody as createRequestBody,
} from './generator/plan/samples.js';
export { NOW as TEST_TIME } from './generator/plan/blueprint.js';
export { REGIONAL_LABELS } from './generator/plan/regional.js';
export type {
  Blueprint,
  DerivedField,
  Json,
  JsonObject,
  Module,
  Rule,
  Screen,
  Ticket,
} from './generator/plan/blueprint.js';

// Business rules, and hidden tests for them

export * from './generator/traps/helpers/rules.js';
export { planUnusedRules as getUnusedRules } from './generator/plan/rules/index.js';

// Screens

export * from './generator/traps/helpers/screens.js';
export { renderScreen } from './generator/render/screen.js';
export { renderNavEntry as renderNavigationEntry } from './generator/render/web-app.js';
export { createHooksLayer as reactQueryPattern } from './generator/render/web/hooks-layer.js';
export { getRecordNames as getModuleNames } from './generator/render/web/screen-context.js';
export type {
  DataLayerFactory as DataPattern,
  QuerySpec,
} from './generator/render/web/data-layer.js';
