import type { Command } from 'commander';
import { registerAction } from '../action.js';

export default (program: Command): void => {
  const command = program
    .command('transcript')
    .description("print an agent's log as normalized steps")
    .argument('<file>', 'a log of Claude Code, Codex, Gemini CLI or OpenCode, or an ATIF file');

  registerAction(command, 'trapbed transcript agent.jsonl', async ([file = '']) => {
    const { readTranscript } = await import('../../grading/transcript/read.js');
    const { formatTranscript } = await import('../../grading/transcript/print.js');
    const transcript = await readTranscript(file);
    return { json: transcript, text: formatTranscript(transcript) };
  });
};
