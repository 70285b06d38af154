import type { Feature, JsonObject } from '../blueprint.js';
import type { FileLayout, Schedule } from './kind.js';

/** The type of `Feature.params`: the renderer's input. */
export type FeatureParams = {
  /** Relative to `module.dir`. */
  directory: string;
  steps: readonly { template: string; view: JsonObject }[];
  files: FileLayout;
  view: JsonObject;
  schedule: Schedule | null;
};

export const getFeatureParams = (feature: Feature): FeatureParams =>
  feature.params as FeatureParams;
