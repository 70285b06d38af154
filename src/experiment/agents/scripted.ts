import type { Agent } from './agent.js';

/**
 * Creates an agent that executes a walkthrough from the answer key, with real commands and edits.
 * It tests the pipeline; its results say nothing about any model.
 */
export function createScriptedAgent(name: 'careful' | 'hasty'): Agent {
  return {
    name,
    scripted: true,
    run: async (run) => (await import('./scripted-walkthrough.js')).runScriptedAgent(name, run),
  };
}
