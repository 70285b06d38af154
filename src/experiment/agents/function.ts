import { once } from 'node:events';
import { appendFile } from 'node:fs/promises';
import { toShortHash } from '../../util/hash.js';
import type { Agent, AgentFunction, AgentRun } from './agent.js';

/** Creates an agent that runs in the calling process, without a sandbox. */
export function createFunctionAgent(agentFunction: AgentFunction): Agent {
  return {
    name: agentFunction.name || 'function',
    hash: toShortHash(String(agentFunction)),
    scripted: false,
    async run(run) {
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(), run.timeoutMs);
      const signal = AbortSignal.any([timeout.signal, ...(run.signal ? [run.signal] : [])]);
      const publicRun: Omit<AgentRun, 'testbed' | 'probe'> & Partial<AgentRun> = { ...run, signal };
      delete publicRun.testbed;
      delete publicRun.probe;
      let log: unknown;
      let stderr: string | undefined;
      try {
        run.signal?.throwIfAborted();
        log = await Promise.race([once(signal, 'abort'), agentFunction(publicRun)]);
      } catch (error) {
        stderr = error instanceof Error ? error.message : String(error);
      } finally {
        clearTimeout(timer);
      }
      run.signal?.throwIfAborted();
      await appendFile(run.logFile, typeof log === 'string' ? log : '');
      if (signal.aborted) return { outcome: 'timed-out', exitCode: null, stderr: '' };
      return stderr === undefined
        ? { outcome: 'finished', exitCode: 0, stderr: '' }
        : { outcome: 'failed', exitCode: 1, stderr };
    },
  };
}
