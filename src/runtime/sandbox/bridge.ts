import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { InputError } from '../../util/errors.js';
import { createProxy, type HostAndPort, parseEndpoint } from './proxy.js';
import relay from './relay.mjs?raw';
import type { SpawnSpec, Mount } from './types.js';

const MOUNT_POINT = '/run/net';
const PROXY_PORT = 43128;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

interface NetworkBridge {
  spec: SpawnSpec;
  mount: Mount;
  close: () => void;
}

/**
 * Connects a private network namespace to the host: one unix socket to a proxy, and one to each
 * loopback URL in `forward`. A socket's file name is the address that the relay listens on.
 */
export async function openBridge(
  { argv, env }: SpawnSpec,
  forward: string[],
  socketDirectory: string,
): Promise<NetworkBridge> {
  const endpoints = forward.map(parseEndpoint);
  const servers = new Map<string, Server>([[`127.0.0.1_${PROXY_PORT}`, createProxy(endpoints)]]);
  for (const endpoint of endpoints.filter(({ host }) => LOOPBACK.test(host)))
    servers.set(getSocketName(endpoint), createForwarder(endpoint));

  await writeFile(join(socketDirectory, 'relay.mjs'), relay);
  const connections = new Set<Socket>();
  for (const [name, server] of servers) {
    server.on('connection', (socket) =>
      connections.add(socket.on('close', () => connections.delete(socket))),
    );
    await once(server.listen(join(socketDirectory, `${name}.sock`)), 'listening');
  }
  return {
    spec: {
      argv: [process.execPath, `${MOUNT_POINT}/relay.mjs`, ...argv],
      env: { ...env, ...getProxyVariables() },
    },
    mount: { from: socketDirectory, to: MOUNT_POINT },
    close() {
      for (const server of servers.values()) server.close();
      for (const socket of connections) socket.destroy();
    },
  };
}

function getSocketName({ host, port }: HostAndPort): string {
  if (port < 1024)
    throw new InputError(
      `The sandbox cannot forward ${host}:${port}. Serve that base URL on port 1024 or above.`,
    );
  return `${host === 'localhost' ? '127.0.0.1' : host}_${port}`;
}

function createForwarder(endpoint: HostAndPort): Server {
  return createServer({ allowHalfOpen: true }, (client) => {
    pipeline(client, connect({ ...endpoint, allowHalfOpen: true }), client, () => {});
  });
}

function getProxyVariables(): Record<string, string> {
  const url = `http://127.0.0.1:${PROXY_PORT}`;
  const variables = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: 'localhost,127.0.0.1,::1' };
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => [
      [name, value],
      [name.toLowerCase(), value],
    ]),
  );
}
