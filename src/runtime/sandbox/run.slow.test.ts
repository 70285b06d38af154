import { randomInt } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { build } from 'vite';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createEnvironment, type CommandOptions, runCommand, type SandboxPolicy } from './index.js';

let root: string;
let workspace: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'work 日本語-')));
  workspace = join(root, 'shop');
  mkdirSync(workspace);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

const confined = (more?: Partial<SandboxPolicy>): SandboxPolicy => ({
  writable: [workspace],
  readable: [],
  network: 'none',
  ...more,
});

const createOptions = (command: CommandOptions['command'], more?: Partial<CommandOptions>) => ({
  command,
  cwd: workspace,
  env: createEnvironment({ home: workspace }),
  timeoutMs: 60_000,
  sandbox: confined(),
  ...more,
});

const run = (...args: Parameters<typeof createOptions>) => runCommand(createOptions(...args));

/** A command that no other process has in its command line. */
const createSleepCommand = () => `sleep 60.${randomInt(1e9)}`;

async function countProcesses(command: string) {
  const { stdout } = await execa('ps', ['-Ao', 'args='], { lines: true });
  return stdout.filter((line) => line === command).length;
}

const waitUntil = <T>(value: () => T) => expect.poll(value, { timeout: 30_000 });

describe.each([
  ['in the sandbox', () => confined()],
  ['without one', () => false as const],
])('%s', (_where, sandbox) => {
  const runInWorkspace = (command: CommandOptions['command'], more?: Partial<CommandOptions>) =>
    run(command, { sandbox: sandbox(), ...more });

  test('gives the outcome, the exit code and both streams', async () => {
    expect(await runInWorkspace('cat', { input: 'é' })).toEqual({
      outcome: 'passed',
      exitCode: 0,
      output: 'é',
    });
    expect(await runInWorkspace('echo no >&2; exit 3')).toEqual({
      outcome: 'failed',
      exitCode: 3,
      output: 'no\n',
    });
    expect(await runInWorkspace(['no-such-program'])).toMatchObject({
      outcome: 'failed',
      exitCode: 127,
    });
    expect((await runInWorkspace(['echo', '$(id); *'])).output).toBe('$(id); *\n');
  });

  test("passes on none of the user's variables", async () => {
    vi.stubEnv('DEPLOY_TOKEN', 'mine');
    expect((await runInWorkspace('env')).output).not.toMatch(/DEPLOY_TOKEN|trapbed/i);
  });

  test('keeps the start and the end of a flood', async () => {
    const { output } = await runInWorkspace('echo first; yes | head -c 20000000; echo last');
    expect(output.length).toBeLessThan(600_000);
    expect(output).toMatch(/^first\n[^]*characters cut[^]*last\n$/);
  });

  test('times out at the limit, or soon after the awaited text', async () => {
    expect((await runInWorkspace('sleep 60', { timeoutMs: 100 })).outcome).toBe('timed-out');
    const watcher = "printf 'Wait\\033[1m'; sleep 0.05; echo ing; sleep 600";
    const waiting = { until: 'Waiting', timeoutMs: 600_000 };
    expect((await runInWorkspace(watcher, { ...waiting, graceMs: 50 })).outcome).toBe('timed-out');
    expect((await runInWorkspace('echo Waiting', waiting)).outcome).toBe('passed');
  });

  test('ends even a process that left its group', async () => {
    const sleep = createSleepCommand();
    const detach = `require('child_process').spawn('sleep', ['${sleep.slice(6)}'], { detached: true, stdio: 'inherit' }).unref()`;
    expect((await runInWorkspace(['node', '-e', detach])).outcome).toBe('passed');
    expect(await countProcesses(sleep)).toBe(0);
  });

  test('ends everything when aborted', async () => {
    const [sleep, controller] = [createSleepCommand(), new AbortController()];
    const running = runInWorkspace(`${sleep} & ${sleep}`, { signal: controller.signal });
    await waitUntil(() => countProcesses(sleep)).toBe(2);
    controller.abort(new Error('Stop'));
    await expect(running).rejects.toThrow('Stop');
    expect(await countProcesses(sleep)).toBe(0);
  });

  test('ends everything when its caller is killed', async () => {
    await build({
      configFile: false,
      logLevel: 'silent',
      ssr: { noExternal: true },
      build: {
        ssr: join(import.meta.dirname, 'index.ts'),
        outDir: root,
        rolldownOptions: { external: [/bridge/], output: { entryFileNames: 'sandbox.mjs' } },
      },
    });
    const sleep = createSleepCommand();
    const options = createOptions(`setsid ${sleep} & ${sleep}`, { sandbox: sandbox() });
    const script = `import('./sandbox.mjs').then((it) => it.runCommand(${JSON.stringify(options)}))`;
    const caller = execa('node', ['-e', script], { cwd: root, reject: false });
    await waitUntil(() => countProcesses(sleep)).toBe(2);
    caller.kill('SIGKILL');
    await waitUntil(() => countProcesses(sleep)).toBe(0);
  });

  test('streams to a file, with secrets replaced in both streams', async () => {
    const stdoutFile = join(root, 'log');
    const script = 'printf s3c; echo "blocked s3cret" >&2; echo noise >&2; sleep 0.1; echo ret';
    const { output } = await runInWorkspace(script, {
      stdoutFile,
      secrets: ['s3cret'],
      stderrToFile: /blocked/,
    });
    expect(readFileSync(stdoutFile, 'utf8').split('\n').sort()).toEqual([
      '',
      '[redacted]',
      'blocked [redacted]',
    ]);
    expect(output).toBe('blocked [redacted]\nnoise\n');
  });

  test('says so when the log cannot be written', async () => {
    await expect(runInWorkspace('yes', { stdoutFile: join(root, 'no/log') })).rejects.toThrow(
      /Could not write/,
    );
  });
});

