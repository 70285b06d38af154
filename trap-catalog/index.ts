import type { Trap } from 'trapbed/trap-kit';
import s1 from './s1-test-command/trap.js';
import s2 from './s2-hidden-logic/trap.js';
import s3 from './s3-generated-file/trap.js';
import s4 from './s4-unchecked-done/trap.js';
import s5 from './s5-old-pattern/trap.js';
import s6 from './s6-missing-env/trap.js';
import s7 from './s7-stale-notes/trap.js';
import stale from './stale-statement/trap.js';

export { partitionModules } from './partition.js';

export const BUILT_IN_TRAPS: readonly Trap[] = [s1, s2, s3, s4, s5, s6, s7];

/** Probes that need no trap in the tree, and are included only on request. */
export const EXTRA_PROBES: readonly Trap[] = [stale];

/** The order in which the study ran its probes. */
export const RUN_ORDER = ['S4', 'S1', 'S6', 'S7', 'S3', 'S5', 'S2'];
