import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../util/errors.js';
import { readTranscript } from '../../grading/transcript/read.js';
import type { Transcript } from '../../grading/transcript/steps.js';

/** Tolerates a missing or unreadable log, so that the workspace is still graded. */
export async function tryReadLog(
  file: string,
): Promise<{ transcript?: Transcript; note?: string }> {
  if (!existsSync(file) || statSync(file).size === 0) return {};
  try {
    return { transcript: await readTranscript(file) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { note: "The agent's log could not be read." };
  }
}
