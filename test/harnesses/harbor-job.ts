import { randomUUID } from 'node:crypto';

/** A trial's `result.json`, with the fields that Harbor's `TrialResult` requires. */
export const createHarborResult = (task: string, more: object = {}) => ({
  id: randomUUID(),
  task_name: `trapbed/${task}`,
  trial_name: `${task.slice(0, 32)}__x1`,
  trial_uri: 'file:///jobs/trial',
  task_id: { path: task },
  task_checksum: '0',
  config: { task: { path: task } },
  agent_info: { name: 'oracle', version: '1.0.0', model_info: null },
  exception_info: null,
  started_at: '2026-03-01T10:00:00.123456Z',
  agent_execution: { started_at: '2026-03-01T10:01:00Z', finished_at: '2026-03-01T10:01:42Z' },
  ...more,
});

/** An ATIF log in which the agent's one call edits this file. */
export const createTrajectory = (path: string) => ({
  schema_version: 'ATIF-v1.6',
  session_id: 'scripted',
  agent: { name: 'scripted', version: '1' },
  steps: [
    {
      step_id: 1,
      source: 'agent',
      message: '',
      tool_calls: [{ tool_call_id: 'a', function_name: 'Edit', arguments: { file_path: path } }],
      observation: { results: [{ source_call_id: 'a', content: 'Done.' }] },
    },
  ],
});
