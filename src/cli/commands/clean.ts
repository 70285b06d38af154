import type { Command } from 'commander';
import { registerAction } from '../action.js';

export default (program: Command): void =>
  registerAction(
    program
      .command('clean')
      .description("remove prepared trials, including the agent's changes")
      .argument('[workspaces...]', 'the trials to remove (default: all that are not in use)'),
    'trapbed clean',
    async (workspaces) => {
      const { removeTrials } = await import('../../runtime/lease.js');
      const removed = await removeTrials(workspaces.length > 0 ? { workspaces } : {});
      const text = removed.map((path) => `Removed ${path}`).join('\n') || 'No trials to remove.';
      return { json: { removed }, text };
    },
  );
