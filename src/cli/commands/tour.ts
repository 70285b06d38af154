import type { Command } from 'commander';
import { registerAction } from '../action.js';

export default (program: Command): void =>
  registerAction<{ out?: string }>(
    program
      .command('tour')
      .description("write a page of a testbed's files, tasks and traps, with the answers hidden")
      .argument('<dir>', "the testbed's directory")
      .option('--out <file>', 'the output file (default: <dir>/experiment/tour.html)'),
    'trapbed tour generated/demo',
    async ([dir = ''], flags) => {
      const { writeTour } = await import('../../report/tour/tour.js');
      const tour = await writeTour(dir, flags);
      return { json: tour, text: [...tour.notices, `Wrote ${tour.path}`].join('\n') };
    },
  );
