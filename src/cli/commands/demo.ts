import type { Command } from 'commander';
import type { Chapter } from '../../integrations/demo/chapter.js';
import type { DemoOptions } from '../../integrations/demo/demo.js';
import { registerAction } from '../action.js';

export default (program: Command): void => {
  const command = program
    .command('demo')
    .description('run a scripted agent on each trap, with and without help; needs no API key')
    .option('--trap <id>', 'show only this trap, such as S3')
    .option('--out <dir>', "the parent of each run's directory (default: generated)");
  registerAction<Pick<DemoOptions, 'trap' | 'out'>>(
    command,
    'trapbed demo --trap S3',
    async (_, flags, progress) => {
      const { runDemo } = await import('../../integrations/demo/demo.js');
      const { INTRODUCTION, formatChapter, formatDemoSummary } =
        await import('../../integrations/demo/format.js');
      const log = command.opts().json ? console.error : console.log;
      log(INTRODUCTION);
      const onChapter = (chapter: Chapter): void => log(formatChapter(chapter));
      const demo = await runDemo({ ...flags, ...progress, onChapter });
      return { json: demo, text: formatDemoSummary(demo) };
    },
  );
};
