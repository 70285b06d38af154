import type { Command } from 'commander';
import { registerAction } from '../action.js';
import { NO_SANDBOX_FLAG } from '../flags.js';

export default (program: Command): void => {
  const command = program
    .command('regrade')
    .description('grade the stored trials again, without running any agent')
    .argument('<dir>', "a testbed's directory")
    .option(...NO_SANDBOX_FLAG);

  const example = 'trapbed regrade generated/demo';
  registerAction<{ sandbox: boolean }>(command, example, async ([dir = ''], flags, progress) => {
    const { regradeResults } = await import('../../experiment/run/regrade.js');
    const result = await regradeResults(dir, { ...flags, ...progress });
    const { records, changed, skipped } = result;
    const summary = `Graded ${records.length - skipped.length} of ${records.length} trials again; ${changed.length} changed.`;
    return { json: result, text: [summary, ...changed].join('\n  ') };
  });
};
