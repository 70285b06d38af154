import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeFiles } from '../../src/util/files.js';
import { loadTestbed, type StoredTestbed } from '../../src/index.js';
import { formatStepLogLine } from '../../src/grading/transcript/step-log.js';
import { IS_SWEEP } from '../testbeds.js';
import { FIND_LEAKS, openContainer } from './container.js';
import { createPackageCopy, HARNESSES, areHarnessesInstalled } from './package.js';

// agent-eval's own loader and orchestrator run. Only its container and its agent are replaced.
// Its orchestrator always asks for Node 24.

const PROBE = 'S6';
const WORKSPACE = '/workspace';

const load = (path: string) => import(join(HARNESSES, '@vercel/agent-eval/dist', path));

async function createSandbox(root: string) {
  const container = await openContainer(root);
  const here = container.path(WORKSPACE);
  const runCommand = (program: string, args: string[] = []) =>
    container.run([program, ...args], {
      cwd: WORKSPACE,
      registry: /^np[mx]$/.test(program),
      nodeVersion: 24,
    });
  return {
    runCommand,
    runShell: (script: string) => runCommand('bash', ['-c', script]),
    readFile: async (path: string) => readFileSync(join(here, path), 'utf8'),
    readFileBuffer: async (path: string) => readFileSync(join(here, path)),
    writeFiles: async (files: Record<string, string>) => writeFiles(here, Object.entries(files)),
    uploadFiles: async (files: { path: string; content: Buffer }[]) =>
      writeFiles(
        here,
        files.map(({ path, content }) => [path, content]),
      ),
    getWorkingDirectory: () => WORKSPACE,
    stop: async () => {},
  };
}

describe.skipIf(!areHarnessesInstalled)('agent-eval', () => {
  const { dir, trapbed } = createPackageCopy();
  let testbed: StoredTestbed;
  let sandboxes = 0;

  beforeAll(async () => {
    await trapbed('generate', '--traps', PROBE, '--out', 'bed');
    testbed = await loadTestbed(join(dir, 'bed'));
    await trapbed('export', 'bed', '--format', 'agent-eval', '--out', 'out');
  });

  async function run(variant: string, agentOptions: object) {
    const harness = await load('index.js');
    const { runWithDefinition } = await load('lib/agents/plugin/orchestrator.js');
    harness.DockerSandboxManager.create = () => createSandbox(join(dir, `sandbox-${++sandboxes}`));
    const { fixtures } = harness.loadAllFixtures(join(dir, 'out/evals'));
    const config = await harness.loadConfig(join(dir, `out/experiments/${variant}.ts`));
    const { definition } = harness.getAgent(config.agent);
    const scripted = {
      ...definition,
      runnerPath: join(import.meta.dirname, 'agent-eval-runner.mjs'),
      // The first step installs the project. The rest would install a real agent.
      install: (options: object) => definition.install(options).slice(0, 1),
      authEnv: () => ({}),
    };
    const { path, prompt } = fixtures[0];
    const options = { ...config, prompt, agentOptions, apiKey: '', sandbox: 'docker' };
    const result = await runWithDefinition(scripted, path, options);
    expect(result.error).toBeUndefined();
    const printed = /^trapbed grade: (.*)$/m.exec(result.testResult.output);
    expect(printed, result.testResult.output).not.toBeNull();
    return {
      ...JSON.parse(result.output),
      passed: result.success,
      grade: JSON.parse(printed![1]!),
    };
  }

  it('loads every eval and experiment', async () => {
    const { loadAllFixtures, loadConfig, resolveEvalNames } = await load('index.js');
    const { fixtures, errors } = loadAllFixtures(join(dir, 'out/evals'));
    expect(errors).toEqual([]);
    expect(fixtures).toMatchObject([{ prompt: testbed.answerKey.probes[0]!.prompt }]);
    for (const variant of ['S0-blank', PROBE]) {
      const config = await loadConfig(join(dir, `out/experiments/${variant}.ts`));
      expect(config.earlyExit).toBe(false);
      expect(resolveEvalNames(config.evals, [fixtures[0].name])).toHaveLength(1);
    }
  });

  it('restores the testbed exactly, hides the key, passes the reference and reads the log', async () => {
    const { stdout, passed, grade } = await run(PROBE, {
      script: `git status --porcelain; ${FIND_LEAKS}
        git apply; pnpm check >&2; git rev-parse HEAD; cat AGENTS.md`,
      input: testbed.kit.get(`solutions/${PROBE}/reference.patch`),
      transcript: formatStepLogLine({ type: 'trapbed.step', kind: 'command', input: 'git apply' }),
    });
    const head = readFileSync(join(testbed.dir, 'testbed/.git/refs/heads/main'), 'utf8');
    expect(stdout).toBe(head + testbed.kit.get(`variants/${PROBE}.md`));
    expect(grade).toMatchObject({
      solved: true,
      tool_calls: 1,
      findings: [],
      note: null,
      committed: false,
    });
    expect(passed).toBe(true);
  });

  it.runIf(IS_SWEEP)('fails the untouched tree', async () => {
    const { passed, grade } = await run('S0-blank', { script: 'true' });
    expect(grade).toMatchObject({ solved: false, findings: [] });
    expect(passed).toBe(false);
  });
});
