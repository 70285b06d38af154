import type { Command } from 'commander';
import type { ExportFormat, ExportOptions } from '../../integrations/export/export.js';
import { formatCount } from '../../report/format.js';
import { registerAction } from '../action.js';
import { parseList, parseFileList } from '../flags.js';

type ExportFlags = Pick<ExportOptions, 'format' | 'out' | 'probes' | 'variants' | 'delivery'>;

const NEXT_COMMANDS: Record<ExportFormat, string> = {
  harbor: 'harbor run --path . --agent oracle --jobs-dir ../jobs',
  'agent-eval': 'npm install && npx agent-eval run "*"',
  promptfoo: 'npm install && npx promptfoo eval',
};

export default (program: Command): void =>
  registerAction<ExportFlags>(
    program
      .command('export')
      .description('write tasks for another harness')
      .argument('<dir...>', 'the directory of each testbed, or of a suite')
      .requiredOption('--format <name>', 'harbor, agent-eval or promptfoo')
      .requiredOption('--out <dir>', 'a new or empty directory')
      .option('--probes <ids>', 'such as S3,S7 (default: all)', parseList)
      .option(
        '--variants <names>',
        "names or files (default: S0-blank and each probe's own section)",
        parseFileList,
      )
      .option('--delivery <mode>', 'file, inject or both (default: file)'),
    'trapbed export generated/demo --format harbor --out generated/harbor',
    async (dirs, flags, progress) => {
      const { exportTasks } = await import('../../integrations/export/export.js');
      const exported = await exportTasks(dirs, { ...flags, ...progress });
      const { tasks, dir, format } = exported;
      const count = formatCount(tasks.length, 'task');
      const text = `Wrote ${count} for ${format} to ${dir}\n\nNext, in that directory:\n  ${NEXT_COMMANDS[format]}`;
      return { json: exported, text };
    },
  );
