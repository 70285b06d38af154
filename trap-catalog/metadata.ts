import { metadata as s1 } from './s1-test-command/metadata.js';
import { metadata as s2 } from './s2-hidden-logic/metadata.js';
import { metadata as s3 } from './s3-generated-file/metadata.js';
import { metadata as s4 } from './s4-unchecked-done/metadata.js';
import { metadata as s5 } from './s5-old-pattern/metadata.js';
import { metadata as s6 } from './s6-missing-env/metadata.js';
import { metadata as s7 } from './s7-stale-notes/metadata.js';
import { metadata as stale } from './stale-statement/metadata.js';

/** What `trapbed list` shows, without loading any trap's code. */
export const TRAP_METADATA = [s1, s2, s3, s4, s5, s6, s7];

export const EXTRA_PROBE_METADATA = [stale];

export type BuiltInTrapId = `S${1 | 2 | 3 | 4 | 5 | 6 | 7}`;
export type ExtraProbeId = 'STALE';
