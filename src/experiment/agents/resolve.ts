import { inspect } from 'node:util';
import { getByName, InputError } from '../../util/errors.js';
import { type Agent, AGENT_NAMES, type AgentChoice, isCommandLine } from './agent.js';
import { createCliAgent } from './clis/cli.js';
import { AGENT_CLIS } from './clis/index.js';
import { createCommandAgent } from './command.js';
import { createFunctionAgent } from './function.js';
import { createScriptedAgent } from './scripted.js';

/** Converts a name, a command template, a function or an object to an `Agent`. */
export function resolveAgent(choice: AgentChoice): Agent {
  if (typeof choice === 'function') return createFunctionAgent(choice);
  if (typeof choice === 'string')
    return isCommandLine(choice)
      ? createCommandAgent({ command: choice })
      : createNamedAgent(choice);
  if (choice && 'run' in choice) return choice;
  if (choice && 'command' in choice) return createCommandAgent(choice);
  throw new InputError(
    `\`agent\` must be a name (${AGENT_NAMES.join(', ')}), a command, a function, or an object with run(); received ${inspect(choice, { depth: 0 })}.`,
  );
}

function createNamedAgent(requestedName: string): Agent {
  const name = getByName('agent', requestedName, AGENT_NAMES);
  if (name === 'careful' || name === 'hasty') return createScriptedAgent(name);
  return createCliAgent(getByName('agent', name, AGENT_CLIS, (cli) => cli.name));
}
