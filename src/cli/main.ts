import { CommanderError } from 'commander';
import { reportError } from './action.js';
import { createProgram } from './program.js';

const program = createProgram();

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  if (error.code === 'commander.help') process.exitCode = error.exitCode && 2;
  else if (error.exitCode !== 0)
    reportError(formatUsageError(error), 2, process.argv.includes('--json'));
}

function formatUsageError({ code, message }: CommanderError): string {
  const command = program.commands.find((item) => item.name() === program.args[0]);
  if (command && code === 'commander.excessArguments') {
    const excess = command.args[command.registeredArguments.length];
    return `Unexpected "${excess}". Put commas between the items of a list, and quotes around a path with spaces. See trapbed ${command.name()} --help.`;
  }
  const valid = code === 'commander.unknownOption' && command?.options.map(({ long }) => long);
  return message.replace(/^error: /, '') + (valid ? `\nValid: ${valid.join(', ')}.` : '');
}
