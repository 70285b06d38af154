import type { BuiltInTrapId } from '../../trap-catalog/metadata.js';

/** The range of file counts of each named scale. */
export const SCALES = {
  small: { min: 50, max: 60 },
  medium: { min: 110, max: 130 },
  large: { min: 220, max: 245 },
};

export const FILE_LIMITS = { min: 50, max: 5000 };

export type ScaleName = keyof typeof SCALES;
export type DomainId = 'meeting-rooms' | 'logistics' | 'clinic';
export type TrapId = BuiltInTrapId | Lowercase<BuiltInTrapId>;
