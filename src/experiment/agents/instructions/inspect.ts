import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, relative } from 'node:path';
import { getByName } from '../../../util/errors.js';
import { isWithin } from '../../../util/files.js';
import { LOAD_RULES } from './rules.js';
import { LoadStatusMap, scanInstructionFiles } from './scan.js';
import type { InstructionScan, LoadStatus } from './scan.js';

const VALID_FILE_NAME = /^(AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI)\.md$/;
const LOADED_STATUSES = ['loaded', 'on-demand', 'cut-off'];

export interface InstructionFile extends LoadStatus {
  /** Relative to the inspected directory, or prefixed with `~` for a user-level file. */
  path: string;
}

export interface AgentInstructions {
  agent: string;
  files: InstructionFile[];
}

export const INSPECTED_AGENTS = Object.keys(LOAD_RULES) as (keyof typeof LOAD_RULES)[];

/** Predicts which instruction files each CLI loads when started in `dir`. Writes nothing. */
export function inspectInstructions(
  dir: string,
  { agent, home = homedir() }: { agent?: string; home?: string } = {},
): AgentInstructions[] {
  const agents = agent ? [getByName('agent', agent, INSPECTED_AGENTS)] : INSPECTED_AGENTS;
  const scan = scanInstructionFiles(dir, home);
  return agents.map((name) => {
    const statuses = new LoadStatusMap();
    LOAD_RULES[name](scan, statuses);
    markSymlinkedFiles(scan, statuses);
    markNonUtf8Files(statuses);
    for (const file of scan.candidates.filter((candidate) => isMisnamed(candidate, scan)))
      statuses.markFiles([file], 'misnamed', `agents look for ${getIntendedName(file)}`);
    const files = [...statuses].map(([file, entry]) => ({
      path: formatPath(file, scan),
      ...entry,
    }));
    return { agent: name, files };
  });
}

/** Gives a candidate the status of a loaded file that has the same real path. */
function markSymlinkedFiles({ start, candidates }: InstructionScan, statuses: LoadStatusMap): void {
  const loaded = [...statuses].filter(([, { status }]) => LOADED_STATUSES.includes(status));
  const byTarget = new Map(loaded.map((entry) => [realpathSync(entry[0]), entry]));
  for (const file of candidates) {
    const [loadedFile, loadStatus] = byTarget.get(realpathSync(file)) ?? [];
    if (loadedFile && loadStatus && !LOADED_STATUSES.includes(statuses.get(file)?.status ?? ''))
      statuses.set(file, {
        status: loadStatus.status,
        reason: `the same file as ${relative(start, loadedFile)}`,
      });
  }
}

function markNonUtf8Files(statuses: LoadStatusMap): void {
  for (const [file, { status }] of statuses)
    if (LOADED_STATUSES.includes(status) && readFileSync(file).includes(0))
      statuses.set(file, { status: 'garbled', reason: 'it is not UTF-8; save it as UTF-8' });
}

/** Ignores documentation pages such as docs/agents.md. */
function isMisnamed(file: string, { root }: InstructionScan): boolean {
  const inDocs = /(^|\/)(docs?|content|pages|blog)\//i.test(relative(root, file));
  return isWithin(root, file) && !inDocs && !VALID_FILE_NAME.test(basename(file));
}

function getIntendedName(file: string): string {
  const stem = /claude|gemini/i.exec(basename(file))?.[0] ?? 'agents';
  return `${stem.toUpperCase()}.md`;
}

function formatPath(file: string, { start, root, home }: InstructionScan): string {
  const isUserFile = !isWithin(root, file) && isWithin(home, file);
  return isUserFile ? `~/${relative(home, file)}` : relative(start, file);
}
