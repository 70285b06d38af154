import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { createAgentDirectory, PROMPT, runAgentInDirectory } from '../../../test/agent-run.js';
import { writeFiles } from '../../util/files.js';
import type { AgentChoice, AgentRun } from './agent.js';

let root: string;
beforeEach(() => void (root = createAgentDirectory()));

const run = (choice: AgentChoice, more?: Partial<AgentRun>) =>
  runAgentInDirectory(root, choice, more);

function program(path: string, script: string): string {
  writeFiles(root, [[path, script]]);
  chmodSync(join(root, path), 0o755);
  return join(root, path);
}

describe('a command in the sandbox', () => {
  test('gets the prompt as text, in an argument or on standard input', async () => {
    expect((await run("printf '%s|%s' {prompt} --model={model}", { model: 'm' })).log).toBe(
      `${PROMPT}|--model=m`,
    );
    expect((await run({ command: 'cat' })).log).toBe(PROMPT);
    expect(existsSync(join(root, 'shop/pwned'))).toBe(false);
  });

  test('gets only the variables that it names, and they are redacted', async () => {
    vi.stubEnv('MY_KEY', 'secret-0123456789');
    vi.stubEnv('OTHER_KEY', 'other');
    const agent = program('user/agent.sh', 'echo "$MY_KEY,$OTHER_KEY" | tee "$1" >&2; exit 4');
    expect(await run({ command: ['sh', agent, '{log}'], env: ['MY_KEY'] })).toMatchObject({
      outcome: 'failed',
      exitCode: 4,
      stderr: '[redacted],\n',
      log: '[redacted],\n',
    });
  });

  test('finds its neighbours in a directory that it may read', async () => {
    writeFiles(root, [['user/tool/answer.cjs', 'module.exports = 42']]);
    const main = program('user/tool/main.cjs', "console.log(require('./answer.cjs'))");
    expect((await run({ command: ['node', main], readable: [join(root, 'user/tool')] })).log).toBe(
      '42\n',
    );
  });

  test('cannot hand in a link as its log', async () => {
    writeFiles(root, [['user/diary', 'mine']]);
    expect(
      (await run({ command: ['ln', '-s', `${root}/user/diar{model}`, '{log}'] }, { model: 'y' }))
        .log,
    ).toBe('');
  });

  test("from npm sees its dependencies, and not the project's other packages", async () => {
    const script =
      "#!/usr/bin/env node\nconsole.log(require('dep'), require('fs').readdirSync(__dirname + '/..').join())";
    writeFiles(join(root, 'user/node_modules'), [
      ['mine/package.json', '{ "dependencies": { "dep": "1" } }'],
      ['dep/index.js', 'module.exports = 42'],
      ['trapbed/index.js', ''],
    ]);
    symlinkSync(program('user/node_modules/mine/cli.js', script), join(root, 'user/mine'));
    expect((await run(join(root, 'user/mine'))).log).toBe('42 dep,mine\n');
  });
});
