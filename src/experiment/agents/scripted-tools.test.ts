import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createAgentDirectory } from '../../../test/agent-run.js';
import type { AgentRun } from './agent.js';
import { ScriptedTools } from './scripted-tools.js';

test("a hanging command is stopped at the text that its trap's proof prints", async () => {
  const workspace = createAgentDirectory();
  const proofs = [{ steps: [{ outcome: 'hangs', prints: 'Listening' }] }];
  const tools = new ScriptedTools({
    ...{ workspace, home: workspace, logFile: join(workspace, 'log'), sandbox: false },
    ...{ testbed: { answerKey: { traps: [{ id: 'X1', proofs }] } }, probe: { id: 'X1' } },
    timeoutMs: 20_000,
  } as AgentRun);
  expect(await tools.runShellCommand('echo Listening; sleep 60', true)).toEqual({
    outcome: 'timed-out',
    output: 'Listening\n',
  });
});
