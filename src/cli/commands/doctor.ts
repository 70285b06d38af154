import type { Command } from 'commander';
import type { Diagnosis, DoctorOptions } from '../../experiment/agents/doctor.js';
import { toPrintable } from '../../util/printable.js';
import { registerAction } from '../action.js';
import { NO_SANDBOX_FLAG } from '../flags.js';

function formatDiagnosis({ checks, warnings, instructions }: Diagnosis): string {
  return [
    ...checks.map(({ name, ok, detail }) => `${ok ? '✓' : '✗'} ${name}: ${detail}`),
    ...warnings.map((warning) => `! ${warning}`),
    ...instructions.flatMap(({ agent, files }) => [
      files.length > 0 ? agent : `${agent}: no instruction files`,
      ...files.map(
        ({ path, status, reason }) =>
          `  ${status.padEnd(10)} ${path}${reason ? ` (${reason})` : ''}`,
      ),
    ]),
  ]
    .map(toPrintable)
    .join('\n');
}

export default (program: Command): void =>
  registerAction<Pick<DoctorOptions, 'agent' | 'model' | 'sandbox'>>(
    program
      .command('doctor')
      .description('check the setup, and whether an agent loads AGENTS.md')
      .argument('<dir>', "a testbed's directory, or your own repository (not modified)")
      .option(
        '--agent <agent>',
        'the agent to check; on a testbed, this makes one small model call',
      )
      .option('--model <model>', 'the model for that call')
      .option(...NO_SANDBOX_FLAG),
    'trapbed doctor generated/demo --agent claude --model haiku',
    async ([dir = ''], flags, progress) => {
      const { doctor } = await import('../../experiment/agents/doctor.js');
      const diagnosis = await doctor(dir, { ...flags, ...progress });
      return { json: diagnosis, text: formatDiagnosis(diagnosis), failed: !diagnosis.ok };
    },
  );
