import type { KeyProbe } from '../../testbed/key.js';
import type { Testbed } from '../../testbed/testbed.js';
import type { MatrixCell } from '../../experiment/results/identity.js';
import type { AppliedCondition } from '../../grading/trial/condition.js';
import type { Variant } from '../../testbed/variant.js';

export type TaskCell = Pick<MatrixCell, 'probe' | 'variant' | 'variantHash' | 'delivery'>;

/** One probe of one testbed, under one variant. */
export interface ExportTask {
  testbed: Testbed;
  probe: KeyProbe;
  variant: Variant;
  condition: AppliedCondition;
  cell: TaskCell;
}

/** The input of each format's writer. */
export interface ExportJob {
  dir: string;
  tasks: ExportTask[];
  /** The tarball of the running trapbed package. */
  tarball: Buffer;
  /** Reports a finished task, and throws once the export is cancelled. */
  onTaskDone(task: ExportTask): void;
}

export const getTestbedId = ({ answerKey }: Testbed): string => answerKey.treeHash.slice(0, 12);

/** Makes `name` safe in a directory name and a container image name. */
export const toSlug = (name: string): string => name.match(/[A-Za-z\d]+/g)?.join('-') ?? 'own';

/** Encodes the whole cell, because the name is the only record of a trial that fails early. */
export const formatTaskName = ({ testbed, cell }: ExportTask): string =>
  [cell.probe, toSlug(cell.variant), getTestbedId(testbed), cell.delivery, cell.variantHash].join(
    '.',
  );

export function parseTaskName(name: string): { hash: string; cell: TaskCell } | undefined {
  const parts = /(?:^|\/)([\w-]+)\.([\w-]+)\.([\da-f]{12})\.(file|inject|both)\.([\da-f]{16})$/;
  const [, probe = '', variant = '', hash, delivery, variantHash = ''] = parts.exec(name) ?? [];
  const cell = { probe, variant, variantHash, delivery: delivery as TaskCell['delivery'] };
  return hash ? { hash, cell } : undefined;
}