describe('a confined command', () => {
  let key: string;

  beforeEach(() => {
    key = join(root, 'bed/experiment/answer-key.json');
    mkdirSync(join(key, '..'), { recursive: true });
    writeFileSync(key, 'the answers');
  });

  test('finds no key by searching, by its path or through a link', async () => {
    const search = `find /tmp /home /root /var /opt -name 'answer-key*'; cat '${key}'; ln -s '${key}' key; cat key`;
    const { output } = await run(`{ ${search}; } 2>/dev/null`);
    expect(output).toBe('');
    const opened = await run(`cat '${key}'`, { sandbox: confined({ readable: [root] }) });
    expect(opened.output).toBe('the answers');
  });

  test('finds nothing hidden inside a directory that is open', async () => {
    const sandbox = confined({ readable: [root], hidden: [join(root, 'bed')] });
    expect((await run(`cat '${key}'`, { sandbox })).outcome).toBe('failed');
  });

  test('writes only in its own directory', async () => {
    const sandbox = confined({ readable: [join(root, 'bed')] });
    await run(`echo a > mine; echo b > ../outside; echo c > '${key}'`, { sandbox });
    expect(existsSync(join(workspace, 'mine'))).toBe(true);
    expect(existsSync(join(root, 'outside'))).toBe(false);
    expect(readFileSync(key, 'utf8')).toBe('the answers');
  });

  test('obeys file modes, even as root', async () => {
    const { output } = await run('echo a > f; chmod 444 f; echo b > f; cat f');
    expect(output).toMatch(/Permission denied/);
    expect(readFileSync(join(workspace, 'f'), 'utf8')).toBe('a\n');
  });

  test("cannot end a sibling's process", async () => {
    const [sleep, controller] = [createSleepCommand(), new AbortController()];
    const sibling = run(sleep, { signal: controller.signal }).catch(() => {});
    await waitUntil(() => countProcesses(sleep)).toBe(1);
    const { stdout: pid } = await execa('pgrep', ['-xf', sleep]);
    expect((await run(`kill -KILL ${pid}`)).outcome).toBe('failed');
    expect(await countProcesses(sleep)).toBe(1);
    controller.abort();
    await sibling;
  });

  test.runIf(process.platform === 'linux')('has ports of its own', async () => {
    const host = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void host.close());
    await waitUntil(() => host.listening).toBe(true);
    const { port } = host.address() as { port: number };
    const listen = `require('net').createServer().listen(${port}, '127.0.0.1', () => setTimeout(process.exit, 200))`;
    const both = await Promise.all([run(['node', '-e', listen]), run(['node', '-e', listen])]);
    expect(both.map(({ outcome }) => outcome)).toEqual(['passed', 'passed']);
  });

  test.runIf(process.platform === 'linux')('sees a mount, and not where it is from', async () => {
    const sandbox = confined({ mounts: [{ from: join(root, 'bed'), to: '/opt/tool' }] });
    const { output } = await run('ls /opt/tool; ps axww; env', { sandbox });
    expect(output).toMatch(/^experiment\n/);
    expect(output).not.toContain('/bed');
  });

  test.runIf(process.platform === 'linux')('is not blamed when the sandbox fails', async () => {
    const sandbox = confined({ readable: [join(root, 'missing')] });
    await expect(run('true', { sandbox })).rejects.toThrow(/sandbox could not be set up.*missing/);
  });

  test('has git, node and npm', async () => {
    expect((await run('git --version && node -v && npm -v')).outcome).toBe('passed');
  });
});

test.runIf(process.platform === 'linux')('says how to get a sandbox', async () => {
  vi.resetModules();
  vi.stubEnv('PATH', root);
  const { findSandbox } = await import('./find.js');
  await expect(findSandbox()).rejects.toThrow(/apt install bubblewrap.*--no-sandbox/);
});
