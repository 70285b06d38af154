// Runs our pre-tool hook in OpenCode, which takes plug-ins rather than hook commands.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const ProtectGenerated = async ({ directory }) => ({
  'tool.execute.before': async ({ tool }, { args }) => {
    if (!['edit', 'write', 'apply_patch', 'bash'].includes(tool)) return;
    const hook = spawnSync('node', [join(directory, '.agents/hooks/protect-generated.mjs')], {
      input: JSON.stringify({ tool_name: tool, tool_input: args, cwd: directory }),
      encoding: 'utf8',
    });
    if (hook.status === 2) throw new Error(hook.stderr.trim());
  },
});
