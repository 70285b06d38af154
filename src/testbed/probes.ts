import { getByName } from '../util/errors.js';
import type { KeyProbe } from './key.js';
import type { StoredTestbed, Testbed } from './testbed.js';

/** Undefined for a testbed that is only in memory. */
export const getTestbedDir = (testbed: Testbed): string | undefined =>
  (testbed as Partial<StoredTestbed>).dir;

export const getProbe = (testbed: Testbed, id: string): KeyProbe =>
  getByName('probe', id, testbed.answerKey.probes, (probe) => probe.id);

/** The files that a trial of this probe starts with, ignored ones included. */
export const getInitialFiles = (testbed: Testbed, probe: KeyProbe): Map<string, string> =>
  new Map([...testbed.files, ...Object.entries(probe.ignoredFiles)]);
