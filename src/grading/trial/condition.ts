import { appendFile, chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { getByName } from '../../util/errors.js';
import { writeFiles } from '../../util/files.js';
import type { Testbed } from '../../testbed/testbed.js';
import { getGuard } from './guards/index.js';
import { DELIVERIES, type Delivery } from './guards/names.js';
import { resolveVariant, formatVariant, type Variant } from '../../testbed/variant.js';

export interface Condition {
  /** A built-in variant's name, or the path of your own AGENTS.md. */
  variant?: string | Variant;
  guard?: string;
  /** The agent's name. If omitted, files are written for every supported agent. */
  agent?: string;
  /** Default: `file`. */
  delivery?: Delivery;
}

export interface AppliedCondition {
  /** The written files, by repository path. They do not count as the agent's changes. */
  files: Record<string, string>;
  /** Prepended to the task's prompt; empty unless the variant is injected. */
  preamble: string;
}

/** For agents that do not load AGENTS.md: the file that they load, and its import line. */
const IMPORT_FILES = [
  { agent: 'claude', file: 'CLAUDE.md', text: '@AGENTS.md\n' },
  { agent: 'gemini', file: 'GEMINI.md', text: '@./AGENTS.md\n' },
];

/** Writes a variant and a guard into a working copy, leaving `git status` clean. */
export async function applyCondition(
  workspace: string,
  testbed: Testbed,
  condition: Condition,
): Promise<AppliedCondition> {
  const applied = await describeCondition(testbed, condition);
  writeFiles(workspace, Object.entries(applied.files));
  await excludeFromGit(workspace, Object.keys(applied.files));
  const modes = condition.guard ? getGuard(condition.guard).getFileModes?.(testbed.answerKey) : {};
  for (const [path, mode] of Object.entries(modes ?? {})) await chmod(join(workspace, path), mode);
  return applied;
}

/** Validates a condition and returns what `applyCondition` would write. */
export async function describeCondition(
  testbed: Testbed,
  { variant: variantInput, guard, agent, delivery: deliveryName = 'file' }: Condition,
): Promise<AppliedCondition> {
  const delivery = getByName('delivery', deliveryName, DELIVERIES);
  const variant =
    variantInput === undefined ? undefined : await resolveVariant(testbed, variantInput);
  const injected = variant && delivery !== 'file' ? formatVariant(variant).trim() : '';
  return {
    files: {
      ...(variant && delivery !== 'inject' && getInstructionFiles(variant, agent)),
      ...(guard && getGuard(guard).renderFiles(testbed.answerKey, agent)),
    },
    preamble: injected && `<project-instructions>\n${injected}\n</project-instructions>\n\n`,
  };
}

function getInstructionFiles(variant: Variant, agent: string | undefined): Record<string, string> {
  const imports = IMPORT_FILES.filter((entry) => agent === undefined || entry.agent === agent);
  const siblings = Object.keys(variant.files).flatMap((path) =>
    imports.map(({ file, text }) => [path.replace(/AGENTS\.md$/, file), text]),
  );
  return { ...variant.files, ...Object.fromEntries(siblings) };
}

async function excludeFromGit(workspace: string, paths: string[]): Promise<void> {
  const lines = paths.filter((path) => !path.startsWith('.git/')).map((path) => `/${path}\n`);
  if (lines.length === 0) return;
  await mkdir(join(workspace, '.git/info'), { recursive: true });
  await appendFile(join(workspace, '.git/info/exclude'), lines.join(''));
}
