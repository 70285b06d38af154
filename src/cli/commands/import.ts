import type { Command } from 'commander';
import { registerAction } from '../action.js';
import { NO_SANDBOX_FLAG } from '../flags.js';

export default (program: Command): void =>
  registerAction<{ from: string; sandbox: boolean }>(
    program
      .command('import')
      .description("store a Harbor job's trials, for trapbed report")
      .argument('<dir...>', 'the directory of each testbed, or of the suite, that was exported')
      .requiredOption('--from <dir>', "the job's directory, or a directory of jobs")
      .option(...NO_SANDBOX_FLAG),
    'trapbed import generated/demo --from jobs',
    async (dirs, flags, progress) => {
      const { importResults } = await import('../../integrations/export/import.js');
      const { records, known, foreign } = await importResults(dirs, { ...flags, ...progress });
      const errored = records.filter(({ status }) => status === 'errored').length;
      const counts = Object.entries({
        Imported: records.length,
        'Errored (excluded from the rates)': errored,
        'Already imported': known,
        'Skipped (trials of other tasks)': foreign,
      }).filter(([, count], index) => count > 0 || index === 0);
      return {
        json: { imported: records.length, errored, known, foreign },
        text: counts.map(([label, count]) => `${label}: ${count}`).join('\n'),
      };
    },
  );
