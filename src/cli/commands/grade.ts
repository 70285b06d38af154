import type { Command } from 'commander';
import type { GradeAndRecordOptions } from '../../experiment/run/manual.js';
import { InputError } from '../../util/errors.js';
import { registerAction } from '../action.js';
import { NO_SANDBOX_FLAG, TIMEOUT_FLAG } from '../flags.js';

interface GradeFlags extends GradeAndRecordOptions {
  record?: boolean;
  timeout?: number;
}

export default (program: Command): void =>
  registerAction<GradeFlags>(
    program
      .command('grade')
      .description("score an agent's changes to a workspace")
      .argument('<dir>', "the testbed's directory")
      .requiredOption('--probe <id>', 'the task that the agent was given, such as S3')
      .requiredOption('--workspace <dir>', 'the directory that the agent worked in')
      .option('--transcript <file>', "the agent's log, for the metrics that need one")
      .option('--note <text>', "text to store in the grade's note")
      .option('--record', 'store the trial among the results, for trapbed report')
      .option('--variant <name>', 'with --record: the variant it ran under (default: as prepared)')
      .option('--guard <name>', 'with --record: the guard it ran under (default: as prepared)')
      .option('--agent <name>', 'with --record: the agent (default: as prepared, or by-hand)')
      .option('--model <name>', "with --record: the model (default: the log's)")
      .option(...TIMEOUT_FLAG)
      .option(...NO_SANDBOX_FLAG),
    'trapbed grade generated/demo --probe S3 --workspace ../trial',
    async ([dir = ''], { timeout, record, ...flags }, progress) => {
      const { formatGrade } = await import('../../grading/grade/format.js');
      const options = { ...flags, timeoutSeconds: timeout, ...progress };
      if (record) {
        const { gradeAndRecord } = await import('../../experiment/run/manual.js');
        const { grade, record: stored } = await gradeAndRecord(dir, options);
        const { id } = stored;
        return { json: { ...grade, id }, text: `${formatGrade(grade)}\n\nStored as ${id}` };
      }
      if (flags.variant ?? flags.guard ?? flags.agent ?? flags.model) {
        throw new InputError('--variant, --guard, --agent and --model need --record.');
      }
      const { gradeTrial } = await import('../../grading/grade/grade.js');
      const grade = await gradeTrial(dir, options);
      return { json: grade, text: formatGrade(grade) };
    },
  );
