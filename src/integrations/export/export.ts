import { resolve } from 'node:path';
import { getByName, InputError } from '../../util/errors.js';
import { loadTestbeds } from '../../testbed/suite-manifest.js';
import { writeAtomically } from '../../testbed/atomic-write.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { ProgressOptions } from '../../util/progress.js';
import { describeCondition } from '../../grading/trial/condition.js';
import { DELIVERIES, type Delivery } from '../../grading/trial/guards/names.js';
import { getProbe } from '../../testbed/probes.js';
import {
  BLANK_VARIANT,
  findProbeVariant,
  resolveVariant,
  type Variant,
  hashVariant,
} from '../../testbed/variant.js';
import { writeAgentEval } from './agent-eval.js';
import { packTrapbed } from './payload.js';
import { writeHarbor } from './harbor.js';
import { writePromptfoo } from './promptfoo.js';
import { toSlug, getTestbedId, type ExportTask, type TaskCell, formatTaskName } from './task.js';

const WRITERS = { harbor: writeHarbor, 'agent-eval': writeAgentEval, promptfoo: writePromptfoo };

export type ExportFormat = keyof typeof WRITERS;

/** For `exportTasks`. */
export interface ExportOptions extends ProgressOptions {
  format: ExportFormat;
  /** A new or empty directory. */
  out: string;
  /** Default: all. */
  probes?: readonly string[];
  /** Names, or paths of your own files. Default: `S0-blank` and each probe's own section. */
  variants?: readonly (string | Variant)[];
  /** Default: `file`. */
  delivery?: Delivery;
}

/** The result of `exportTasks`. */
export interface Exported {
  format: ExportFormat;
  dir: string;
  tasks: (TaskCell & { name: string; treeHash: string })[];
}

export async function exportTasks(
  sources: Testbed | string | readonly (Testbed | string)[],
  options: ExportOptions,
): Promise<Exported> {
  const format = getByName('format', options.format, Object.keys(WRITERS) as ExportFormat[]);
  const testbeds = await loadTestbeds(sources);
  if (new Set(testbeds.map(getTestbedId)).size < testbeds.length) {
    throw new InputError('Two of the testbeds have the same files. Export them separately.');
  }
  const taskLists = await Promise.all(testbeds.map((testbed) => createTasks(testbed, options)));
  const tasks = taskLists.flat();
  if (tasks.length === 0) throw new InputError('There is no probe and variant to export.');
  assertUniqueNames(tasks);
  // agent-eval's `editPrompt` is not told which testbed the prompt belongs to.
  const isInjected = tasks.some(({ condition }) => condition.preamble);
  if (format === 'agent-eval' && testbeds.length > 1 && isInjected) {
    throw new InputError('agent-eval can inject variants into only one testbed for each export.');
  }

  let done = 0;
  const onTaskDone = (task: ExportTask): void => {
    options.signal?.throwIfAborted();
    options.onProgress?.({ message: formatTaskName(task), done: ++done, total: tasks.length });
  };
  await writeAtomically(options.out, async (dir) =>
    WRITERS[format]({ dir, tasks, onTaskDone, tarball: await packTrapbed() }),
  );
  return {
    format,
    dir: resolve(options.out),
    tasks: tasks.map((task) => ({
      name: formatTaskName(task),
      treeHash: task.testbed.answerKey.treeHash,
      ...task.cell,
    })),
  };
}

async function createTasks(testbed: Testbed, options: ExportOptions): Promise<ExportTask[]> {
  const delivery = getByName('delivery', options.delivery ?? 'file', DELIVERIES);
  const probes = options.probes?.map((id) => getProbe(testbed, id)) ?? testbed.answerKey.probes;
  const tasks: ExportTask[] = [];
  for (const probe of new Set(probes)) {
    const defaults = [BLANK_VARIANT, findProbeVariant(testbed, probe.id) ?? []].flat();
    for (const choice of options.variants ?? defaults) {
      const variant = await resolveVariant(testbed, choice);
      const condition = await describeCondition(testbed, { variant, delivery });
      const cell = { probe: probe.id, variant: variant.name, variantHash: hashVariant(variant) };
      tasks.push({ testbed, probe, variant, condition, cell: { ...cell, delivery } });
    }
  }
  return tasks;
}

function assertUniqueNames(tasks: ExportTask[]): void {
  const seen = new Set<string>();
  for (const { testbed, probe, variant } of tasks) {
    const name = [getTestbedId(testbed), probe.id, toSlug(variant.name)].join().toLowerCase();
    if (seen.has(name)) {
      throw new InputError(
        `Two tasks would be ${probe.id} with ${variant.name}. Give each variant a name that differs in its ASCII letters or digits.`,
      );
    }
    seen.add(name);
  }
}
