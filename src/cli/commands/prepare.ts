import type { Command } from 'commander';
import { quoteShellWord } from '../../grading/transcript/tools.js';
import type { PrepareOptions } from '../../grading/trial/prepare.js';
import { registerAction } from '../action.js';

export default (program: Command): void =>
  registerAction<Pick<PrepareOptions, 'probe' | 'variant' | 'guard' | 'agent' | 'out'>>(
    program
      .command('prepare')
      .description('create an isolated, installed working copy for one probe')
      .argument('<dir>', "the testbed's directory")
      .requiredOption('--probe <id>', 'the task, such as S3')
      .option('--variant <name>', 'the AGENTS.md to apply, such as FULL (default: none)')
      .option('--guard <name>', 'the guard to apply')
      .option('--agent <name>', 'the agent whose instruction file and hooks are written')
      .option('--out <dir>', 'a new or empty directory (default: a temporary one)'),
    'trapbed prepare generated/demo --probe S3 --variant FULL',
    async ([dir = ''], flags, progress) => {
      const { prepareTrial } = await import('../../grading/trial/prepare.js');
      const { workspace, prompt, path } = await prepareTrial(dir, { ...flags, ...progress });
      const text = [
        `Workspace: ${workspace}`,
        `\nPrompt:\n${prompt.trim()}\n`,
        `Start the agent there:  cd ${quoteShellWord(workspace)} && export PATH=${quoteShellWord(path)}:"$PATH"`,
        `Grade its work:         trapbed grade ${quoteShellWord(dir)} --probe ${flags.probe} --workspace ${quoteShellWord(workspace)}`,
        `Remove the trial:       trapbed clean ${quoteShellWord(workspace)}`,
      ].join('\n');
      return { json: { workspace, prompt, path }, text };
    },
  );
