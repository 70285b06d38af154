import type { Command } from 'commander';
import { registerAction } from '../action.js';

export default (program: Command): void =>
  registerAction<{ out?: string; model?: string }>(
    program
      .command('report')
      .description('recommend what to keep in AGENTS.md: verdicts, a scorecard and an HTML page')
      .argument('<dir...>', 'the directory of a testbed; several, or a suite, are pooled')
      .option('--out <dir>', "the output directory (default: the first testbed's directory)")
      .option('--model <name>', 'the model that decides the advice (default: the weakest)'),
    'trapbed report generated/demo',
    async (dirs, { out, model }, progress) => {
      const { writeReport } = await import('../../report/report.js');
      const { formatReport } = await import('../../report/terminal.js');
      const report = await writeReport(dirs, { out, decidingModel: model, ...progress });
      const written = report.written.map((path) => `Wrote ${path}`).join('\n');
      return { json: report, text: `${formatReport(report)}\n\n${written}`.trim() };
    },
  );
