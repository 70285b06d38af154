// A scripted agent for agent-eval's runner contract: it runs one shell script, and reports its output.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const { agentOptions, resultPath, cwd, prompt } = JSON.parse(process.argv[2]);
const { script, input, transcript = null } = agentOptions;
const { status, stdout, stderr } = spawnSync('bash', ['-ec', script], {
  cwd,
  input,
  encoding: 'utf8',
});
const output = JSON.stringify({ prompt, stdout });
const error = status === 0 ? null : stdout + stderr;
writeFileSync(
  resultPath,
  JSON.stringify({ ok: status === 0, output, transcript, error, agentExitCode: status }),
);
