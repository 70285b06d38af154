import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createEnvironment, runCommand } from '../../src/runtime/sandbox/index.js';
import type { SandboxPolicy } from '../../src/runtime/sandbox/index.js';
import { CLI_NAMES, createSmallTrial, createTempDirectory, runCli, serveModel } from './harness.js';

async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

const startTextServer = (text: string) =>
  listenOnLoopback(createServer((_request, response) => response.end(text)));

/** Mocks a corporate proxy: records each CONNECT request and responds inside the tunnel. */
async function startUpstreamProxy() {
  const tunnels: { target?: string; login?: string }[] = [];
  const server = createServer().on('connect', (request, socket) => {
    tunnels.push({ target: request.url, login: request.headers['proxy-authorization'] });
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\ncontent-length: 5\r\n\r\nhello'));
  });
  vi.stubEnv('HTTPS_PROXY', `http://me:pass@127.0.0.1:${await listenOnLoopback(server)}`);
  return tunnels;
}

async function runInSandbox(command: string, policy: Partial<SandboxPolicy> = {}): Promise<string> {
  const cwd = createTempDirectory();
  const sandbox = { writable: [cwd], readable: [], network: 'outbound' as const, ...policy };
  const env = createEnvironment({ home: cwd });
  return (await runCommand({ command, cwd, env, timeoutMs: 60_000, sandbox })).output;
}

test("a base URL on the host's loopback is reached, and no other port there", async () => {
  const [model, other] = [await startTextServer('model'), await startTextServer('private')];
  const forward = [`http://localhost:${model}/v1`];
  const attempts = ['127.0.0.1', 'localhost'].flatMap((host) =>
    ['', "--noproxy ''", "--noproxy '' --proxytunnel"].map(
      (flags) => `curl -s ${flags} http://${host}:${other}`,
    ),
  );
  expect(await runInSandbox(`curl -s http://localhost:${model}`, { forward })).toBe('model');
  const refused = await runInSandbox(attempts.join(';'), { forward });
  expect(refused).toContain('not a public host');
  expect(refused).not.toContain('private');
  expect(
    await runInSandbox(`curl -s http://localhost:${model}`, { forward, network: 'none' }),
  ).toBe('');
});

test('the proxy itself serves a base URL that the user gave', async () => {
  const url = `http://127.0.0.1:${await startTextServer('model')}`;
  const both = `curl -s --noproxy '' ${url}; curl -s --noproxy '' --proxytunnel ${url}`;
  expect(await runInSandbox(both, { forward: [url] })).toBe('modelmodel');
});

test("other hosts go through the user's own proxy, whose password is not in the sandbox", async () => {
  const tunnels = await startUpstreamProxy();
  const output = await runInSandbox('curl -s --proxytunnel http://provider.test:443; env');
  expect(output).toMatch(/^hello/);
  expect(output).not.toContain('pass');
  expect(tunnels).toEqual([{ target: 'provider.test:443', login: `Basic ${btoa('me:pass')}` }]);
});

test('the relay is not among the node processes', async () => {
  expect(await runInSandbox('pgrep -x node; pgrep -cx net-relay')).toBe('1\n');
});

test.each(CLI_NAMES)('%s goes through the proxy to a provider that is not local', async (name) => {
  await serveModel(name, []);
  const tunnels = await startUpstreamProxy();
  for (const variable of ['ANTHROPIC', 'OPENAI', 'GOOGLE_GEMINI'])
    vi.stubEnv(`${variable}_BASE_URL`, 'https://provider.test');
  const controller = new AbortController();
  const running = runCli(name, { ...createSmallTrial({}), signal: controller.signal }).catch(
    () => {},
  );
  const getTargets = () => tunnels.map(({ target }) => target);
  await expect.poll(getTargets, { timeout: 60_000 }).toContain('provider.test:443');
  controller.abort();
  await running;
});
