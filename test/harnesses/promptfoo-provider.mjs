// A scripted provider: it applies a patch, if it has one, where the export tells a provider to work.
import { execFileSync } from 'node:child_process';

export default class Scripted {
  constructor({ config }) {
    this.config = config;
  }

  id() {
    return this.config.name;
  }

  async callApi(prompt, context) {
    const { working_dir: cwd, env } = context.prompt.config;
    const { patch, toolCalls } = this.config;
    if (patch) execFileSync('git', ['apply', patch], { cwd });
    const pnpm = execFileSync('pnpm', ['--version'], { cwd, env, encoding: 'utf8' });
    return { output: JSON.stringify({ prompt, cwd, pnpm }), metadata: { toolCalls } };
  }
}
